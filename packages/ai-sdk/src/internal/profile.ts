import type { Facts, ModelProfile } from "@pleat/core/ModelProfile"
import * as Catalogue from "@pleat/providers/Catalogue"
import { formatOf } from "./opaque.ts"
import type * as Sdk from "./sdk.ts"

/** The catalogue's facts, under what this call says and the user's own corrections. */
export const profileOf = (model: Sdk.Model, outputLimit: number | undefined, corrections?: Facts): ModelProfile => ({
  ...Catalogue.lookup(model.modelId),
  provider: model.provider,
  model: model.modelId,
  outputLimit,
  opaqueFormat: formatOf(model),
  tuning: ["maxOutputTokens", "reasoningEffort"],
  ...corrections
})
