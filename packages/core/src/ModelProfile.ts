/**
 * What Pleat knows about a model: its limits, its prices and its provider's rules. Every fact is optional, so an
 * unknown model works.
 */
import * as Model from "effect/ai/Model"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Tuning } from "./CallSettings.ts"
import { checked } from "./internal/facts.ts"

/** US dollars for a million tokens. */
export interface Prices {
  readonly input: number
  readonly output: number
  readonly cacheRead: number
  readonly cacheWrite: number
}

export interface Facts {
  /** Input and output together, in tokens. */
  readonly contextWindow?: number | undefined
  /** Set where the provider refuses input well below the window. */
  readonly maxInputTokens?: number | undefined
  /** The most the model can write. */
  readonly maxOutputTokens?: number | undefined
  /** The output limit that the layer sends with each request. */
  readonly outputLimit?: number | undefined
  readonly maxRequestBytes?: number | undefined
  /** This model's tokens for each o200k token, used until its own reports teach better. */
  readonly tokenRatio?: number | undefined
  /** The most that one image costs. */
  readonly imageTokens?: number | undefined
  readonly pdfPageTokens?: number | undefined
  /** `bound`: reasoning is signed over all that precedes it, and is refused once that changes. */
  readonly reasoning?: "keep" | "bound" | undefined
  /** The format of the opaque parts that this layer can replay. Parts in any other format are withheld from it. */
  readonly opaqueFormat?: string | undefined
  /** The server is known to refuse a prompt that is too long, and never to shorten it silently. */
  readonly refusesOverflow?: boolean | undefined
  /** How long an idle prefix stays cached. Zero: there is no cache. */
  readonly cacheTtlMillis?: number | undefined
  /** The cache holds when only the tool choice changes. */
  readonly cacheSurvivesToolChoice?: boolean | undefined
  readonly prices?: Prices | undefined
  /** The call settings that the layer passes on to its provider. */
  readonly tuning?: ReadonlyArray<keyof Tuning> | undefined
}

export interface ModelProfile extends Facts {
  readonly provider: string
  readonly model: string
}

type Source = Effect.Effect<Partial<ModelProfile>>

const Source = Context.Reference<Source>("pleat/ModelProfile", { defaultValue: () => Effect.succeed({}) })
const Override = Context.Reference<Facts>("pleat/ModelProfile/Override", { defaultValue: () => ({}) })

/**
 * Describes the model of the layer it is merged with. An Effect is run for each call; it should return the same
 * object for as long as nothing changes.
 */
export const layer = (facts: Partial<ModelProfile> | Source): Layer.Layer<never> =>
  Layer.succeed(Source, Effect.isEffect(facts) ? facts : Effect.succeed(facts))

/** Corrects some of the facts that a provider layer gives. */
export const override = (facts: Facts): Layer.Layer<never> => Layer.succeed(Override, checked(facts))

/** The profile of the model in `services`, to be resolved for each call. */
export const fromContext = (services: Context.Context<never>): Effect.Effect<ModelProfile> => {
  const provider = Context.getOrUndefined(services, Model.ProviderName) ?? "unknown"
  const model = Context.getOrUndefined(services, Model.ModelName) ?? "unknown"
  const corrections = Context.get(services, Override)
  const known = new WeakMap<object, ModelProfile>()
  return Effect.map(Context.get(services, Source), (facts) => {
    const profile = known.get(facts) ?? checked({ provider, model, ...facts, ...corrections })
    known.set(facts, profile)
    return profile
  })
}

/** Tells one model from another. */
export const key = (profile: ModelProfile): string => `${profile.provider}/${profile.model}`
