/** Errors in both directions: a provider's is classified for the pipeline, and handed to the caller as it came. */
import * as Failure from "@pleat/core/Failure"
import * as AiError from "effect/ai/AiError"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"

/** Beside the error and not in it: an `APICallError` holds the whole request, which must not reach a log. */
const originals = new WeakMap<AiError.AiError, unknown>()

const classified = (error: unknown): AiError.AiError => {
  if (!Predicate.isObject(error)) return Failure.fromResponse({ body: error })
  // The gateway wraps the error of the call that it made.
  const call = Predicate.isObject(error.cause) && "responseBody" in error.cause ? error.cause : error
  const status = Predicate.isNumber(call.statusCode) ? call.statusCode : undefined
  // How the AI SDK marks a connection that could not be made, or that broke after the headers.
  if (call.isRetryable === true && "url" in call && (status === undefined || status < 300)) {
    return Failure.toAiError(new Failure.Transient({ kind: "network" }))
  }
  if (error.name === "AI_LoadAPIKeyError") return Failure.toAiError(new Failure.Denied({ kind: "authentication" }))
  return Failure.fromResponse({
    status,
    headers: Predicate.isObject(call.responseHeaders) ? call.responseHeaders : undefined,
    body: call.responseBody || call.data || (error instanceof Error ? error.message : error)
  })
}

/** Takes what a model threw, or what an error part of its stream holds. */
export const fromSdk = (error: unknown): AiError.AiError => {
  const converted = classified(error)
  originals.set(converted, error)
  return converted
}

export const attempt = <A>(call: (signal: AbortSignal) => PromiseLike<A>): Effect.Effect<A, AiError.AiError> =>
  Effect.tryPromise({ try: call, catch: fromSdk })

export const make = (reason: AiError.AiErrorReason): AiError.AiError =>
  AiError.make({ module: "AiSdk", method: "call", reason })

/** What a caller who knows nothing of Effect should catch. */
export const toCaller = (error: unknown): unknown => {
  if (!AiError.isAiError(error)) return error
  if (originals.has(error)) return originals.get(error)
  return error.module === "Pleat" ? Failure.classify(error) : error
}
