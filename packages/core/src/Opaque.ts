/**
 * Provider content that `Prompt` has no part for, such as a signed compaction block. It rides on a text part, and
 * Pleat never edits it.
 */
import * as Prompt from "effect/ai/Prompt"
import * as Schema from "effect/Schema"

export const Opaque = Schema.Struct({
  /** Who can read it: see `opaqueFormat` in the model profile. Without one it is sent to any model. */
  format: Schema.optionalKey(Schema.String),
  /** A `compaction` stands, at its provider, for everything that precedes it. */
  kind: Schema.Literals(["compaction", "other"]),
  /** Exactly what the provider sent. */
  item: Schema.Json,
  /** What it costs in a prompt, where the provider said. */
  tokens: Schema.optionalKey(Schema.Number)
})
export type Opaque = typeof Opaque.Type

const isOpaque = Schema.is(Opaque)

/** The options of a prompt part, or the metadata of a response part, that carry `opaque`. */
export const options = (opaque: Opaque) => ({ "pleat/opaque": opaque })

/** `text` is the content's readable form, where it has one. */
export const part = (opaque: Opaque, text = ""): Prompt.TextPart => Prompt.textPart({ text, options: options(opaque) })

export const of = (part: Prompt.Part): Opaque | undefined => {
  const carried = part.options["pleat/opaque"]
  return carried !== undefined && isOpaque(carried) ? carried : undefined
}
