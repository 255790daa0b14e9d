/** Flattens messages into text for a summariser, in a bounded number of chunks. */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import { frame, headAndEnd, quote } from "../text.ts"

const MAX_CHUNKS = 12
/** Characters of each part, below which shortening leaves nothing worth reading. */
const LEAST = 200

const entriesOf = (message: Prompt.Message, toolChars: number, proseChars: number): Array<string> =>
  Content.partsOf(message).flatMap((part) => {
    const media = Content.filesOf(part).map((file) => `[${file.mediaType} ${file.fileName ?? "attachment"}]`)
    const body = (keep: number) => quote([headAndEnd(Content.textOf(part), keep), ...media].join("\n").trim())
    switch (part.type) {
      case "text":
      case "file":
        return [frame(`${message.role}_message`, body(proseChars))]
      case "tool-call":
        return [frame("tool_call", body(toolChars), { name: part.name })]
      case "tool-result":
        return [frame("tool_output", body(toolChars), { name: part.name, ...(part.isFailure && { failed: "true" }) })]
      default:
        return []
    }
  })

export interface Limits {
  readonly chunkTokens: number
  readonly resultChars: number
  readonly count: (text: string) => number
}

/** Fills chunks from the newest message back, so that it is the oldest that are left over. */
const pack = (messages: ReadonlyArray<Prompt.Message>, proseChars: number, limits: Limits) => {
  const chunks: Array<Array<string>> = [[]]
  let used = 0
  let skipped = messages.length
  packing: for (; skipped > 0; skipped--) {
    const entries = entriesOf(messages[skipped - 1]!, Math.min(limits.resultChars, proseChars), proseChars)
    for (let entry of entries.reverse()) {
      let tokens = limits.count(entry) + 1
      for (; tokens > limits.chunkTokens && entry.length > LEAST; tokens = limits.count(entry) + 1) {
        entry = headAndEnd(entry, Math.floor((0.7 * entry.length * limits.chunkTokens) / tokens))
      }
      if (used > 0 && used + tokens > limits.chunkTokens) {
        if (chunks.length === MAX_CHUNKS) break packing
        chunks.unshift([])
        used = 0
      }
      chunks[0]!.push(entry)
      used += tokens
    }
  }
  const notice = skipped > 0 ? `[${skipped} earlier messages are left out]\n` : ""
  return { chunks: chunks.map((chunk, i) => (i === 0 ? notice : "") + chunk.reverse().join("\n")), skipped }
}

/** Shortens every part before it skips any message. */
export const flatten = (messages: ReadonlyArray<Prompt.Message>, limits: Limits) => {
  let proseChars = Math.max(LEAST, Math.floor(Math.min(limits.chunkTokens * 2, limits.resultChars * 10)))
  let packed = pack(messages, proseChars, limits)
  while (packed.skipped > 0 && proseChars > LEAST) {
    proseChars = Math.max(LEAST, proseChars >> 2)
    packed = pack(messages, proseChars, limits)
  }
  return packed
}
