/** The compaction of pi's coding agent, over its own session log. */
import { convertToLlm, DEFAULT_COMPACTION_SETTINGS, SessionManager } from "@earendil-works/pi-coding-agent"
import type * as Prompt from "effect/ai/Prompt"
import { userText } from "../../packages/compaction/src/internal/parts.ts"
import * as Content from "../../packages/core/src/Content.ts"
// The package's entry leaves out the two functions that plan a compaction.
import * as Pi from "../node_modules/@earendil-works/pi-coding-agent/dist/core/compaction/compaction.js"
import { type Peer, type Spoken, textOf } from "./peer.ts"

type Message = Extract<Parameters<SessionManager["appendMessage"]>[0], { role: "user" | "assistant" | "toolResult" }>
type Reply = Extract<Message, { role: "assistant" }>
type Arguments = Parameters<typeof Pi.compact>

const reply = (content: Reply["content"], tokens: number): Reply => {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
  const usage = { ...none, input: tokens, totalTokens: tokens, cost: { ...none, total: 0 } }
  return { role: "assistant", content, usage, stopReason: "stop", api: "", provider: "", model: "", timestamp: 0 }
}

/** pi lists the files that its own tools touched, so other agents' calls are spelled as those are. */
const toBlocks = (part: Prompt.AssistantMessagePart): Reply["content"] => {
  if (part.type === "text") return [{ type: "text", text: part.text }]
  if (part.type === "reasoning") return [{ type: "thinking", thinking: part.text }]
  if (part.type !== "tool-call") return []
  const { file_path, ...rest } = Object(part.params)
  return [{ type: "toolCall", id: part.id, name: part.name.toLowerCase(), arguments: { path: file_path, ...rest } }]
}

const toPi = (message: Spoken, tokens: number): Message => {
  if (message.role === "assistant") return reply(message.content.flatMap(toBlocks), tokens)
  if (message.role === "user") return { role: "user", content: textOf(message), timestamp: 0 }
  const part = message.content[0]!
  const { id = "", name = "", isFailure = false } = part.type === "tool-result" ? part : {}
  const content = [{ type: "text" as const, text: Content.textOf(part) }]
  return { role: "toolResult", toolCallId: id, toolName: name, content, isError: isFailure, timestamp: 0 }
}

const plain = (messages: ReadonlyArray<{ content: string | ReadonlyArray<object> }>): string =>
  messages
    .flatMap(({ content }) => (typeof content === "string" ? content : content.map((p) => ("text" in p ? p.text : ""))))
    .join("\n")

/** Its defaults suit large windows, so neither may take more than a quarter of a small one. */
export const pi =
  (window: number, trigger?: number): Peer =>
  (summarise) => {
    const settings = {
      enabled: true,
      reserveTokens: trigger ? window - trigger : Math.min(DEFAULT_COMPACTION_SETTINGS.reserveTokens, window / 4),
      keepRecentTokens: Math.min(DEFAULT_COMPACTION_SETTINGS.keepRecentTokens, window / 4)
    }
    const session = SessionManager.inMemory()
    const originals = new Map<object, Prompt.Message>()

    // Compaction uses nothing of a model but its output limit, and nothing of a stream but its result.
    const model = { maxTokens: 8192 } as Arguments[1]
    const stream = ((_: unknown, { messages }: { messages: Parameters<typeof plain>[0] }) => ({
      result: async () => reply([{ type: "text", text: summarise(plain(messages)) }], 0)
    })) as unknown as Arguments[7]

    const compactIfDue = async () => {
      const { tokens } = Pi.estimateContextTokens(session.buildSessionContext().messages)
      const plan = Pi.shouldCompact(tokens, window, settings) && Pi.prepareCompaction(session.getBranch(), settings)
      if (!plan) return
      const done = await Pi.compact(plan, model, undefined, undefined, undefined, undefined, undefined, stream)
      session.appendCompaction(done.summary, done.firstKeptEntryId, done.tokensBefore, done.details)
    }

    return {
      append: (message, tokens) => {
        const converted = toPi(message, tokens)
        originals.set(converted, message)
        session.appendMessage(converted)
      },
      view: async () => {
        await compactIfDue()
        const { messages } = session.buildSessionContext()
        return messages.map((each) => originals.get(each) ?? userText(plain(convertToLlm([each]))))
      }
    }
  }
