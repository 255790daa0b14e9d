/** How compaction itself can fail. A model's failures are in `Failure`. */
import * as Schema from "effect/Schema"

export class InvalidOptions extends Schema.TaggedError<InvalidOptions>()("InvalidOptions", {
  message: Schema.String
}) {}

const REJECTIONS = {
  empty: "was empty",
  "cut-off": "was cut off; raise the model's output limit",
  "tool-call": "was a tool call",
  "not-smaller": "was no smaller than what it would replace"
} as const

export class SummaryRejected extends Schema.TaggedError<SummaryRejected>()("SummaryRejected", {
  reason: Schema.Literals(["empty", "cut-off", "tool-call", "not-smaller"])
}) {
  override get message() {
    return `The summary ${REJECTIONS[this.reason]}.`
  }
}

export class NoProgress extends Schema.TaggedError<NoProgress>()("NoProgress", {
  tokens: Schema.Number,
  trigger: Schema.Number
}) {
  override get message() {
    return `Compacting left ${this.tokens} tokens against a trigger of ${this.trigger}. Shorten the system prompt, the tools or the pins, or raise the trigger.`
  }
}

export class UnsupportedOption extends Schema.TaggedError<UnsupportedOption>()("UnsupportedOption", {
  option: Schema.String
}) {
  override get message() {
    return `This model's layer cannot honour "${this.option}". Leave that option out.`
  }
}

export class NeedsSession extends Schema.TaggedError<NeedsSession>()("NeedsSession", { method: Schema.String }) {
  override get message() {
    return `Compactor.${this.method} needs a session id. Run it under Session.withId.`
  }
}

export class NoSuchMessage extends Schema.TaggedError<NoSuchMessage>()("NoSuchMessage", { index: Schema.Number }) {
  override get message() {
    return `The history has no message to pin at index ${this.index}. Give an index into its content, past the system prompt, which is always kept.`
  }
}

export class PinsTooLarge extends Schema.TaggedError<PinsTooLarge>()("PinsTooLarge", {
  tokens: Schema.Number,
  limit: Schema.Number
}) {
  override get message() {
    return `The pins would take ${this.tokens} tokens and there is room for ${this.limit}. Unpin a message first.`
  }
}
