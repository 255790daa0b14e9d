/** Any AI SDK model, such as Gemini or one on Bedrock, as a `LanguageModel` layer with a profile. */
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Model from "effect/ai/Model"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { UsageError } from "./UsageError.ts"
import * as Adapter from "./internal/adapter.ts"
import { profileOf } from "./internal/profile.ts"
import type * as Sdk from "./internal/sdk.ts"
import type { Settings } from "./internal/settings.ts"

/** The AI SDK's call settings: `maxOutputTokens`, `temperature`, `reasoning`, `headers`, `providerOptions` and so on. */
export interface Options extends Settings {
  /** Corrects or completes what the catalogue knows of the model. */
  readonly profile?: ModelProfile.Facts | undefined
}

export const layer = (
  model: Sdk.Model,
  { profile, ...settings }: Options = {}
): Layer.Layer<LanguageModel.LanguageModel | Model.ModelName | Model.ProviderName> => {
  if (model?.specificationVersion !== "v4") throw new UsageError({ reason: "old-model" })
  const languageModel = Layer.effect(LanguageModel.LanguageModel, Adapter.make(Effect.succeed({ model, settings })))
  const facts = ModelProfile.layer(profileOf(model, settings.maxOutputTokens, profile))
  return Model.make(model.provider, model.modelId, Layer.merge(languageModel, facts))
}
