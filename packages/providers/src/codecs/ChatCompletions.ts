/** Request bodies of `/v1/chat/completions`, with the reasoning fields that compatible servers add. */
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Sdk from "openai/resources/chat/completions/completions"
import * as Files from "../internal/files.ts"
import { argumentsOf, decodeCall } from "../internal/openai/calls.ts"
import * as Parts from "../internal/parts.ts"
import { decodeTools, Definitions, encodeTools } from "../internal/tools.ts"
import type { Codec, Request } from "./Codec.ts"

export const format: Codec["format"] = "chat-completions"

const { lenient, optionsFor } = Parts

const openai = Parts.optionsOf("openai", {
  imageDetail: Schema.Literals(["auto", "low", "high"]),
  type: Schema.Literal("developer")
})
/** The field of an assistant message that held the part, where that is not `content`. */
const compat = Parts.optionsOf("openai-compat", {
  field: Schema.Literals(["refusal", "reasoning", "reasoning_content"])
})
const openrouter = Parts.optionsOf("openrouter", { reasoningDetails: Schema.Array(Schema.Json) })

const ContentPart = Schema.Union([
  Schema.Struct({ type: Schema.Literal("text"), text: Schema.String }),
  Schema.Struct({
    type: Schema.Literal("image_url"),
    image_url: Schema.Struct({ url: Files.FileUrl, detail: lenient(Schema.String) })
  }),
  Schema.Struct({
    type: Schema.Literal("file"),
    file: Schema.Struct({ file_data: Files.FileUrl, filename: lenient(Schema.String) })
  }),
  // Refusing Anthropic's tool blocks keeps a body of that format from passing for this one.
  Parts.other("text", "tool_use", "tool_result")
])
const content = lenient(Parts.stringOr(ContentPart))

const Assistant = Schema.Struct({
  role: Schema.Literal("assistant"),
  content,
  refusal: lenient(Schema.String),
  reasoning: lenient(Schema.String),
  reasoning_content: lenient(Schema.String),
  reasoning_details: lenient(Schema.Array(Schema.Json)),
  tool_calls: lenient(
    Schema.Array(
      Schema.Struct({ id: Schema.String, function: Schema.Struct({ name: Schema.String, arguments: Schema.String }) })
    )
  )
})

const Body = Schema.Struct({
  model: Schema.optional(Schema.String),
  tools: Definitions,
  messages: Schema.Array(
    Schema.Union([
      Schema.Struct({ role: Schema.Literals(["system", "developer", "user"]), content }),
      Schema.Struct({ role: Schema.Literal("tool"), tool_call_id: Schema.String, content }),
      Assistant
    ])
  )
})

const decodePart = (wire: typeof ContentPart.Type): Prompt.TextPart | Prompt.FilePart => {
  switch (wire.type) {
    case "text":
      return Prompt.textPart({ text: wire.text })
    case "image_url": {
      const { detail: imageDetail, url } = wire.image_url
      return Files.fromUrl(url, { mediaType: "image/*", options: optionsFor("openai", { imageDetail }) })
    }
    case "file":
      return Files.fromUrl(wire.file.file_data, { mediaType: "application/pdf", fileName: wire.file.filename })
    case "other":
      return Opaque.part({ format, kind: "other", item: wire.item })
  }
}

const decodeAssistant = (message: typeof Assistant.Type): ReadonlyArray<Prompt.Part> => {
  const { reasoning_details: reasoningDetails, refusal } = message
  const field = (["reasoning_content", "reasoning"] as const).find((name) => message[name] != null)
  const reasoning = Prompt.reasoningPart({
    text: (field && message[field]) ?? "",
    options: { ...optionsFor("openai-compat", { field }), ...optionsFor("openrouter", { reasoningDetails }) }
  })
  return [
    ...(field || reasoningDetails ? [reasoning] : []),
    ...Parts.partsFrom(message.content ?? [], decodePart),
    ...(refusal ? [Prompt.textPart({ text: refusal, options: { "openai-compat": { field: "refusal" } } })] : []),
    ...(message.tool_calls ?? []).map((call) => decodeCall({ id: call.id, ...call.function }))
  ]
}

