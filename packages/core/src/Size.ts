/** The size of a request's pieces before any correction from reported usage. */
import * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import type * as Schema from "effect/Schema"
import * as Content from "./Content.ts"
import { Lru } from "./internal/lru.ts"
import * as Media from "./internal/media.ts"
import type { Request } from "./Middleware.ts"
import type { ModelProfile } from "./ModelProfile.ts"
import * as Opaque from "./Opaque.ts"
import type { TokenEstimator } from "./TokenEstimator.ts"

export interface Size {
  readonly tokens: number
  /** The part of `tokens` that a provider may charge far less for, or nothing: media, reasoning, opaque parts. */
  readonly doubtful: number
  /** On the wire. */
  readonly bytes: number
  /** Tool calls and results. Each provider wraps them in markup of its own, which only its reports can price. */
  readonly toolParts: number
}

export const zero: Size = { tokens: 0, doubtful: 0, bytes: 0, toolParts: 0 }

export const add = (a: Size, b: Size): Size => ({
  tokens: a.tokens + b.tokens,
  doubtful: a.doubtful + b.doubtful,
  bytes: a.bytes + b.bytes,
  toolParts: a.toolParts + b.toolParts
})

export const subtract = (a: Size, b: Size): Size =>
  add(a, { tokens: -b.tokens, doubtful: -b.doubtful, bytes: -b.bytes, toolParts: -b.toolParts })

export const sum = <A>(items: ReadonlyArray<A>, sizeOf: (item: A) => Size): Size =>
  items.reduce((total, item) => add(total, sizeOf(item)), zero)

/** Measures for one model. Large parts and tools are measured once, and remembered by identity. */
export interface Ruler {
  readonly text: (text: string) => number
  readonly part: (part: Prompt.Part) => Size
  readonly message: (message: Prompt.Message) => Size
  /** The tool definitions and the reply's schema. */
  readonly tools: (request: Pick<Request, "tools" | "schema">) => Size
}

/** A part's delimiters: in a chat template, and in the wordiest of the wire formats. */
const FRAME: Size = { ...zero, tokens: 4, bytes: 96 }

/** Encrypted content is base64 of about four bytes a token. */
const SEALED_BYTES_PER_TOKEN = 5

const DEFINITIONS_KEPT_BYTES = 2 ** 22

/** As a JSON string in UTF-8, without its quotes. */
const wireBytes = (text: string): number => {
  let bytes = text.length
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code >= 0x80) bytes += code < 0x800 || (code >= 0xd800 && code < 0xe000) ? 1 : 2
    else if (code < 0x20) bytes += code === 9 || code === 10 || code === 13 ? 1 : 5
    else if (code === 0x22 || code === 0x5c) bytes += 1
  }
  return bytes
}

/** Signatures, encrypted reasoning and opaque items ride in a part's options. */
const carriedBytes = ({ options }: Prompt.Part): number =>
  Object.keys(options).length === 0 ? 0 : wireBytes(JSON.stringify(options))

const inDoubt = (tokens: number, bytes = 0): Size => ({ ...zero, tokens, doubtful: tokens, bytes })

/** Measuring less again costs less than remembering it: a `WeakMap` of every part slows the collector down. */
const WORTH_REMEMBERING_BYTES = 4096

const once = <A extends object, B>(work: (item: A) => B, isWorthIt = (_item: A, _result: B) => true) => {
  const known = new WeakMap<A, B>()
  return (item: A): B => {
    const found = known.get(item)
    if (found !== undefined) return found
    const result = work(item)
    if (isWorthIt(item, result)) known.set(item, result)
    return result
  }
}

const schemaText = once((schema: Schema.Constraint): string => {
  try {
    return JSON.stringify(Tool.getJsonSchemaFromSchema(schema))
  } catch {
    // The provider layer refuses such a schema, with a better error than could be given here.
    return ""
  }
})

const definitionOf = (tool: Tool.Any): string => {
  const given = Tool.isDynamic(tool) ? tool.jsonSchema : undefined
  const parameters = given === undefined ? schemaText(tool.parametersSchema) : JSON.stringify(given)
  return `{"name":"${tool.name}","description":"${Tool.getDescription(tool) ?? ""}","parameters":${parameters}}`
}

