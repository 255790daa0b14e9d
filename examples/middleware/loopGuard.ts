/** A middleware with an event of its own: it makes a model answer once it has repeated one tool call too often. */
import { Effect, Equal, Schema } from "effect"
import type { Prompt } from "effect/ai"
import { Middleware } from "pleat"

class LoopStopped extends Schema.TaggedClass<LoopStopped>()("LoopStopped", {
  sessionId: Schema.optional(Schema.String),
  callId: Schema.String,
  tool: Schema.String
}) {}

const callsSinceTheUserSpoke = ({ content }: Prompt.Prompt) =>
  content
    .slice(content.findLastIndex(({ role }) => role === "user") + 1)
    .flatMap((message) => (message.role === "assistant" ? message.content : []))
    .filter((part) => part.type === "tool-call")

export const loopGuard = (times: number) =>
  Middleware.make({
    name: "loop-guard",

    beforeModel: Effect.fnUntraced(function* (request, call) {
      // Summaries pass through here too, and they run no tools.
      if (call.purpose !== "turn") return request
      const calls = callsSinceTheUserSpoke(request.prompt).slice(-times)
      const last = calls.at(times - 1)
      if (!last || !calls.every(({ name, params }) => name === last.name && Equal.equals(params, last.params))) {
        return request
      }
      yield* call.emit(new LoopStopped({ sessionId: call.session.id, callId: last.id, tool: last.name }))
      return { ...request, toolChoice: "none" as const }
    }),

    render: (event) =>
      event instanceof LoopStopped
        ? { id: event.callId, text: `stopped after ${times} identical calls to ${event.tool}`, tone: "warning" }
        : undefined
  })
