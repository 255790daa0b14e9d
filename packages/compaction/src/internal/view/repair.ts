/**
 * Makes one step of a history acceptable to a provider. Real histories hold abandoned calls, results with no call
 * and empty messages. A step that needs nothing comes back as the same objects.
 */
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Struct from "effect/Struct"
import { mapParts, mapStrings } from "../parts.ts"

type Messages = ReadonlyArray<Prompt.Message>

export interface Rules {
  readonly opaqueFormat: string | undefined
  readonly dropReasoning: boolean
  /** Earlier calls whose result may still come. Repair adds to it. */
  readonly open: Map<string, Prompt.ToolCallPart>
}

const NO_RESULT = "[No result: this call was interrupted, or was never approved. It may not have run.]"

const wellFormed = (text: string) => (text.isWellFormed() ? text : text.toWellFormed())

/** Half a surrogate pair makes the request's JSON invalid. */
const mended = <A>(holder: A, key: keyof A): A => {
  const value = mapStrings(holder[key], wellFormed)
  return Object.is(value, holder[key]) ? holder : { ...holder, [key]: value }
}

const clean = (part: Prompt.Part, rules: Rules): Prompt.Part | undefined => {
  const opaque = Opaque.of(part)
  if (opaque !== undefined) {
    if (opaque.format === undefined || opaque.format === rules.opaqueFormat) return part
    return part.type === "text" && part.text.trim() !== "" ? Prompt.textPart({ text: part.text }) : undefined
  }
  switch (part.type) {
    // The pipeline has settled approvals, and no provider reads them.
    case "tool-approval-request":
    case "tool-approval-response":
      return undefined
    case "reasoning":
      return rules.dropReasoning ? undefined : mended(part, "text")
    case "text":
      // Gemini signs empty text.
      return /\S/.test(part.text) || Record.has(part.options, "google") ? mended(part, "text") : undefined
    case "file":
      return part
    case "tool-call":
      if (part.providerExecuted) rules.open.set(part.id, part)
      return mended(part, "params")
    case "tool-result":
      return part.providerExecuted && !rules.open.has(part.id)
        ? undefined
        : mended(mended(part, "result"), "modelOutput")
  }
}

const isEmpty = (message: Prompt.Message) =>
  message.role === "system" ? !/\S/.test(message.content) : message.content.length === 0

/** Reasoning that led to nothing, as in an aborted turn, is refused. */
const withoutDanglingReasoning = (messages: Messages): Messages => {
  const at = messages.findLastIndex((message) => message.role === "assistant")
  const last = messages[at]
  if (last?.role !== "assistant" || last.content.at(-1)?.type !== "reasoning") return messages
  const end = last.content.findLastIndex((part) => part.type !== "reasoning") + 1
  return end > 0
    ? messages.with(at, { ...last, content: last.content.slice(0, end) })
    : withoutDanglingReasoning(messages.toSpliced(at, 1))
}

const callsOf = (message: Prompt.Message): Array<Prompt.ToolCallPart> =>
  message.role === "assistant"
    ? message.content.filter((part) => part.type === "tool-call").filter((call) => !call.providerExecuted)
    : []

const resultsOf = (message: Prompt.Message): Array<Prompt.ToolResultPart> =>
  message.role === "tool" ? message.content.filter((part) => part.type === "tool-result") : []

const isPaired = (messages: Messages): boolean => {
  const waiting = new Set<string>()
  for (const message of messages) {
    if (message.role !== "tool" && waiting.size > 0) return false
    if (!resultsOf(message).every(({ id }) => waiting.delete(id))) return false
    if (!callsOf(message).every(({ id }) => !waiting.has(id) && waiting.add(id))) return false
  }
  return waiting.size === 0
}

/** Puts each call's result directly after it. `start` makes the ids that it has to invent unique. */
const pair = (messages: Messages, start: number, open: Rules["open"]): Messages => {
  const unclaimed = Map.groupBy(messages.flatMap(resultsOf), (result) => result.id)
  const paired: Array<Prompt.Message> = []
  const used = new Set<string>()
  for (const message of messages.filter(({ role }) => role === "assistant")) {
    const results: Array<Prompt.ToolResultPart> = []
    const answered = mapParts(message, (part) => {
      if (part.type !== "tool-call" || part.providerExecuted) return part
      const id = used.has(part.id) ? `${part.id}_${start}_${used.size}` : part.id
      used.add(id)
      const result = unclaimed.get(part.id)?.shift()
      if (result === undefined) open.set(part.id, part)
      const placeholder = { id, name: part.name, result: NO_RESULT, isFailure: true, providerExecuted: false }
      results.push(result === undefined ? Prompt.toolResultPart(placeholder) : { ...result, id })
      return id === part.id ? part : { ...part, id }
    })
    paired.push(answered, Prompt.toolMessage({ content: results }))
  }
  // A result that comes turns after its call, as after a late approval, is shown with the call repeated.
  for (const [id, [result]] of unclaimed) {
    const call = used.has(id) ? undefined : open.get(id)
    if (call === undefined || call.providerExecuted || result === undefined) continue
    const again = { id: `${id}_${start}`, options: {} }
    paired.push(
      Prompt.assistantMessage({ content: [{ ...call, ...again }] }),
      Prompt.toolMessage({ content: [{ ...result, ...again }] })
    )
  }
  const rest = messages.filter(({ role }) => role !== "assistant")
  return [...paired, ...rest.map((each) => mapParts(each, (part) => (part.type === "tool-result" ? undefined : part)))]
}

/** OpenRouter's layer replays signed reasoning from these options, and not from a reasoning part. */
const unsigned = <A extends { readonly options: Prompt.ProviderOptions }>(holder: A): A => {
  const { openrouter } = holder.options
  return Predicate.hasProperty(openrouter, "reasoningDetails")
    ? { ...holder, options: { ...holder.options, openrouter: Struct.omit(openrouter, ["reasoningDetails"]) } }
    : holder
}

export const repair = (step: Messages, start: number, rules: Rules): Messages => {
  const cleaned = withoutDanglingReasoning(
    step
      .map((message) => (rules.dropReasoning ? unsigned(mapParts(message, unsigned)) : message))
      .map((message) =>
        message.role === "system" ? mended(message, "content") : mapParts(message, (part) => clean(part, rules))
      )
      .filter((message) => !isEmpty(message))
  )
  return isPaired(cleaned) ? cleaned : pair(cleaned, start, rules.open).filter((message) => !isEmpty(message))
}
