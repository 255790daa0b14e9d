/** Nothing is summarised, quoted or recalled that has not passed the middleware after compaction. */
import type { Call, Request } from "@pleat/core/Middleware"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import { sameMessage } from "../sameness.ts"

type Messages = ReadonlyArray<Prompt.Message>

const isSpoken = (message: Prompt.Message) => message.role !== "system"

const holdsInOrder = (whole: Messages, some: Messages): boolean =>
  whole.reduce((found, message) => (some[found] && sameMessage(some[found], message) ? found + 1 : found), 0) ===
  some.length

/**
 * The messages as that middleware leaves them. Where it can be told which is which, each keeps its place, and what was
 * only added, such as retrieved text, is left out: it is not the user's. System messages are only placeholders.
 */
export const screen = ({ call, request }: { readonly call: Call; readonly request: Request }, messages: Messages) =>
  messages.length === 0
    ? Effect.succeed(messages)
    : Effect.map(call.inspect({ ...request, prompt: Prompt.fromMessages(messages) }), ({ prompt }): Messages => {
        const [given, passed] = [messages.filter(isSpoken), prompt.content.filter(isSpoken)]
        const kept = passed.length > given.length && holdsInOrder(passed, given) ? given : passed
        if (kept.length !== given.length) return kept
        let next = 0
        return messages.map((message) => (isSpoken(message) ? kept[next++]! : Prompt.systemMessage({ content: "" })))
      })
