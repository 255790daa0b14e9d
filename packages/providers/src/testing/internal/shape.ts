/** The shapes of conversation that providers refuse. */
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import type * as Prompt from "effect/ai/Prompt"

const isBlank = (part: Prompt.Part) => part.type === "text" && part.text.trim() === "" && !Opaque.of(part)

/** `JSON.stringify` writes a lone surrogate as an escape, and a pair as it is. */
const ESCAPED_SURROGATE = /(?<!\\)(?:\\\\)*\\ud[89a-f]/

const hasLoneSurrogate = (part: Prompt.Part) => {
  const value = part.type === "tool-call" ? part.params : part.type === "tool-result" ? part.result : ""
  const text = Content.textOf(part)
  return !text.isWellFormed() || (typeof value !== "string" && ESCAPED_SURROGATE.test(text))
}

const faultWithin = (message: Prompt.Message, opaqueFormat: string): string | undefined => {
  const parts = Content.partsOf(message)
  if (parts.length === 0) return "all messages must have non-empty content"
  if (parts.some(isBlank)) return "text content blocks must contain non-whitespace text"
  if (parts.some(hasLoneSurrogate)) return "the request body is not valid JSON: no low surrogate in string"
  if (parts.some((part) => (Opaque.of(part)?.format ?? opaqueFormat) !== opaqueFormat)) return "unknown content block"
  if (parts.at(-1)?.type === "reasoning") return "reasoning was provided without its required following item"
  return undefined
}

/** Messages found sound, each with the opaque format of the provider that read it. */
const sound = new WeakMap<Prompt.Message, string>()

/** What a provider would answer with its 400, if anything. */
export const fault = (messages: ReadonlyArray<Prompt.Message>, opaqueFormat = ""): string | undefined => {
  if (messages.every(({ role }) => role === "system")) return "messages: at least one message is required"
  const waiting = new Set<string>()
  const unanswered = (index: number) =>
    `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${[...waiting]}`

  for (const [index, message] of messages.entries()) {
    const within = sound.get(message) === opaqueFormat ? undefined : faultWithin(message, opaqueFormat)
    if (within !== undefined) return `messages.${index}: ${within}`
    sound.set(message, opaqueFormat)
    // Tool messages in a row are one message on the wire.
    if (message.role !== "tool" && waiting.size > 0) return unanswered(index)
    for (const part of Content.partsOf(message)) {
      if (part.type === "tool-call" && !part.providerExecuted) {
        if (waiting.has(part.id)) return `messages.${index}: \`tool_use\` ids must be unique`
        waiting.add(part.id)
      }
      if (part.type === "tool-result" && !part.providerExecuted && !waiting.delete(part.id)) {
        return `messages.${index}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${part.id}`
      }
    }
  }
  return waiting.size > 0 ? unanswered(messages.length) : undefined
}
