/** Request bodies of OpenAI's `/v1/responses`. */
import * as Content from "@pleat/core/Content"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Sdk from "openai/resources/responses/responses"
import { encodeInput } from "../internal/openai/input.ts"
import * as Items from "../internal/openai/items.ts"
import { lenient, optionsFor, stringOr, Transcript } from "../internal/parts.ts"
import { decodeTools, Definitions, encodeTools } from "../internal/tools.ts"
import type { Codec, Request } from "./Codec.ts"

export const format: Codec["format"] = Items.format

const InputItem = Schema.Union([Items.Output, ...Items.Item.members])

const Body = Schema.Struct({
  model: Schema.optional(Schema.String),
  instructions: lenient(Schema.String),
  tools: Definitions,
  input: stringOr(InputItem)
})

/** A run of the model's items is one assistant message, and a run of outputs is one tool message. */
const addItem = (transcript: Transcript, item: typeof InputItem.Type) => {
  if ("output" in item) {
    const { call_id, output } = item
    return transcript.result(call_id, typeof output === "string" ? output : output.map((p) => Items.decodeContent(p)))
  }
  const parts = Items.decodeItem(item)
  const role = "role" in item ? item.role : item.type === "other" ? Items.authorOf(item.item) : "assistant"
  if (role === "system" || role === "developer") {
    const options = optionsFor("openai", { type: role === "developer" ? role : undefined })
    for (const part of parts) transcript.system(Content.textOf(part), options)
    return
  }
  transcript.add(role, parts)
  if (role === "user") transcript.close()
}

const toRequest = ({ input, instructions, model, tools }: typeof Body.Type): Request => {
  const transcript = new Transcript()
  if (instructions != null) transcript.system(instructions, optionsFor("openai", { type: "instructions" }))
  if (typeof input === "string") addItem(transcript, { role: "user", content: input })
  else for (const item of input) addItem(transcript, item)
  return { model, prompt: transcript.prompt, tools: decodeTools(tools, format) }
}

export const decodeRequest: Codec["decodeRequest"] = (body) =>
  Effect.map(Schema.decodeUnknownEffect(Body)(body), toRequest)

export const encodeRequest: Codec["encodeRequest"] = ({ model, prompt: { content: messages }, tools }) => {
  const [first] = messages
  const instructions = first?.role === "system" && Items.openai(first).type === "instructions" ? first : undefined
  return {
    model,
    tools: encodeTools(tools, format, (tool): Sdk.FunctionTool => ({ type: "function", ...tool })),
    instructions: instructions?.content,
    input: encodeInput(instructions === undefined ? messages : messages.slice(1))
  }
}
