/** The items of OpenAI Responses, read into `Prompt` parts. Requests and replies share them. */
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Schema from "effect/Schema"
import * as Files from "../files.ts"
import { lenient, optionsFor, optionsOf, other, stringOr } from "../parts.ts"
import { decodeCall } from "./calls.ts"

export const format = "openai-responses"

/** Between the sections of a reasoning item, which is one part. */
export const SECTION_BREAK = "\n\n"

const Phase = Schema.Literals(["commentary", "final_answer"])
const Sections = Schema.Array(Schema.Struct({ text: Schema.String }))

export const openai = optionsOf("openai", {
  itemId: Schema.String,
  /** The id of the item that came just before, in the reply. */
  follows: Schema.String,
  encryptedContent: Schema.String,
  phase: Phase,
  imageDetail: Schema.Literals(["auto", "low", "high", "original"]),
  /** What the part was on the wire, where that is not the usual. */
  type: Schema.Literals(["instructions", "developer", "refusal", "custom", "content", "reasoning_text"]),
  /** The length of each section in a reasoning part's text. */
  sections: Schema.Array(Schema.Number),
  /** The summary of reasoning whose text is given in full. */
  summary: Schema.Array(Schema.String)
})

const ContentPart = Schema.Union([
  Schema.Struct({ type: Schema.Literals(["input_text", "output_text"]), text: Schema.String }),
  Schema.Struct({ type: Schema.Literal("refusal"), refusal: Schema.String }),
  Schema.Struct({ type: Schema.Literal("input_image"), image_url: Files.FileUrl, detail: lenient(Schema.String) }),
  Schema.Struct({ type: Schema.Literal("input_file"), file_data: Files.FileUrl, filename: lenient(Schema.String) }),
  Schema.Struct({ type: Schema.Literal("input_file"), file_url: Files.FileUrl, filename: lenient(Schema.String) }),
  other("input_text", "output_text", "refusal")
])

const id = lenient(Schema.String)
const call = { id, call_id: Schema.String, name: Schema.String }

const Message = Schema.Struct({
  type: Schema.optional(Schema.Literal("message")),
  id,
  role: Schema.Literals(["user", "assistant", "system", "developer"]),
  content: stringOr(ContentPart),
  phase: lenient(Schema.String)
})

const Reasoning = Schema.Struct({
  type: Schema.Literal("reasoning"),
  id,
  summary: lenient(Sections),
  content: lenient(Sections),
  encrypted_content: lenient(Schema.String)
})

export const Output = Schema.Struct({
  type: Schema.Literals(["function_call_output", "custom_tool_call_output"]),
  call_id: Schema.String,
  output: stringOr(ContentPart)
})

/** Every item but the output of a call. */
export const Item = Schema.Union([
  Message,
  Reasoning,
  Schema.Struct({
    type: Schema.Literal("function_call"),
    ...call,
    arguments: Schema.String,
    status: lenient(Schema.String)
  }),
  Schema.Struct({ type: Schema.Literal("custom_tool_call"), ...call, input: Schema.String }),
  other("message", "reasoning", "function_call", "custom_tool_call", ...Output.fields.type.literals)
])

export const decodeContent = (
  wire: typeof ContentPart.Type,
  message: Readonly<Record<string, Schema.Json | undefined>> = {}
): Prompt.TextPart | Prompt.FilePart => {
  const options = (fields?: typeof message) => optionsFor("openai", { ...message, ...fields })
  switch (wire.type) {
    case "input_text":
    case "output_text":
      return Prompt.textPart({ text: wire.text, options: options() })
    case "refusal":
      return Prompt.textPart({ text: wire.refusal, options: options({ type: "refusal" }) })
    case "input_image":
      return Files.fromUrl(wire.image_url, { mediaType: "image/*", options: options({ imageDetail: wire.detail }) })
    case "input_file": {
      const url = "file_url" in wire ? wire.file_url : wire.file_data
      return Files.fromUrl(url, { mediaType: "application/pdf", fileName: wire.filename })
    }
    case "other": {
      const opaque = Opaque.options({ format, kind: "other", item: wire.item })
      return Prompt.textPart({ text: "", options: { ...opaque, ...options({ type: "content" }) } })
    }
  }
}

const decodeReasoning = (item: typeof Reasoning.Type): Prompt.ReasoningPart => {
  const summary = item.summary?.map(({ text }) => text) ?? []
  const full = item.content?.length ? item.content.map(({ text }) => text) : undefined
  const sections = full ?? summary
  return Prompt.reasoningPart({
    text: sections.join(SECTION_BREAK),
    options: optionsFor("openai", {
      itemId: item.id,
      encryptedContent: item.encrypted_content,
      sections: sections.map((text) => text.length),
      ...(full && { type: "reasoning_text", summary })
    })
  })
}

export const opaque = (item: Schema.JsonObject): Opaque.Opaque => ({
  format,
  kind: item.type === "compaction" && item.encrypted_content ? "compaction" : "other",
  item
})

export const decodeItem = (item: typeof Item.Type) => {
  switch (item.type) {
    case undefined:
    case "message": {
      const options = item.role === "assistant" ? { itemId: item.id, phase: item.phase } : {}
      return typeof item.content === "string"
        ? [decodeContent({ type: "input_text", text: item.content }, options)]
        : item.content.map((part) => decodeContent(part, options))
    }
    case "reasoning":
      return [decodeReasoning(item)]
    case "function_call":
      return [decodeCall({ ...item, id: item.call_id }, { itemId: item.id })]
    case "custom_tool_call": {
      const { call_id, input: params, name } = item
      const options = optionsFor("openai", { itemId: item.id, type: "custom" })
      return [Prompt.toolCallPart({ id: call_id, name, params, providerExecuted: false, options })]
    }
    case "other":
      return [Opaque.part(opaque(item.item))]
  }
}

/** Who wrote an item that has no part of its own. */
export const authorOf = ({ role, type }: Schema.JsonObject): "user" | "assistant" =>
  (role === undefined ? /_(output|response)$/.test(String(type)) : role !== "assistant") ? "user" : "assistant"
