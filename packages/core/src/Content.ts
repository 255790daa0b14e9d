/** What a model reads in a part. */
import * as Prompt from "effect/ai/Prompt"

const NO_FILES: ReadonlyArray<Prompt.FilePart> = []

export const partsOf = (message: Prompt.Message): ReadonlyArray<Prompt.Part> =>
  message.role === "system" ? [Prompt.textPart({ text: message.content })] : message.content

const json = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""))

/** Media and approvals have no text. */
export const textOf = (part: Prompt.Part): string => {
  switch (part.type) {
    case "text":
    case "reasoning":
      return part.text
    case "tool-call":
      return json(part.params)
    case "tool-result":
      return (
        part.modelOutput?.flatMap((each) => (each.type === "text" ? [each.text] : [])).join("\n") ?? json(part.result)
      )
    default:
      return ""
  }
}

export const filesOf = (part: Prompt.Part): ReadonlyArray<Prompt.FilePart> =>
  part.type === "file"
    ? [part]
    : ((part.type === "tool-result" ? part.modelOutput?.filter((each) => each.type === "file") : undefined) ?? NO_FILES)
