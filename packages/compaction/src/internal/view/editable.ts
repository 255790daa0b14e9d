/** The parts of a view that a mask or a clip may touch. */
import * as Opaque from "@pleat/core/Opaque"
import type * as Prompt from "effect/ai/Prompt"
import type { Shape } from "../../Artifact.ts"
import type { Turn } from "../call/turn.ts"

export interface Editable {
  readonly message: number
  readonly part: number
  readonly content: Prompt.Part
  readonly clipped: boolean
}

/** Not pins, the live request or stubs, nor anything that the provider must get back as it wrote it. */
export const editable = (turn: Turn, { cut, edits }: Shape, until = turn.body.length): Array<Editable> => {
  const spared = new Set([...turn.spared, ...turn.pins])
  const edited = new Map(edits.map((edit) => [`${edit.message}.${edit.part}`, edit]))
  return turn.body.slice(cut, until).flatMap(({ content }, offset) => {
    const message = cut + offset
    if (typeof content === "string" || spared.has(message)) return []
    return content.flatMap((each: Prompt.Part, part) => {
      const edit = edited.get(`${message}.${part}`)
      const isProviders = Opaque.of(each) !== undefined || ("providerExecuted" in each && each.providerExecuted)
      return isProviders || (edit && "stub" in edit)
        ? []
        : [{ message, part, content: each, clipped: edit !== undefined }]
    })
  })
}
