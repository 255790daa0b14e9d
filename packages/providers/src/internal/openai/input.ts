/** Writes `Prompt` messages as the `input` items of OpenAI Responses. */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import type * as Sdk from "openai/resources/responses/responses"
import * as Files from "../files.ts"
import { type Carried, carried, opaqueItem } from "../parts.ts"
import { argumentsOf } from "./calls.ts"
import { format, openai, SECTION_BREAK } from "./items.ts"

type Item = Sdk.ResponseInputItem
type Plain = Prompt.TextPart | Prompt.FilePart

const idOf = (part: Prompt.Part) => {
  const { itemId } = openai(part)
  return itemId === undefined ? {} : { id: itemId }
}

const inputContent = (part: Plain): Sdk.ResponseInputText | Sdk.ResponseInputImage | Sdk.ResponseInputFile => {
  if (part.type === "text") return opaqueItem(part, format) ?? { type: "input_text", text: part.text }
  const source = Files.sourceOf(part)
  const url = Files.toUrl(source)
  if (Files.isImage(part)) return { type: "input_image", image_url: url, detail: openai(part).imageDetail ?? "auto" }
  if ("url" in source) return { type: "input_file", file_url: url }
  return { type: "input_file", filename: part.fileName ?? "document.pdf", file_data: url }
}

const outputContent = (part: Prompt.TextPart): Sdk.ResponseOutputText | Sdk.ResponseOutputRefusal =>
  opaqueItem(part, format) ??
  (openai(part).type === "refusal"
    ? { type: "refusal", refusal: part.text }
    : { type: "output_text", text: part.text, annotations: [] })

/** Text that was edited since it was read no longer fits the lengths, and is one section. */
const sectionsOf = (text: string, lengths: ReadonlyArray<number>): ReadonlyArray<string> => {
  let end = -SECTION_BREAK.length
  const sections = lengths.map((length) => text.slice((end += SECTION_BREAK.length), (end += length)))
  return sections.join(SECTION_BREAK) === text ? sections : [text]
}

/** Reasoning that OpenAI did not write has no item. */
const reasoningItem = (part: Prompt.ReasoningPart): Item | undefined => {
  if (part.options.openai == null) return undefined
  const { encryptedContent, sections = [], summary = [], type } = openai(part)
  const texts = sectionsOf(part.text, sections)
  const full = type === "reasoning_text"
  const item: Omit<Sdk.ResponseReasoningItem, "id"> = {
    type: "reasoning",
    ...idOf(part),
    summary: (full ? summary : texts).map((text) => ({ type: "summary_text", text })),
    ...(full && { content: texts.map((text) => ({ type: "reasoning_text", text })) }),
    ...(encryptedContent !== undefined && { encrypted_content: encryptedContent })
  }
  // A recording may lack the id that the type asks for.
  return item as Item
}

const assistantText = (part: Prompt.TextPart, last: Item | undefined): Item | undefined => {
  const { itemId, phase, type } = openai(part)
  const common = { type: "message", role: "assistant", ...(phase && { phase }) } as const
  if (itemId === undefined && type !== "content") return { ...common, content: part.text }
  if (itemId !== undefined && last?.type === "message" && "id" in last && last.id === itemId && isOutput(last)) {
    return void last.content.push(outputContent(part))
  }
  // A recording may lack the id that the type asks for.
  return { ...common, ...idOf(part), status: "completed", content: [outputContent(part)] } as Item
}

const isOutput = (item: Item): item is Sdk.ResponseOutputMessage => "role" in item && item.role === "assistant"

export const encodeInput = (messages: ReadonlyArray<Prompt.Message>): Array<Item> => {
  const items: Array<Item> = []
  const customCalls = new Set<string>()

  const itemOf = (part: Exclude<Carried, Prompt.FilePart>, last: Item | undefined): Item | undefined => {
    switch (part.type) {
      case "text":
        return assistantText(part, last)
      case "reasoning":
        return reasoningItem(part)
      case "tool-call": {
        const call = { ...idOf(part), call_id: part.id, name: part.name }
        if (openai(part).type !== "custom") {
          customCalls.delete(part.id)
          return { type: "function_call", ...call, arguments: argumentsOf(part) }
        }
        customCalls.add(part.id)
        return { type: "custom_tool_call", ...call, input: Content.textOf(part) }
      }
      case "tool-result": {
        const result = { call_id: part.id, output: part.modelOutput?.map(inputContent) ?? Content.textOf(part) }
        return customCalls.has(part.id)
          ? { type: "custom_tool_call_output", ...result }
          : { type: "function_call_output", ...result }
      }
    }
  }

  for (const message of messages) {
    if (message.role === "system") {
      const role = openai(message).type === "developer" ? "developer" : "system"
      items.push({ type: "message", role, content: [{ type: "input_text", text: message.content }] })
      continue
    }
    if (message.content.length === 0 && message.role !== "tool") {
      items.push({ type: "message", role: message.role, content: [] })
    }
    const start = items.length
    let said: Sdk.ResponseInputMessageContentList | undefined
    for (const part of carried(message, format)) {
      const whole = openai(part).type === "content" ? undefined : opaqueItem<Item>(part, format)
      if (whole === undefined && (part.type === "file" || (part.type === "text" && message.role === "user"))) {
        if (said === undefined) items.push({ type: "message", role: "user", content: (said = []) })
        said.push(inputContent(part))
        continue
      }
      said = undefined
      const item =
        whole ?? (part.type === "file" ? undefined : itemOf(part, items.length > start ? items.at(-1) : undefined))
      if (item !== undefined) items.push(item)
    }
  }
  return items
}
