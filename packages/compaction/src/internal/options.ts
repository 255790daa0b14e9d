/** The options of `Compaction.middleware`, checked when the layer is built. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { InvalidOptions } from "../CompactionError.ts"

const { optional } = Schema
const Positive = Schema.Int.check(Schema.isGreaterThan(0))
const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
const Ratio = Schema.Struct({ ratio: Schema.Number.check(Schema.isGreaterThan(0), Schema.isLessThanOrEqualTo(1)) })
const Delay = Schema.declare(
  // `fromInput` answers with None for whatever is no duration.
  (input): input is Duration.Input => Option.exists(Duration.fromInput(input as Duration.Input), Duration.isPositive),
  { expected: 'a duration, such as "2 minutes"' }
)

export const Options = Schema.Struct({
  /** A cap on the model's own window, in tokens. Optional where the model is known. */
  contextWindow: optional(Positive),
  /** Tokens kept free for the reply. Default: the provider layer's output limit, else min(16,384, window / 8). */
  outputReserve: optional(Count),
  /** In tokens, or as a share of the window. Default: as late as is safe, and at most 250,000. */
  trigger: optional(Schema.Union([Positive, Ratio])),
  /** Below this many tokens, only a request that would not fit is compacted. */
  floor: optional(Count),
  /** When false, only manual compaction runs. */
  enabled: optional(Schema.Boolean),
  /** `economy` also compacts when that is cheaper than carrying old context. Default: `fit`. */
  policy: optional(Schema.Literals(["fit", "economy"])),
  /** Write the summary ahead of the trigger, so that no call waits. Default: true. */
  background: optional(Schema.Boolean),
  /** Use the provider's own compaction where its layer offers one. Default: true. */
  native: optional(Schema.Boolean),
  /** Send the originals again when a wider window has room for them. Default: true under `fit`. */
  restoreOriginals: optional(Schema.Boolean),
  /** Default: the provider's limit, else 32 MB. */
  maxRequestBytes: optional(Positive),
  /** Summaries being written at once, over all sessions. Default: 16. */
  maxConcurrentSummaries: optional(Positive),
  mask: optional(Schema.Union([Schema.Boolean, Schema.Struct({ exemptTools: Schema.Array(Schema.String) })])),
  tail: optional(
    Schema.Struct({
      /** Default: min(20,000, 0.16 × window). */
      tokens: optional(Count),
      /** Keep at least this many recent messages, as long as that leaves room. */
      messages: optional(Count)
    })
  ),
  envelope: optional(
    Schema.Struct({
      /** Default: min(12,000, 0.08 × window), and at most 6,000 under `economy`. */
      maxTokens: optional(Positive),
      placement: optional(Schema.Literals(["before-last-user", "start"])),
      userMessages: optional(Schema.Struct({ maxCount: optional(Count), maxTokens: optional(Count) }))
    })
  ),
  summary: optional(
    Schema.Struct({
      /** Added to the instruction. */
      instructions: optional(Schema.String),
      /** Replaces the instruction. */
      prompt: optional(Schema.NonEmptyString),
      /** A longer summary is shortened. Default: min(8,000, 0.15 × window). */
      maxTokens: optional(Positive),
      /** For each call. Default: 5 minutes. */
      timeout: optional(Delay),
      /** What a flattened transcript keeps of each tool call and result. Default: 2,000. */
      resultChars: optional(Positive),
      /** Default: true. */
      cacheMark: optional(Schema.Boolean)
    })
  )
}).check(
  Schema.makeFilter(({ contextWindow = Infinity, outputReserve = 0, trigger, floor = 0 }) => {
    const tokens = typeof trigger === "object" ? trigger.ratio * contextWindow : trigger
    if (outputReserve >= contextWindow) return "outputReserve must be less than contextWindow"
    if (tokens !== undefined && tokens > contextWindow) return "trigger must not be more than contextWindow"
    return floor <= (tokens ?? contextWindow) || "floor must not be more than the trigger or contextWindow"
  })
)
export type Options = typeof Options.Type

export const check = <S extends Schema.Decoder<unknown>>(owner: string, schema: S, options: S["Type"]) =>
  Effect.mapError(
    Schema.decodeUnknownEffect(schema)(options, { onExcessProperty: "error" }),
    (error) => new InvalidOptions({ message: `Invalid options for ${owner}: ${error.message.replace(/\s+/g, " ")}` })
  )
