/** One pipeline serves every wrapped model, so the model below it is whichever one the call under way is for. */
import { Lru } from "@pleat/core/internal/lru"
import { CurrentId } from "@pleat/core/internal/sessionTable"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { UsageError } from "../UsageError.ts"
import * as Adapter from "./adapter.ts"
import * as Errors from "./errors.ts"
import { profileOf } from "./profile.ts"
import { Relay } from "./relay.ts"
import type * as Sdk from "./sdk.ts"
import * as Settings from "./settings.ts"

export type Corrections = ModelProfile.Facts | ((model: Sdk.Model) => ModelProfile.Facts | undefined)

export const corrected = (corrections: Corrections | undefined, model: Sdk.Model) =>
  Predicate.isFunction(corrections) ? corrections(model) : corrections

/** Background work inherits it from the call that started it. */
const CurrentCall = Context.Reference<Sdk.Call | undefined>("pleat/ai-sdk/CurrentCall", {
  defaultValue: () => undefined
})

const REMEMBERED_PROFILES = 256

const target = Effect.flatMap(CurrentCall, (call) => {
  if (call) return Effect.succeed({ model: call.model, settings: Settings.ofTurn(call.params) })
  const description = "No AI SDK call is under way, so there is no model. Give this middleware a model of its own."
  return Effect.fail(Errors.make(new AiError.InvalidRequestError({ description })))
})

export const layer = (corrections: Corrections | undefined): Layer.Layer<LanguageModel.LanguageModel> => {
  // What has been measured is kept for as long as the profile is the same object.
  const profiles = new Lru<ModelProfile.ModelProfile>(REMEMBERED_PROFILES)
  const profile = ({ model, params }: Sdk.Call) => {
    const facts = corrected(corrections, model)
    const key = JSON.stringify([model.provider, model.modelId, params.maxOutputTokens, facts])
    const known = profiles.get(key) ?? profileOf(model, params.maxOutputTokens, facts)
    profiles.set(key, known, 1)
    return known
  }
  return Layer.merge(
    Layer.effect(LanguageModel.LanguageModel, Effect.map(Adapter.make(target), Relay.model)),
    ModelProfile.layer(Effect.map(CurrentCall, (call) => (call ? profile(call) : {})))
  )
}

/** What work on one conversation runs with. */
export const inSession = (sessionId: unknown): Context.Context<never> => {
  if (!Predicate.isString(sessionId) || sessionId === "") throw new UsageError({ reason: "bad-session-id" })
  return Context.make(CurrentId, sessionId)
}

/** Takes `providerOptions.pleat` off a call. Gives the call as the provider is to get it, and what to run it with. */
export const open = ({ model, params }: Sdk.Call): { call: Sdk.Call; services: Context.Context<never> } => {
  const { pleat, ...others } = params.providerOptions ?? {}
  const { sessionId, ...unknown } = pleat ?? {}
  if (!Record.isEmptyRecord(unknown)) throw new UsageError({ reason: "unknown-call-option" })
  const providerOptions = Record.isEmptyRecord(others) ? undefined : others
  // The AI SDK itself passes `undefined` for no options, whatever its types say.
  const call = { model, params: pleat === undefined ? params : ({ ...params, providerOptions } as Sdk.Params) }
  const session = sessionId === undefined ? Context.empty() : inSession(sessionId)
  return { call, services: Context.add(session, CurrentCall, call) }
}
