/** The history as the recall tools may show it: as text, and only after the rest of the pipeline has seen it. */
import type * as AiError from "effect/ai/AiError"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Content from "@pleat/core/Content"
import { type Conversation, RECALL_READ, RECALL_SEARCH } from "./conversation.ts"

export interface Passage {
  readonly position: number
  /** Who wrote it, in the words the model is shown. */
  readonly author: string
  readonly text: string
}

const AUTHORS = { user: "the user", assistant: "you", tool: "tool output", system: "the system" }

/** Earlier uses of recall are left out, or each search would find the last one. */
const textOfPart = (part: Prompt.Part): string => {
  switch (part.type) {
    case "text":
      return part.text
    case "file":
      return `[a file of type ${part.mediaType}]`
    case "tool-call":
    case "tool-result":
      if (part.name === RECALL_SEARCH || part.name === RECALL_READ) return ""
      return `[${part.type === "tool-call" ? "call to" : "output of"} ${part.name}]\n${Content.textOf(part)}`
    default:
      return ""
  }
}

export const textOf = (message: Prompt.Message): string =>
  Content.partsOf(message)
    .map(textOfPart)
    .filter((text) => text !== "")
    .join("\n")

export type Located = readonly [position: number, message: Prompt.Message]

/** Screens in one batch. A middleware may add or drop messages; then the batch is halved until positions are sure. */
export const screened = Effect.fnUntraced(function* (
  conversation: Conversation["Service"],
  batch: ReadonlyArray<Located>
): Effect.fn.Return<Array<Passage>, AiError.AiError> {
  if (batch.length === 0) return []
  const passed = yield* conversation.screen(batch.map(([, message]) => message))
  const aligned = passed.length === batch.length && batch.every(([, { role }], index) => passed[index]?.role === role)
  if (!aligned && batch.length > 1) {
    const half = batch.length >> 1
    const first = yield* screened(conversation, batch.slice(0, half))
    return first.concat(yield* screened(conversation, batch.slice(half)))
  }
  return batch.map(([position, { role }], index) => {
    const own = aligned ? passed.slice(index, index + 1) : passed.filter((message) => message.role === role)
    return { position, author: AUTHORS[role], text: own.map(textOf).join("\n") }
  })
})

const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00

/** From `start`, as much as fits in `tokens`. No character is cut in two. */
export const span = (text: string, start: number, tokens: number, count: (text: string) => number) => {
  const from = isLowSurrogate(text, start) ? start - 1 : start
  let length = Math.min(text.length - from, tokens * 5)
  while (length > 8 && count(text.slice(from, from + length)) > tokens) length = Math.floor(length * 0.9)
  const to = from + length + (isLowSurrogate(text, from + length) ? 1 : 0)
  return { from, to, text: text.slice(from, to).toWellFormed() }
}
