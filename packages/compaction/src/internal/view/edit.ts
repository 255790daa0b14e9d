/** Applies an artifact's masks and clips to a message. */
import * as Content from "@pleat/core/Content"
import * as Prompt from "effect/ai/Prompt"
import * as Record from "effect/Record"
import type { Edit } from "../../Artifact.ts"
import { RECALL_READ } from "../recall/conversation.ts"
import { mapParts, mapStrings } from "../parts.ts"
import { headAndEnd } from "../text.ts"

/** Ends a stub or a clip's marker. */
export const recallHint = (position: number, recall: boolean): string =>
  recall ? `; ${RECALL_READ} has it as message ${position}` : ""

const withResult = ({ modelOutput: _, ...part }: Prompt.ToolResultPart, result: string) => ({ ...part, result })

const stubbed = (part: Prompt.Part, stub: string): Prompt.Part =>
  part.type === "tool-result" ? withResult(part, stub) : Prompt.textPart({ text: stub })

const clipped = (part: Prompt.Part, keep: number, hint: string): Prompt.Part | undefined => {
  const clip = (text: string) => headAndEnd(text, keep, hint)
  switch (part.type) {
    case "text":
      return { ...part, text: clip(part.text) }
    case "reasoning":
      // Signed reasoning is replayed unchanged or not at all.
      return Record.isEmptyReadonlyRecord(part.options) ? { ...part, text: clip(part.text) } : undefined
    case "tool-result":
      return withResult(
        part,
        clip(Content.textOf(part)) + "\n[media left out]".repeat(Math.sign(Content.filesOf(part).length))
      )
    case "tool-call": {
      // Arguments stay an object, and keep their keys unless it is the keys that are too many.
      const shorter = { ...part, params: mapStrings(part.params, clip) }
      return Content.textOf(shorter).length <= 2 * keep + 400
        ? shorter
        : { ...part, params: { clipped: clip(Content.textOf(part)) } }
    }
    default:
      return part
  }
}

export const apply = (message: Prompt.Message, edits: ReadonlyArray<Edit>): Prompt.Message => {
  const byPart = new Map(edits.map((edit) => [edit.part, edit]))
  return mapParts(message, (part, index) => {
    const edit = byPart.get(index)
    if (edit === undefined) return part
    return "stub" in edit
      ? stubbed(part, edit.stub)
      : clipped(part, edit.keep, recallHint(edit.message, edit.recall === true))
  })
}

/** `newer` replaces an older edit of the same part. */
export const merge = (older: ReadonlyArray<Edit>, newer: ReadonlyArray<Edit>): ReadonlyArray<Edit> => [
  ...new Map([...older, ...newer].map((edit) => [`${edit.message}.${edit.part}`, edit])).values()
]
