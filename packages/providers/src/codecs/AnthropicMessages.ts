/** Request bodies of Anthropic's `/v1/messages`. */
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Blocks from "../internal/anthropic/blocks.ts"
import { lenient, partsFrom, stringOr, Transcript } from "../internal/parts.ts"
import { decodeTools, Definitions, encodeTools } from "../internal/tools.ts"
import type { Codec, Request } from "./Codec.ts"

export const format: Codec["format"] = Blocks.format

const System = stringOr(Blocks.Text)

const Body = Schema.Struct({
  model: Schema.optional(Schema.String),
  system: lenient(System),
  tools: Definitions,
  messages: Schema.Array(
    Schema.Union([
      Schema.Struct({ role: Schema.Literal("user"), content: stringOr(Blocks.UserBlock) }),
      Schema.Struct({ role: Schema.Literal("assistant"), content: stringOr(Blocks.AssistantBlock) }),
      Schema.Struct({ role: Schema.Literal("system"), content: System })
    ])
  )
})

const addSystem = (transcript: Transcript, content: typeof System.Type) => {
  if (typeof content === "string") transcript.system(content, {})
  else for (const block of content) transcript.system(block.text, Blocks.cacheOptions(block))
}

/** `Prompt` keeps results apart from what the user says, so one message can become several. */
const addUser = (transcript: Transcript, content: string | ReadonlyArray<typeof Blocks.UserBlock.Type>) => {
  if (typeof content === "string") return transcript.add("user", [Prompt.textPart({ text: content })])
  if (content.length === 0) return transcript.add("user", [])
  for (const block of content) {
    if (block.type !== "tool_result") {
      transcript.add("user", [Blocks.decodePlain(block)])
      continue
    }
    const output = block.content ?? ""
    transcript.result(block.tool_use_id, typeof output === "string" ? output : output.map(Blocks.decodePlain), {
      isFailure: block.is_error ?? false,
      options: Blocks.cacheOptions(block)
    })
  }
}

const toRequest = (body: typeof Body.Type): Request => {
  const transcript = new Transcript()
  addSystem(transcript, body.system ?? [])
  for (const message of body.messages) {
    if (message.role === "system") addSystem(transcript, message.content)
    else if (message.role === "user") addUser(transcript, message.content)
    else transcript.add("assistant", partsFrom(message.content, Blocks.decodeAssistant))
    transcript.close()
  }
  return { model: body.model, prompt: transcript.prompt, tools: decodeTools(body.tools, format) }
}

export const decodeRequest: Codec["decodeRequest"] = (body) =>
  Effect.map(Schema.decodeUnknownEffect(Body)(body), toRequest)

export const encodeRequest: Codec["encodeRequest"] = ({ model, prompt, tools }) => {
  const { messages, system } = Blocks.encodePrompt(prompt.content)
  return {
    model,
    tools: encodeTools(tools, format, Blocks.encodeTool),
    system: system.length === 0 ? undefined : system,
    messages
  }
}
