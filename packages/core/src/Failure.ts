/**
 * Why a model call failed, as a type. `LanguageModel` can fail only with `AiError`, so a failure travels as the
 * nearest reason with its details under `metadata.pleat`, and `classify` reads it back.
 */
import * as AiError from "effect/ai/AiError"
import * as Duration from "effect/Duration"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import { retryAfterMillis, tokenFigures } from "./internal/errorFigures.ts"
import { type ErrorResponse, ofReason, ofResponse, type Report } from "./internal/errorReport.ts"
import { detailOf, type Verdict, verdictOn } from "./internal/errorRules.ts"

export type { ErrorResponse }

/** The facts that are known, in brackets. */
const aside = (...facts: Array<string | false | undefined>) => {
  const known = facts.filter(Boolean)
  return known.length === 0 ? "" : ` (${known.join(", ")})`
}

/** Pleat found that no view of the history can fit. Nothing was sent. */
export class RequestTooLarge extends Schema.TaggedError<RequestTooLarge>()("RequestTooLarge", {
  unit: Schema.Literals(["tokens", "bytes"]),
  limit: Schema.Number,
  system: Schema.Number,
  tools: Schema.Number,
  /** The live user message. */
  user: Schema.Number,
  /** What is left of everything else at its smallest, pins included. */
  rest: Schema.Number
}) {
  override get message() {
    return (
      `The request needs ${this.system + this.tools + this.user + this.rest} ${this.unit} and the limit is ` +
      `${this.limit} (system prompt ${this.system}, tools ${this.tools}, user message ${this.user}, the rest ` +
      `${this.rest}). Shorten the largest of these, or use a larger window.`
    )
  }
}

/** The provider refused the request as too large. */
export class Overflow extends Schema.TaggedError<Overflow>()("Overflow", {
  unit: Schema.Literals(["tokens", "bytes"]),
  /** The provider's limit, where it says: the whole window, or the most input it takes. */
  limit: Schema.optional(Schema.Number),
  /** The size of the refused prompt, where it says, without the output that was asked for. */
  size: Schema.optional(Schema.Number)
}) {
  override get message() {
    const figures = aside(!!this.size && `sent ${this.size}`, !!this.limit && `limit ${this.limit}`)
    return `The provider refused the request for having too many ${this.unit}${figures}. Compact or shorten it.`
  }
}

/** Waiting helps. */
export class Transient extends Schema.TaggedError<Transient>()("Transient", {
  kind: Schema.Literals(["rate-limit", "overload", "network", "timeout"]),
  retryAfterMillis: Schema.optional(Schema.Number),
  /** The host that could not be reached, and the system's code for why. */
  detail: Schema.optional(Schema.String)
}) {
  override get message() {
    const cause = {
      "rate-limit": "The provider's rate limit was reached",
      overload: "The provider is overloaded or failing",
      network: "The connection to the provider failed",
      timeout: "The provider did not answer in time"
    }[this.kind]
    const when = this.retryAfterMillis ? `in ${Math.ceil(this.retryAfterMillis / 1000)} s` : "shortly"
    return `${cause}${aside(this.detail)}. Try again ${when}.`
  }
}

/** The account cannot be used until someone acts. */
export class Denied extends Schema.TaggedError<Denied>()("Denied", {
  kind: Schema.Literals(["quota", "authentication"])
}) {
  override get message() {
    return this.kind === "quota"
      ? "The account's credit or quota is used up. Add credit or raise the limit; retrying will not help."
      : "The provider refused the credentials. Check the API key, and that it may use this model."
  }
}

/** The request holds reasoning that was signed over a different history. */
export class StaleReasoning extends Schema.TaggedError<StaleReasoning>()("StaleReasoning", {}) {
  override get message() {
    return "The provider refused earlier reasoning that no longer matches the history. Send the history without it."
  }
}

/** What is safe to show of a provider's answer: its status, its code, the parameter that it names. */
const detail = Schema.optional(Schema.String)

/** The same request would be refused again. */
export class Invalid extends Schema.TaggedError<Invalid>()("Invalid", { detail }) {
  override get message() {
    return `The request was refused as invalid${aside(this.detail)}. Change it; \`Failure.providerMessage\` says more.`
  }
}

/** The reply was unusable, or the cause is not known. */
export class Unknown extends Schema.TaggedError<Unknown>()("Unknown", { detail }) {
  override get message() {
    return `The model call gave no usable reply${aside(this.detail)}. \`Failure.providerMessage\` may say why.`
  }
}

export const Failure = Schema.Union([RequestTooLarge, Overflow, Transient, Denied, StaleReasoning, Invalid, Unknown])
export type Failure = typeof Failure.Type

const Carried = Schema.toCodecJson(Failure)

