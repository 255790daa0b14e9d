import * as Schema from "effect/Schema"

const ADVICE = {
  "bad-call-options": "providerOptions.pleat takes only { sessionId }, a string that is not empty. Check the spelling.",
  closed: "This Pleat middleware has been closed. Make another with pleatMiddleware.",
  "not-wrapped": "The model is not wrapped in this Pleat middleware. Pass the one that wrapLanguageModel returned.",
  "no-call": "No AI SDK call is under way, so there is no model to use. Give this middleware a model layer of its own.",
  "old-model":
    'This is no AI SDK model of specification "v4". Give a model object; wrapLanguageModel({ model, middleware: [] }) upgrades an older one.'
}

/** `pleat/ai-sdk` was used in a way that cannot work. Nothing was sent. */
export class UsageError extends Schema.TaggedError<UsageError>()("UsageError", {
  reason: Schema.Literals(["bad-call-options", "closed", "not-wrapped", "no-call", "old-model"])
}) {
  override get message() {
    return ADVICE[this.reason]
  }
}
