/** The formats that hold a whole request in one JSON object, and how to tell them apart. */
import * as AnthropicMessages from "@pleat/providers/codecs/AnthropicMessages"
import * as ChatCompletions from "@pleat/providers/codecs/ChatCompletions"
import type { Codec } from "@pleat/providers/codecs/Codec"
import * as OpenAiResponses from "@pleat/providers/codecs/OpenAiResponses"
import * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

export interface BodyFormat extends Pick<Codec, "decodeRequest" | "encodeRequest"> {
  readonly name: string
}

export const anthropic: BodyFormat = { ...AnthropicMessages, name: "Anthropic Messages request" }
export const responses: BodyFormat = { ...OpenAiResponses, name: "OpenAI Responses request" }
const chatCompletions: BodyFormat = { ...ChatCompletions, name: "Chat Completions request" }

/** An export holds no tool definitions. A call that awaits its approval needs one, so each gets a bare one. */
const approvedTools = ({ content }: Prompt.Prompt): ReadonlyArray<Tool.Any> => {
  const parts = content.flatMap((message) => (message.role === "assistant" ? message.content : []))
  const asked = new Set(parts.flatMap((part) => (part.type === "tool-approval-request" ? part.toolCallId : [])))
  const names = new Set(parts.flatMap((part) => (part.type === "tool-call" && asked.has(part.id) ? part.name : [])))
  return [...names].map((name) => Tool.dynamic(name, { parameters: { type: "object" } }))
}

const ChatJson = Schema.toCodecJson(Prompt.Prompt)

const exportedChat: BodyFormat = {
  name: "exported Chat",
  decodeRequest: (body) =>
    Effect.map(Schema.decodeUnknownEffect(ChatJson)(body), (prompt) => ({ prompt, tools: approvedTools(prompt) })),
  encodeRequest: ({ prompt }) => ({ ...Schema.encodeSync(Prompt.Prompt)(prompt) })
}

const objectsIn = (value: unknown) => (Array.isArray(value) ? value.filter(Predicate.isObject) : [])

const ANTHROPIC_BLOCKS = new Set<unknown>([
  "tool_use",
  "tool_result",
  "thinking",
  "redacted_thinking",
  "image",
  "document"
])

/** A conversation of plain text is valid in both formats. Then only the model's name can tell. */
const isAnthropic = (body: { readonly [key: string]: unknown }): boolean => {
  const messages = objectsIn(body.messages)
  if (messages.some((message) => message.role === "tool" || "tool_calls" in message)) return false
  return (
    "system" in body ||
    objectsIn(body.tools).some((tool) => "input_schema" in tool) ||
    messages.some(({ content }) => objectsIn(content).some(({ type }) => ANTHROPIC_BLOCKS.has(type))) ||
    (String(body.model).startsWith("claude") && messages[0]?.role !== "system")
  )
}

export const detect = (body: unknown): BodyFormat | undefined => {
  if (!Predicate.isObject(body)) return undefined
  if ("messages" in body) return isAnthropic(body) ? anthropic : chatCompletions
  if ("input" in body) return responses
  return Array.isArray(body.content) && !("role" in body) ? exportedChat : undefined
}