const reasonFor = (failure: Failure, http?: typeof AiError.HttpContext.Type): AiError.AiErrorReason => {
  // The encoded form is JSON; only its `readonly` keeps it from being `MutableJson`.
  const pleat = Schema.encodeSync(Carried)(failure) as Schema.MutableJson
  const description = failure.message
  const common = { description, metadata: { pleat }, http }
  switch (failure._tag) {
    case "Transient": {
      const retryAfter = failure.retryAfterMillis === undefined ? undefined : Duration.millis(failure.retryAfterMillis)
      if (failure.kind === "rate-limit") return new AiError.RateLimitError({ ...common, retryAfter })
      if (failure.kind !== "network") return new AiError.InternalProviderError(common)
      // This reason has no metadata.
      const request = { method: "POST", url: "to the provider" }
      return new AiError.NetworkError({ ...request, reason: "TransportError", description, cause: pleat })
    }
    case "Denied":
      return failure.kind === "quota"
        ? new AiError.QuotaExhaustedError(common)
        : new AiError.AuthenticationError({ ...common, kind: "Unknown" })
    case "Unknown":
      return new AiError.UnknownError(common)
    default:
      return new AiError.InvalidRequestError(common)
  }
}

const carrying = (reason: AiError.AiErrorReason) => AiError.make({ module: "Pleat", method: "call", reason })

/** The `AiError` that carries `failure` through `LanguageModel`. */
export const toAiError = (failure: Failure): AiError.AiError => carrying(reasonFor(failure))

const failureOf = (report: Report, fallback?: Verdict, waitMillis?: number): Failure => {
  const verdict = verdictOn(report) ?? fallback
  const shouldRetry = report.headers.get("x-should-retry")
  const transient = (kind: Transient["kind"]) =>
    new Transient({ kind, retryAfterMillis: retryAfterMillis(report) ?? waitMillis })
  switch (verdict) {
    case "tokens":
      return new Overflow({ unit: verdict, ...tokenFigures(report) })
    case "bytes":
      return new Overflow({ unit: verdict })
    case "quota":
    case "authentication":
      return new Denied({ kind: verdict })
    case "stale-reasoning":
      return new StaleReasoning()
    case "invalid":
    case undefined:
      if (shouldRetry === "true") return transient("overload")
      return new (verdict ? Invalid : Unknown)({ detail: detailOf(report) })
    default:
      return shouldRetry === "false" ? new Unknown({ detail: detailOf(report) }) : transient(verdict)
  }
}

/** Kept beside the error and not in it, so that logging or serialising one shows none of this. */
const providerWords = new WeakMap<AiError.AiErrorReason, string>()

/** The error for a provider's refusal. It holds none of the provider's text, which can echo a key or a message. */
export const fromResponse = (response: ErrorResponse): AiError.AiError => {
  const report = ofResponse(response)
  const headers = Object.fromEntries([...report.headers].filter(([name]) => /^(?:x-)?request-id$/.test(name)))
  const http = response.status === undefined ? undefined : { response: { status: response.status, headers } }
  const error = carrying(reasonFor(failureOf(report), http))
  providerWords.set(error.reason, report.text)
  return error
}

/** The provider's own explanation, for debugging. It may quote the request. */
export const providerMessage = ({ reason }: AiError.AiError): Redacted.Redacted<string> =>
  Redacted.make(providerWords.get(reason) ?? ofReason(reason).text)

/** The one place where an error of any provider layer is given a type. */
export const classify = ({ reason }: AiError.AiError): Failure => {
  const carried = Schema.decodeUnknownOption(Carried)("metadata" in reason ? reason.metadata.pleat : reason.cause)
  if (Option.isSome(carried)) return carried.value
  switch (reason._tag) {
    case "RateLimitError":
      return failureOf(ofReason(reason), "rate-limit", reason.retryAfter && Duration.toMillis(reason.retryAfter))
    case "QuotaExhaustedError":
      return failureOf(ofReason(reason), "quota")
    case "AuthenticationError":
      return failureOf(ofReason(reason), "authentication")
    case "InternalProviderError":
      return failureOf(ofReason(reason), "overload")
    case "NetworkError":
      return failureOf(ofReason(reason), reason.isRetryable ? "network" : "invalid")
    case "InvalidRequestError":
      return failureOf(ofReason(reason), "invalid")
    case "UnknownError":
      return failureOf(ofReason(reason))
    case "InvalidOutputError":
      // What Effect's provider packages say when the connection breaks while they read the body.
      return reason.description === "Failed to decode response"
        ? new Transient({ kind: "network" })
        : new Unknown({ detail: reason._tag })
    // The descriptions of the rest can quote the model or the user, so they are not read.
    case "ContentPolicyError":
    case "InvalidUserInputError":
    case "RequestRejectedError":
    case "ToolConfigurationError":
    case "ToolkitRequiredError":
    case "UnsupportedSchemaError":
      return new Invalid({ detail: reason._tag })
    default:
      return new Unknown({ detail: reason._tag })
  }
}
