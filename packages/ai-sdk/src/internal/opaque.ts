/** What `Prompt` has no part for, or what must not be edited: custom parts, unknown ones and compaction blocks. */
import * as Opaque from "@pleat/core/Opaque"
import type * as Prompt from "effect/ai/Prompt"
import * as Options from "./options.ts"
import type * as Sdk from "./sdk.ts"

/** Who reads each vendor's compaction block. For any other model, what precedes the block still counts. */
const READERS = {
  anthropic: /^[^/]*anthropic|^gateway\/anthropic\//i,
  openai: /^(?:openai|azure)\.responses\/|^gateway\/openai\//
}

export const formatOf = (model: Sdk.Model): string => `ai-sdk/${model.provider}`

const carry = (model: Sdk.Model, item: object, vendor?: keyof typeof READERS) =>
  Opaque.options({
    format: formatOf(model),
    kind: vendor && READERS[vendor].test(`${model.provider}/${model.modelId}`) ? "compaction" : "other",
    item: Options.json(item)
  })

/** Options that carry the whole of `part`. */
export const ofPart = (
  part: { readonly type: string; readonly kind?: string },
  model: Sdk.Model
): Prompt.ProviderOptions => ({
  ...Options.fromSdk(undefined, { foreign: true }),
  ...carry(model, part, part.kind === "openai.compaction" ? "openai" : undefined)
})

/** The options of a text part. Anthropic's compaction block comes as one, with a signature over its text. */
export const ofText = (options: Sdk.ProviderOptions | undefined, model: Sdk.Model): Prompt.ProviderOptions =>
  options?.anthropic?.type === "compaction"
    ? { ...Options.fromSdk(options), ...carry(model, options.anthropic, "anthropic") }
    : Options.fromSdk(options)

/** The part that `ofPart` carried. */
export const partOf = (part: Prompt.Part) =>
  Options.notesOf(part.options).foreign && (Opaque.of(part)?.item as Sdk.Part | undefined)
