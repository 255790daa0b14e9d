/** Histories from other providers have call ids that repeat, run long or hold characters that these two refuse. */
import type * as Prompt from "effect/ai/Prompt"

/** Leaves room for a number within OpenAI's 64 characters. */
const MAX_LENGTH = 56

/** An id depends only on those before it, so a longer history keeps the ids of a shorter one. */
export const withValidCallIds = (messages: ReadonlyArray<Prompt.Message>): ReadonlyArray<Prompt.Message> => {
  const uses = new Map<string, number>()
  /** For each id in the history, the ids that were given to its calls in the latest assistant message. */
  let unanswered = new Map<string, Array<string>>()

  const unique = (original: string): string => {
    const stem = /^[\w-]{1,64}$/.test(original) ? original : original.slice(0, MAX_LENGTH).replace(/[^\w-]/g, "_")
    let id = stem || "call"
    for (const taken = id; uses.has(id);) {
      uses.set(taken, uses.get(taken)! + 1)
      id = `${taken.slice(0, MAX_LENGTH)}_${uses.get(taken)}`
    }
    uses.set(id, 1)
    return id
  }

  const renamed = <Part extends Prompt.Part>(part: Part): Part => {
    if (part.type === "tool-result") return { ...part, id: unanswered.get(part.id)?.shift() ?? part.id }
    if (part.type !== "tool-call") return part
    const id = unique(part.id)
    const ids = unanswered.get(part.id) ?? []
    ids.push(id)
    unanswered.set(part.id, ids)
    return { ...part, id }
  }

  return messages.map((message, index) => {
    if (message.role === "tool") return { ...message, content: message.content.map(renamed) }
    if (message.role !== "assistant") return message
    if (messages[index - 1]?.role !== "assistant") unanswered = new Map()
    return { ...message, content: message.content.map(renamed) }
  })
}
