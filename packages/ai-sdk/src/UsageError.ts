import * as Schema from "effect/Schema"

const ADVICE = {
  "bad-session-id":
    "This needs a session id: a string that is not empty. A call gives it as providerOptions.pleat.sessionId.",
  "unknown-call-option": "providerOptions.pleat takes sessionId and nothing else. Check the spelling.",
  closed: "This Pleat middleware has been closed. Make another with pleatMiddleware.",
  "not-wrapped": "The model is not wrapped in this Pleat middleware. Pass the one that wrapLanguageModel returned.",
  "no-messages": "A conversation needs `messages`, an array. Control by hand does not take `prompt`.",
  "old-model":
    'This is no AI SDK model of specification "v4". Give a model object; wrapLanguageModel({ model, middleware: [] }) upgrades an older one.'
}

/** `pleat/ai-sdk` was used in a way that cannot work. Nothing was sent. */
export class UsageError extends Schema.TaggedError<UsageError>()("UsageError", {
  reason: Schema.Literals([
    "bad-session-id",
    "unknown-call-option",
    "closed",
    "not-wrapped",
    "no-messages",
    "old-model"
  ])
}) {
  override get message() {
    return ADVICE[this.reason]
  }
}
