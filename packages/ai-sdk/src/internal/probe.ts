/**
 * Finds the request that `generateText` would make, without making it. A compaction is valid only for the very history
 * that it saw, and only the AI SDK knows what it turns messages into.
 */
import type { generateText, ModelMessage } from "ai"
import * as Record from "effect/Record"
import * as Struct from "effect/Struct"
import { UsageError } from "../UsageError.ts"
import { completed, withoutFiller } from "./filler.ts"
import type * as Sdk from "./sdk.ts"

/** Callbacks are not among them, since nothing happens that they should hear of. */
const SHAPING = [
  "instructions",
  "system",
  "allowSystemInMessages",
  "activeTools",
  "toolOrder",
  "toolChoice",
  "maxOutputTokens",
  "temperature",
  "reasoning",
  "headers",
  "providerOptions",
  "toolsContext",
  "experimental_download",
  "abortSignal"
] as const

/** What you would give `generateText` for the conversation as it stands. */
export interface Conversation extends Pick<Parameters<typeof generateText>[0], (typeof SHAPING)[number] | "tools"> {
  /** As `wrapLanguageModel` returned it. */
  readonly model: Sdk.Model
  readonly messages: Array<ModelMessage>
}

/** The reason of a signal that is already aborted, so that a model without the middleware sends nothing either. */
export class Probe extends Error {
  readonly seenBy = new Map<object, Sdk.Call>()
}

/** `ai` is an optional peer, and nothing else here runs its code. Bundlers take a guarded import to be optional. */
const load = async () => {
  try {
    const { generateText, wrapLanguageModel } = await import("ai")
    return { generateText, wrapLanguageModel }
  } catch (cause) {
    throw new Error('Pleat could not load the "ai" package, which reads the messages. Install it beside pleat.', {
      cause
    })
  }
}

/** The call as it reaches `middleware`. */
export const callOf = async (conversation: Conversation, middleware: object): Promise<Sdk.Call> => {
  if (!Array.isArray(conversation.messages)) throw new UsageError({ reason: "no-messages" })
  const ai = await load()
  const probe = new Probe()
  let made = false
  const transformParams = async ({ params }: { params: Sdk.Params }) => {
    made = true
    return { ...params, prompt: withoutFiller(params.prompt), abortSignal: AbortSignal.abort(probe) }
  }
  await ai
    .generateText({
      ...Struct.pick(conversation, SHAPING),
      model: ai.wrapLanguageModel({ model: conversation.model, middleware: { transformParams } }),
      messages: completed(conversation.messages),
      // The AI SDK runs approved tools before it calls the model.
      tools: Record.map(conversation.tools ?? {}, (tool) => ({ ...tool, execute: undefined }) as typeof tool),
      maxRetries: 0,
      telemetry: { isEnabled: false }
    })
    .catch((error) => {
      if (!made) throw error
    })
  const call = probe.seenBy.get(middleware)
  if (call === undefined) throw new UsageError({ reason: "not-wrapped" })
  return call
}

/**
 * Where each message is in the prompt. The AI SDK puts the instructions first, and joins or drops tool messages, so
 * they are matched from the end.
 */
export const positionsOf = (messages: ReadonlyArray<ModelMessage>, { params }: Sdk.Call): Array<number | undefined> => {
  const others = params.prompt.flatMap(({ role }, position) => (role === "tool" ? [] : position))
  let next = others.length - messages.filter(({ role }) => role !== "tool").length
  return messages.map(({ role }) => {
    const position = role === "tool" ? (others[next - 1] ?? -1) + 1 : others[next++]
    return position !== undefined && params.prompt[position]?.role === role ? position : undefined
  })
}
