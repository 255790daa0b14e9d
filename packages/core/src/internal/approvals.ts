/**
 * A model runs approved tool calls before each request it sends, so a retry would run them again, and their results
 * would escape the count. Settling them first, once, prevents both.
 */
import type * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type Options, unchained, untyped } from "./invoke.ts"

type Messages = ReadonlyArray<Prompt.Message>

/** Histories with no approval pending, each under its last message, so that a call reads only what is new. */
const settledHistories = new WeakMap<Prompt.Message, readonly [Messages, length: number]>()
/** How many messages a call usually adds, at most. */
const REACH = 8

/** Undefined if this history's messages have not been seen before. */
const lengthKnownSettled = (messages: Messages): number | undefined => {
  const last = messages.slice(-REACH).findLast((message) => settledHistories.has(message))
  if (last === undefined) return undefined
  const [known, length] = settledHistories.get(last)!
  settledHistories.delete(last)
  for (let at = 0; at < length; at++) if (known[at] !== messages[at]) return 0
  // The caller may have passed the same array, grown or shifted.
  return messages[length - 1] === last ? length : 0
}

const isResponse = (message: Prompt.Message) =>
  message.role === "tool" && message.content.some((part) => part.type === "tool-approval-response")

export const anyPending = (messages: Messages): boolean => {
  const settled = lengthKnownSettled(messages)
  const pending = messages.slice(settled).some(isResponse) && anyUnanswered(messages)
  // A history that is made afresh for each call is never found again, and holding it would burden the collector.
  const held = settled === undefined ? [] : messages
  if (!pending && messages.length > 0) settledHistories.set(messages.at(-1)!, [held, held.length])
  return pending
}

const anyUnanswered = (messages: Messages): boolean => {
  const callOf = new Map<string, string>()
  const waiting = new Set<string | undefined>()
  for (const message of messages) {
    if (message.role !== "assistant" && message.role !== "tool") continue
    for (const part of message.content) {
      if (part.type === "tool-approval-request") callOf.set(part.approvalId, part.toolCallId)
      if (part.type === "tool-approval-response") waiting.add(callOf.get(part.approvalId))
      if (part.type === "tool-result") waiting.delete(part.id)
    }
  }
  waiting.delete(undefined)
  return waiting.size > 0
}

const silentModel = LanguageModel.make({ generateText: () => Effect.succeed([]), streamText: () => Stream.empty })

/** Runs the approved calls by Effect's own rules, through a model that says nothing. Returns their results. */
export const settle = (options: Options): Effect.Effect<ReadonlyArray<Response.AnyPart>, AiError.AiError> =>
  silentModel.pipe(
    Effect.flatMap((model) => untyped(model).generateText(options)),
    Effect.map((response) => response.content),
    Effect.updateContext((services: Context.Context<never>) =>
      Context.omit(LanguageModel.CurrentProviderTransformer)(unchained(services))
    )
  )
