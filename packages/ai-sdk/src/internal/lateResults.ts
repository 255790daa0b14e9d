/**
 * An asynchronous tool answers one call twice: "still running" at once, and its result steps later. Middleware expects
 * each result beside its call, so the late one is lent a copy of the call, which is sent only if the first is gone.
 */
import type * as Sdk from "./sdk.ts"

type Messages = Sdk.Params["prompt"]
type ToolCall = Extract<Sdk.Part, { type: "tool-call" }>

const LENT = "_pleat_late"

/** The AI SDK writes "still running" as text, with options that each provider chooses. */
const mayBeRunning = (part: Sdk.Part) =>
  part.type === "tool-result" && part.output.type === "text" && part.providerOptions !== undefined

const isLent = (part: Sdk.Part) => "toolCallId" in part && part.toolCallId.endsWith(LENT)

const anyInToolMessages = (messages: Messages, test: (part: Sdk.Part) => boolean) =>
  messages.some((message) => message.role === "tool" && message.content.some(test))

export const lendCalls = (messages: Messages): Messages => {
  if (!anyInToolMessages(messages, mayBeRunning)) return messages
  const calls = new Map<string, ToolCall>()
  const running = new Set<string>()
  let reply: Array<Sdk.Part> = []
  return messages.map((message) => {
    if (message.role === "assistant") {
      for (const part of message.content) {
        if (part.type !== "tool-call") continue
        calls.set(part.toolCallId, part)
        // Some servers give the same id in every reply.
        running.delete(part.toolCallId)
      }
      const content = [...message.content]
      reply = content
      return { ...message, content }
    }
    if (message.role !== "tool") return message
    const content = message.content.map((part) => {
      if (part.type !== "tool-result") return part
      const call = running.delete(part.toolCallId) ? calls.get(part.toolCallId) : undefined
      if (mayBeRunning(part)) running.add(part.toolCallId)
      if (call === undefined) return part
      const toolCallId = part.toolCallId + LENT
      reply.push({ type: "tool-call", toolCallId, toolName: call.toolName, input: call.input })
      return { ...part, toolCallId }
    })
    return { ...message, content }
  })
}

export const takeBackCalls = (messages: Messages): Messages => {
  if (!anyInToolMessages(messages, isLent)) return messages
  const sent = new Set<string>()
  const takeBack = (part: Sdk.Part): Sdk.Part | [] => {
    if (part.type !== "tool-call" && part.type !== "tool-result") return part
    if (part.type === "tool-result") sent.add(part.toolCallId + LENT)
    if (!sent.has(part.toolCallId)) return part
    return part.type === "tool-call" ? [] : { ...part, toolCallId: part.toolCallId.slice(0, -LENT.length) }
  }
  // Parts keep their type, so they still suit the role.
  return messages.map((each) =>
    each.role === "system" ? each : ({ ...each, content: each.content.flatMap(takeBack) } as Sdk.Message)
  )
}
