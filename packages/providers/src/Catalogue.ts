/**
 * What is known of a model by its name. Windows and prices come from the data bundled in `@pydantic/genai-prices`,
 * which is never updated over the network; the rest comes from each family's rules. `ModelProfile.override` corrects
 * either.
 */
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as Model from "effect/ai/Model"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { familyOf } from "./internal/families.ts"

/** Longer names are no model's, and are not matched against patterns. */
const MAX_NAME = 200

/** The vendor's own name for a model that a gateway or a cloud has renamed. */
const plainName = (model: string) => {
  const name = model
    .toLowerCase()
    .replace(/^.*\//, "") // openai/gpt-5, models/gemini-2.5-pro
    .replace(/^(?:[a-z-]+\.)+(?=claude|gpt)/, "") // us.anthropic.claude-
    .replace(/^ft:/, "")
    .replace(/-v\d:\d+$|[:@].*$/, "") // -v1:0, :nitro, @20250929
  return name.startsWith("claude") ? name.replace(".", "-") : name
}

/** A sized or distilled build is run by its user, with a window and a price of their own. */
const SELF_HOSTED = /[:-]\d+(?:\.\d+)?b\b|:latest$|distill|gguf/i

/** Tiered prices are taken at their first tier. */
const pricesOf = (listed: ModelPrice): ModelProfile.Prices | undefined => {
  const [input, output, cacheRead, cacheWrite] = ["input", "output", "cache_read", "cache_write"].map((kind) => {
    const price = listed[`${kind}_mtok`]
    return typeof price === "object" ? price.base : price
  })
  if (input === undefined || output === undefined) return undefined
  return { input, output, cacheRead: cacheRead ?? input, cacheWrite: cacheWrite ?? input }
}

/** The facts about `model`, which may be dated or carry a vendor's prefix. An unknown model gives `{}`. */
export const lookup = (model: string): ModelProfile.Facts => {
  if (model.length > MAX_NAME || SELF_HOSTED.test(model)) return {}
  const name = plainName(model)
  const listed = calcPrice({}, name)
  const family = familyOf(name, listed?.model.context_window)
  const facts = {
    contextWindow: listed?.model.context_window,
    ...family,
    prices: (listed && pricesOf(listed.model_price)) ?? family.prices
  }
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined))
}

/** Gives any model layer that names its model a profile: `Catalogue.layer.pipe(Layer.provideMerge(AnyModel))`. */
export const layer: Layer.Layer<never, never, Model.ModelName> = Layer.fresh(
  // Fresh, because one program may use it for several models.
  Layer.unwrap(Effect.map(Model.ModelName, (model) => ModelProfile.layer(lookup(model))))
)