const toRequest = (body: typeof Body.Type): Request => {
  const transcript = new Parts.Transcript()
  for (const message of body.messages) {
    if (message.role === "tool") {
      const output = message.content ?? ""
      transcript.result(message.tool_call_id, typeof output === "string" ? output : output.map(decodePart))
      continue
    }
    if (message.role === "assistant") transcript.add("assistant", decodeAssistant(message))
    else if (message.role === "user") transcript.add("user", Parts.partsFrom(message.content ?? [], decodePart))
    else {
      const options = optionsFor("openai", { type: message.role === "developer" ? message.role : undefined })
      for (const part of Parts.partsFrom(message.content ?? [], decodePart)) {
        transcript.system(Content.textOf(part), options)
      }
    }
    transcript.close()
  }
  return { model: body.model, prompt: transcript.prompt, tools: decodeTools(body.tools, format) }
}

export const decodeRequest: Codec["decodeRequest"] = (body) =>
  Effect.map(Schema.decodeUnknownEffect(Body)(body), toRequest)

const encodePart = (part: Prompt.TextPart | Prompt.FilePart): Sdk.ChatCompletionContentPart => {
  if (part.type === "text") return Parts.opaqueItem(part, format) ?? { type: "text", text: part.text }
  const url = Files.toUrl(Files.sourceOf(part))
  const { imageDetail: detail } = openai(part)
  return Files.isImage(part)
    ? { type: "image_url", image_url: { url, ...(detail && { detail }) } }
    : { type: "file", file: { filename: part.fileName ?? "document.pdf", file_data: url } }
}

/** Some servers take only a string, so one is used wherever it can be. */
const encodeContent = (parts: ReadonlyArray<Parts.Carried>) => {
  const list = parts.flatMap((part) => (part.type === "text" || part.type === "file" ? [encodePart(part)] : []))
  return list.length === 1 && list[0]?.type === "text" ? list[0].text : list
}

const encodeCall = (call: Prompt.ToolCallPart): Sdk.ChatCompletionMessageFunctionToolCall => ({
  id: call.id,
  type: "function",
  function: { name: call.name, arguments: argumentsOf(call) }
})

const encodeAssistant = (parts: ReadonlyArray<Parts.Carried>) => {
  const said = encodeContent(parts.filter((part) => compat(part).field === undefined))
  const calls = parts.filter((part) => part.type === "tool-call").map(encodeCall)
  const fields: Record<string, unknown> = {}
  for (const part of parts) {
    const { field } = compat(part)
    const { reasoningDetails } = openrouter(part)
    if (field !== undefined) fields[field] = `${fields[field] ?? ""}${Content.textOf(part)}`
    if (reasoningDetails !== undefined) fields.reasoning_details = reasoningDetails
  }
  return {
    role: "assistant",
    content: typeof said === "string" || said.length > 0 ? said : null,
    ...fields,
    ...(calls.length > 0 && { tool_calls: calls })
  }
}

const encodeMessage = (message: Prompt.Message): ReadonlyArray<object> => {
  if (message.role === "system") {
    return [{ role: openai(message).type === "developer" ? "developer" : "system", content: message.content }]
  }
  const parts = Parts.carried(message, format)
  if (parts.length === 0 && message.content.length > 0) return []
  if (message.role === "user") return [{ role: "user", content: encodeContent(parts) }]
  if (message.role === "assistant") return [encodeAssistant(parts)]
  return parts
    .filter((part) => part.type === "tool-result")
    .map((part) => ({
      role: "tool",
      tool_call_id: part.id,
      content: part.modelOutput?.map(encodePart) ?? Content.textOf(part)
    }))
}

export const encodeRequest: Codec["encodeRequest"] = ({ model, prompt, tools }) => ({
  model,
  tools: encodeTools(tools, format, ({ strict, ...tool }): Sdk.ChatCompletionFunctionTool => ({
    type: "function",
    function: { ...tool, ...(strict && { strict }) }
  })),
  messages: prompt.content.flatMap(encodeMessage)
})
