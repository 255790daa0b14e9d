/** How the simulated provider reads a request: as blocks, each with a price and a fingerprint. */
import * as Content from "@pleat/core/Content"
import type { Request } from "@pleat/core/Middleware"
import type { ModelProfile } from "@pleat/core/ModelProfile"
import * as O200k from "@pleat/core/O200k"
import * as Opaque from "@pleat/core/Opaque"
import * as Size from "@pleat/core/Size"
import type * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"

export interface Block {
  readonly tokens: number
  readonly bytes: number
  readonly hash: number
  /** Of all but the reasoning, which can be removed without breaking a later signature. */
  readonly signed: number
}

/** The role and the delimiters of a chat template. */
const MESSAGE_TOKENS = 4

/** 53 bits, in two lanes. `seed` is an earlier result, to chain from. */
export const hash = (text: string, seed = 0): number => {
  let low = (seed >>> 0) ^ 0x811c9dc5
  let high = Math.floor(seed / 2 ** 32) ^ text.length
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193)
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x2c1b3c6d)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

const identity = (part: Prompt.Part): string =>
  [
    part.type,
    "id" in part ? part.id : "",
    Content.textOf(part),
    JSON.stringify(Opaque.of(part)?.item),
    ...Content.filesOf(part).map(({ data }) => String(data))
  ].join("\n")

export const make = (profile: ModelProfile, multiplier: number) => {
  // By content, so that a history parsed afresh for each call is not tokenized afresh.
  const counts = new Map<number, number>()
  const count = (text: string): number => {
    const key = hash(text)
    const tokens = counts.get(key) ?? Math.ceil(O200k.count(text) * multiplier)
    counts.set(key, tokens)
    return tokens
  }
  const ruler = Size.ruler({ count }, profile)

  /** Files and a provider's own blocks have no text to count, so they cost what Pleat supposes. */
  const tokensOf = (part: Prompt.Part): number => {
    if (Opaque.of(part) !== undefined) return ruler.part(part).tokens
    const blocks = part.type === "tool-result" ? (part.modelOutput ?? []).filter(Opaque.of) : []
    return (
      count(Content.textOf(part)) +
      (part.type === "tool-call" ? count(part.name) : 0) +
      Size.sum([...Content.filesOf(part), ...blocks], ruler.part).tokens
    )
  }

  const block = (tokens: number, bytes: number, text: string): Block => {
    const fingerprint = hash(text)
    return { tokens, bytes, hash: fingerprint, signed: fingerprint }
  }

  const blocks = new WeakMap<Prompt.Message, Block>()
  const message = (each: Prompt.Message): Block => {
    const known = blocks.get(each)
    if (known !== undefined) return known
    const measured = { ...block(MESSAGE_TOKENS, ruler.message(each).bytes, each.role) }
    for (const part of Content.partsOf(each)) {
      const fingerprint = String(hash(identity(part)))
      measured.tokens += tokensOf(part)
      measured.hash = hash(fingerprint, measured.hash)
      if (part.type !== "reasoning") measured.signed = hash(fingerprint, measured.signed)
    }
    blocks.set(each, measured)
    return measured
  }

  const definitions = new WeakMap<Tool.Any, string>()
  const definition = (tool: Tool.Any): string => {
    const text =
      definitions.get(tool) ??
      JSON.stringify({ name: tool.name, description: Tool.getDescription(tool), parameters: Tool.getJsonSchema(tool) })
    definitions.set(tool, text)
    return text
  }

  /** The tool definitions and the reply's schema. */
  const tools = (request: Request): Block => {
    const schema = request.schema === undefined ? "" : JSON.stringify(Tool.getJsonSchemaFromSchema(request.schema))
    const text = request.tools.map(definition).join("\n")
    return block(count(text) + count(schema), ruler.tools(request).bytes, text)
  }

  return { count, message, tools }
}
