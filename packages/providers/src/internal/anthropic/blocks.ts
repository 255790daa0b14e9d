/** The content blocks of Anthropic Messages, to and from `Prompt` parts. Requests and replies share them. */
import type * as Sdk from "@anthropic-ai/sdk/resources/beta/messages/messages"
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Base64 from "effect/encoding/Base64"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Files from "../files.ts"
import { type Carried, carried, lenient, opaqueItem, optionsFor, optionsOf, other, stringOr } from "../parts.ts"
import type { Definition } from "../tools.ts"

export const format = "anthropic-messages"

const CacheControl = Schema.Struct({
  type: Schema.Literal("ephemeral"),
  ttl: Schema.optionalKey(Schema.Literals(["5m", "1h"]))
})
export type CacheControl = typeof CacheControl.Type

/** A block on its way out. What else it holds depends on its type. */
export interface Block {
  readonly type: string
  readonly cache_control?: CacheControl | null | undefined
  readonly [field: string]: unknown
}

export interface Message {
  readonly role: Sdk.BetaMessageParam["role"]
  readonly content: ReadonlyArray<Block>
}

const Seal = Schema.Struct({ signature: Schema.optional(Schema.String), redactedData: Schema.optional(Schema.String) })

const anthropic = optionsOf("anthropic", {
  ...Seal.fields,
  /** Where `@effect/ai-anthropic` keeps the same two fields. */
  info: Seal,
  cacheControl: CacheControl,
  citations: Schema.Json
})

const block = <const Type extends string, const Fields extends Schema.Struct.Fields>(type: Type, fields: Fields) =>
  Schema.Struct({ type: Schema.Literal(type), cache_control: lenient(CacheControl), ...fields })

const Source = Schema.Union([
  Schema.Struct({ type: Schema.Literals(["base64", "text"]), media_type: Schema.String, data: Schema.String }),
  Schema.Struct({ type: Schema.Literal("url"), url: Files.FileUrl })
])

export const Text = block("text", { text: Schema.String, citations: lenient(Schema.Json) })
const Image = block("image", { source: Source })
const Document = block("document", { source: Source, title: lenient(Schema.String), citations: lenient(Schema.Json) })
const Other = other("text", "thinking", "redacted_thinking", "tool_use", "tool_result")
const Plain = Schema.Union([Text, Image, Document, Other])

export const UserBlock = Schema.Union([
  block("tool_result", {
    tool_use_id: Schema.String,
    content: lenient(stringOr(Plain)),
    is_error: lenient(Schema.Boolean)
  }),
  ...Plain.members
])

export const AssistantBlock = Schema.Union([
  Text,
  block("thinking", { thinking: Schema.String, signature: lenient(Schema.String) }),
  block("redacted_thinking", { data: Schema.String }),
  block("tool_use", { id: Schema.String, name: Schema.String, input: Schema.Json }),
  Other
])

export const cacheOptions = (marked: { readonly cache_control?: CacheControl | null | undefined }) =>
  optionsFor("anthropic", { cacheControl: marked.cache_control })

export const decodePlain = (wire: typeof Plain.Type): Prompt.TextPart | Prompt.FilePart => {
  if (wire.type === "other") return decodeOther(wire.item)
  const citations = wire.type === "image" ? undefined : wire.citations
  const options = optionsFor("anthropic", { cacheControl: wire.cache_control, citations })
  if (wire.type === "text") return Prompt.textPart({ text: wire.text, options })
  const { source } = wire
  const fileName = wire.type === "document" && wire.title != null ? { fileName: wire.title } : {}
  if (source.type === "url") {
    const mediaType = wire.type === "image" ? "image/*" : "application/pdf"
    return Files.fromUrl(source.url, { mediaType, options, ...fileName })
  }
  const data = source.type === "text" ? Base64.encode(source.data) : source.data
  return Prompt.filePart({ mediaType: source.media_type, data, options, ...fileName })
}

/** A compaction block without content is a failed one: it stands for nothing, so nothing may be trimmed on it. */
const decodeOther = ({ cache_control, ...item }: Schema.JsonObject): Prompt.TextPart => {
  const summary = item.type === "compaction" && typeof item.content === "string" ? item.content : ""
  const options = Opaque.options({ format, kind: summary === "" ? "other" : "compaction", item })
  return Prompt.textPart({
    text: summary,
    options: { ...options, ...optionsFor("anthropic", { cacheControl: cache_control }) }
  })
}

