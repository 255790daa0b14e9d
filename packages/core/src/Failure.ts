/**
 * Why a model call failed, as a type. `LanguageModel` can fail only with `AiError`, so a failure travels as the
 * nearest reason with its details under `metadata.pleat`, and `classify` reads it back.
 */
import * as AiError from "effect/ai/AiError"
import * as Schema from "effect/Schema"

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
  /** The provider's limit, where it says. */
  limit: Schema.optional(Schema.Number),
  /** The size of the refused prompt, where it says. */
  size: Schema.optional(Schema.Number)
}) {}

/** Waiting helps. */
export class Transient extends Schema.TaggedError<Transient>()("Transient", {
  kind: Schema.Literals(["rate-limit", "overload", "network", "timeout"]),
  retryAfterMillis: Schema.optional(Schema.Number)
}) {}

/** The account cannot be used until someone acts. */
export class Denied extends Schema.TaggedError<Denied>()("Denied", {
  kind: Schema.Literals(["quota", "authentication"])
}) {}

/** The request holds reasoning that was signed over a different history. */
export class StaleReasoning extends Schema.TaggedError<StaleReasoning>()("StaleReasoning", {}) {}

/** The same request would be refused again. */
export class Invalid extends Schema.TaggedError<Invalid>()("Invalid", {}) {}

/** The reply was unusable, or the cause is not known. */
export class Unknown extends Schema.TaggedError<Unknown>()("Unknown", {}) {}

export const Failure = Schema.Union([RequestTooLarge, Overflow, Transient, Denied, StaleReasoning, Invalid, Unknown])
export type Failure = typeof Failure.Type

const Carried = Schema.toCodecJson(Failure)

/** The `AiError` that carries `failure` through `LanguageModel`. */
export const toAiError = (failure: Failure): AiError.AiError =>
  AiError.make({
    module: "Pleat",
    method: "call",
    reason: new AiError.InvalidRequestError({
      description: failure.message,
      metadata: { pleat: Schema.encodeSync(Carried)(failure) as Schema.MutableJson }
    })
  })

/** The one place where an error of any provider layer is given a type. */
export const classify = ({ reason }: AiError.AiError): Failure => {
  const carried = Schema.decodeUnknownOption(Carried)("metadata" in reason ? reason.metadata.pleat : undefined)
  return carried._tag === "Some" ? carried.value : new Unknown()
}