/** The reasoning that the provider holds for a reply, of which the history may show a summary or nothing. */
const reasoningTokens = (message: Prompt.AssistantMessage, sealedBytes: number, otherTokens: number): number => {
  const output = message.options["effect/ai"]?.usage?.outputTokens
  const sealed = Math.ceil(sealedBytes / SEALED_BYTES_PER_TOKEN)
  // The rest of the reply may have been clipped since, so the total alone says too much.
  return output?.reasoning ?? Math.min(sealed, (output?.total ?? Infinity) - otherTokens)
}

export const ruler = (estimator: TokenEstimator, profile: ModelProfile): Ruler => {
  const text = (value: string): Size => add(FRAME, { ...zero, tokens: estimator.count(value), bytes: wireBytes(value) })

  const file = (each: Prompt.FilePart): Size => {
    const { content, bytes } = Media.measure(each, profile)
    if (typeof content === "number") return inDoubt(content, FRAME.bytes + bytes)
    const read = text(content)
    return { ...read, bytes: Math.max(read.bytes, FRAME.bytes + bytes) }
  }

  /** A provider's own block costs its JSON, but the base64 in it is a file or sealed text. */
  const opaqueTokens = ({ item }: Opaque.Opaque): number => {
    let encoded = 0
    const json = JSON.stringify(item, (_, data: unknown) => {
      if (!Media.isBase64(data)) return data
      const mediaType = Media.typeOf(data)
      encoded += mediaType ? file(Prompt.filePart({ mediaType, data })).tokens : data.length / SEALED_BYTES_PER_TOKEN
      return ""
    })
    return estimator.count(json) + Math.ceil(encoded)
  }

  const content = (each: Prompt.Part): Size => {
    switch (each.type) {
      case "text":
      case "reasoning": {
        const shown = text(each.text)
        const opaque = Opaque.of(each)
        if (opaque === undefined) return each.type === "text" ? shown : inDoubt(shown.tokens, shown.bytes)
        return inDoubt(opaque.tokens ?? Math.max(shown.tokens, opaqueTokens(opaque)), shown.bytes)
      }
      case "file":
        return file(each)
      case "tool-call":
      case "tool-result": {
        const name = each.type === "tool-call" ? estimator.count(each.name) : 0
        const label = { ...zero, tokens: name, bytes: each.id.length + each.name.length, toolParts: 1 }
        const attached = each.type === "tool-result" ? (each.modelOutput ?? []) : []
        const unread = attached.filter((inner) => inner.type === "file" || Opaque.of(inner) !== undefined)
        return add(add(label, text(Content.textOf(each))), sum(unread, part))
      }
      case "tool-approval-request":
      case "tool-approval-response":
        return zero
    }
  }

  const part = once(
    (each: Prompt.Part): Size => add(content(each), { ...zero, bytes: carriedBytes(each) }),
    (_, size) => size.bytes > WORTH_REMEMBERING_BYTES
  )

  const system = once((each: Prompt.SystemMessage) => text(each.content))

  const message = (each: Prompt.Message): Size => {
    if (each.role === "system") return system(each)
    const size = sum<Prompt.Part>(each.content, part)
    if (each.role !== "assistant") return size
    const reasoning = each.content.filter(({ type }) => type === "reasoning")
    if (reasoning.length === 0) return size
    const shown = sum(reasoning, part).tokens
    const sealedBytes = reasoning.reduce((bytes, one) => bytes + carriedBytes(one), 0)
    return add(size, inDoubt(Math.max(0, reasoningTokens(each, sealedBytes, size.tokens - shown) - shown)))
  }

  // By content too, since some callers build their tools afresh for each call.
  const definitions = new Lru<Size>(DEFINITIONS_KEPT_BYTES)
  const definition = (value: string): Size => {
    const size = definitions.get(value) ?? text(value)
    definitions.set(value, size, size.bytes)
    return size
  }
  const tool = once((each: Tool.Any) => definition(definitionOf(each)))
  const toolList = once((tools: Request["tools"]) => sum(tools, tool))

  return {
    text: estimator.count,
    part,
    message,
    tools: ({ tools, schema }) => (schema ? add(toolList(tools), definition(schemaText(schema))) : toolList(tools))
  }
}