export const decodeAssistant = (wire: typeof AssistantBlock.Type) => {
  switch (wire.type) {
    case "thinking": {
      const options = optionsFor("anthropic", { signature: wire.signature ?? "" })
      return Prompt.reasoningPart({ text: wire.thinking, options })
    }
    case "redacted_thinking":
      return Prompt.reasoningPart({ text: "", options: optionsFor("anthropic", { redactedData: wire.data }) })
    case "tool_use": {
      const { id, name, input: params } = wire
      return Prompt.toolCallPart({ id, name, params, providerExecuted: false, options: cacheOptions(wire) })
    }
    default:
      return decodePlain(wire)
  }
}

const encodeFile = (file: Prompt.FilePart): Sdk.BetaImageBlockParam | Sdk.BetaRequestDocumentBlock => {
  const from = Files.sourceOf(file)
  // The media type is passed on as it is: the provider says which it takes.
  const source =
    "url" in from
      ? ({ type: "url", url: from.url } as const)
      : ({ type: "base64", media_type: from.mediaType as never, data: from.base64 } as const)
  if (Files.isImage(file)) return { type: "image", source }
  const text = "base64" in from && from.mediaType.startsWith("text/") ? Base64.decodeString(from.base64) : undefined
  return {
    type: "document",
    source: text && Result.isSuccess(text) ? { type: "text", media_type: "text/plain", data: text.success } : source,
    ...(file.fileName === undefined ? {} : { title: file.fileName })
  }
}

const encodeBare = (part: Carried): Block | undefined => {
  switch (part.type) {
    case "text":
      return opaqueItem<Block>(part, format) ?? ({ type: "text", text: part.text } satisfies Sdk.BetaTextBlockParam)
    case "file":
      return { ...encodeFile(part) }
    case "reasoning": {
      const { redactedData: data, signature } = anthropic(part).info ?? anthropic(part)
      if (data !== undefined) return { type: "redacted_thinking", data } satisfies Sdk.BetaRedactedThinkingBlockParam
      if (signature === undefined) return undefined
      return { type: "thinking", thinking: part.text, signature } satisfies Sdk.BetaThinkingBlockParam
    }
    case "tool-call":
      return { type: "tool_use", id: part.id, name: part.name, input: part.params } satisfies Sdk.BetaToolUseBlockParam
    case "tool-result":
      return {
        type: "tool_result",
        tool_use_id: part.id,
        content: part.modelOutput?.flatMap(encodeBlock) ?? Content.textOf(part),
        ...(part.isFailure ? { is_error: true } : {})
      } satisfies Record<"content", unknown> & Omit<Sdk.BetaToolResultBlockParam, "content">
  }
}

/** Reasoning that Anthropic did not write has no block. */
const encodeBlock = (part: Carried): ReadonlyArray<Block> => {
  const bare = encodeBare(part)
  if (bare === undefined) return []
  const { cacheControl, citations } = anthropic(part)
  return [{ ...bare, ...(citations && { citations }), ...(cacheControl && { cache_control: cacheControl }) }]
}

/** A cache mark on a message is a mark on its last block. */
const blocksOf = (message: Prompt.Message): ReadonlyArray<Block> => {
  const blocks = carried(message, format).flatMap(encodeBlock)
  const last = blocks.at(-1)
  const { cacheControl } = anthropic(message)
  return last && cacheControl ? blocks.with(-1, { cache_control: cacheControl, ...last }) : blocks
}

/** One wire message for each of the prompt's that has something to carry, or was empty to begin with. */
export const encodePrompt = (prompt: ReadonlyArray<Prompt.Message>) => {
  const system: Array<Block> = []
  const messages: Array<Message> = []
  for (const message of prompt) {
    const content = blocksOf(message)
    if (message.role === "system" && messages.length === 0) system.push(...content)
    else if (content.length > 0 || message.content.length === 0) {
      messages.push({ role: message.role === "tool" ? "user" : message.role, content })
    }
  }
  return { system, messages }
}

export const encodeTool = ({ parameters, strict, ...named }: Definition): Sdk.BetaTool => ({
  ...named,
  input_schema: { ...parameters, type: "object" },
  ...(strict && { strict })
})
