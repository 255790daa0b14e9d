/** The AI SDK refuses a conversation that is empty or waits for a tool, so it gets a filler that is then taken off. */
import type { ModelMessage, ToolResultPart } from "ai"
import * as Struct from "effect/Struct"
import type * as Sdk from "./sdk.ts"

const FILLER = "pleat-filler"

export const completed = (messages: ReadonlyArray<ModelMessage>): Array<ModelMessage> => {
  if (messages.length === 0) return [{ role: "user", content: FILLER }]
  const last = messages.findLastIndex(({ role }) => role === "assistant")
  const parts = messages.slice(last).flatMap(({ content }) => (typeof content === "string" ? [] : [...content]))
  const answered = new Set(parts.flatMap((part) => (part.type === "tool-result" ? part.toolCallId : [])))
  const content = parts.flatMap((part): ToolResultPart | [] =>
    part.type === "tool-call" && !part.providerExecuted && !answered.has(part.toolCallId)
      ? {
          ...Struct.pick(part, ["toolCallId", "toolName"]),
          type: "tool-result",
          output: { type: "text", value: FILLER }
        }
      : []
  )
  return content.length === 0 ? [...messages] : [...messages, { role: "tool", content }]
}

const isFiller = (part: Sdk.Part) =>
  part.type === "text"
    ? part.text === FILLER
    : part.type === "tool-result" && part.output.type === "text" && part.output.value === FILLER

export const withoutFiller = (prompt: Sdk.Params["prompt"]): Sdk.Params["prompt"] => {
  const last = prompt.at(-1)
  if (last === undefined || last.role === "system") return prompt
  const content = last.content.filter((part) => !isFiller(part))
  // What is left of a message's parts still suits its role.
  return content.length === 0 ? prompt.slice(0, -1) : prompt.with(-1, { ...last, content } as Sdk.Message)
}
