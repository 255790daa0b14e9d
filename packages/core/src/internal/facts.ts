/** Facts often come from the environment, and one that is NaN or misspelt would silently spoil every budget. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import type { ModelProfile } from "../ModelProfile.ts"

const Positive = Schema.Number.check(Schema.isGreaterThan(0))
const Amount = Schema.Number.check(Schema.isGreaterThanOrEqualTo(0))

const fields = {
  provider: Schema.String,
  model: Schema.String,
  contextWindow: Positive,
  maxInputTokens: Positive,
  maxOutputTokens: Positive,
  outputLimit: Positive,
  maxRequestBytes: Positive,
  tokenRatio: Positive,
  imageTokens: Amount,
  pdfPageTokens: Amount,
  reasoning: Schema.Literals(["keep", "bound"]),
  opaqueFormat: Schema.String,
  refusesOverflow: Schema.Boolean,
  cacheTtlMillis: Amount,
  cacheSurvivesToolChoice: Schema.Boolean,
  prices: Schema.Struct({ input: Amount, output: Amount, cacheRead: Amount, cacheWrite: Amount }),
  tuning: Schema.Array(Schema.String)
} satisfies Record<keyof ModelProfile, Schema.Top>

const decode = Schema.decodeUnknownResult(Schema.Struct(fields).mapFields(Struct.map(Schema.optional)))

export const checked = <A extends Partial<ModelProfile>>(facts: A): A => {
  const result = decode(facts, { onExcessProperty: "error" })
  if (Result.isSuccess(result)) return facts
  throw new TypeError(`Invalid model profile: ${result.failure.message.replace(/\s+/g, " ")}`)
}
