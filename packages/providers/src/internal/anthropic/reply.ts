/** Reads a reply of `/messages`, whole or as events. */
import type * as Sdk from "@anthropic-ai/sdk/resources/beta/messages/messages"
import * as Failure from "@pleat/core/Failure"
import type * as AiError from "effect/ai/AiError"
import * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { unusable } from "../http.ts"
import { lenient, optionsFor, other } from "../parts.ts"
import { Count, ending, type EventReader, type Parts, whole, Writer } from "../reply.ts"
import { AssistantBlock, decodeAssistant } from "./blocks.ts"

const Counts = Schema.Struct({
  input_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
  output_tokens: Count
})
export type Counts = typeof Counts.Type

const Usage = Schema.Struct({
  ...Counts.fields,
  output_tokens_details: lenient(Schema.Struct({ thinking_tokens: Count })),
  iterations: lenient(Schema.Array(Schema.Struct({ type: Schema.String, ...Counts.fields })))
})

const Head = Schema.Struct({
  id: lenient(Schema.String),
  model: lenient(Schema.String),
  stop_reason: lenient(Schema.String),
  usage: lenient(Usage)
})

export const Reply = Schema.Struct({
  ...Head.fields,
  content: Schema.Array(AssistantBlock),
  /** The block that the reply stopped in. Only its text is of use. */
  incomplete_content: lenient(Schema.Array(Schema.Struct({ type: Schema.String, text: lenient(Schema.String) })))
})

const REASONS: Record<Sdk.BetaStopReason, Response.FinishReason> = {
  end_turn: "stop",
  stop_sequence: "stop",
  tool_use: "tool-calls",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: "content-filter",
  pause_turn: "pause",
  compaction: "pause",
  server_timeout: "error",
  schema_enforcement_failed: "error"
}
const reasons = new Map<unknown, Response.FinishReason>(Object.entries(REASONS))

/** Anthropic's `input_tokens` leaves out what was read from the cache or written to it. */
export const inputOf = (passes: ReadonlyArray<Counts>) => {
  const uncached = sum(passes, "input_tokens")
  const cacheRead = sum(passes, "cache_read_input_tokens")
  const cacheWrite = sum(passes, "cache_creation_input_tokens")
  return { uncached, cacheRead, cacheWrite, total: uncached + cacheRead + cacheWrite }
}

export const sum = (passes: ReadonlyArray<Counts>, field: keyof Counts) =>
  passes.reduce((total, pass) => total + (pass[field] ?? 0), 0)

/** The input is the size of the context, which only the last pass of the model tells. All passes are in the metadata. */
const finish = (head: typeof Head.Type) => {
  const usage = head.usage ?? {}
  const context = usage.iterations?.findLast(({ type }) => type === "message" || type === "fallback_message") ?? usage
  const iterations = usage.iterations?.map((pass) => ({
    type: pass.type,
    inputTokens: inputOf([pass]),
    outputTokens: pass.output_tokens ?? 0
  }))
  return ending(head, {
    reason: reasons.get(head.stop_reason) ?? "unknown",
    usage: {
      inputTokens: context.input_tokens == null ? {} : inputOf([context]),
      outputTokens: {
        total: usage.output_tokens ?? undefined,
        reasoning: usage.output_tokens_details?.thinking_tokens ?? undefined
      }
    },
    metadata: optionsFor("anthropic", { iterations })
  })
}

/** The window filled while the model wrote. While nothing has reached the caller, that is an overflow to recover from. */
export const overflowOf = ({ stop_reason: code }: typeof Head.Type) =>
  code === "model_context_window_exceeded" ? Failure.fromResponse({ body: { code } }) : undefined

export const readReply = (reply: typeof Reply.Type): Effect.Effect<Array<Response.PartEncoded>, AiError.AiError> => {
  const overflow = overflowOf(reply)
  if (overflow !== undefined) return Effect.fail(overflow)
  const unfinished = (reply.incomplete_content ?? []).flatMap(({ text }) => (text ? [Prompt.textPart({ text })] : []))
  return Effect.succeed([...[...reply.content.map(decodeAssistant), ...unfinished].flatMap(whole), ...finish(reply)])
}

const Delta = Schema.Struct({
  type: Schema.String,
  text: lenient(Schema.String),
  thinking: lenient(Schema.String),
  signature: lenient(Schema.String),
  partial_json: lenient(Schema.String),
  citation: lenient(Schema.Json),
  content: lenient(Schema.String),
  encrypted_content: lenient(Schema.String)
})

const event = <const Type extends Sdk.BetaRawMessageStreamEvent["type"], const Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields
) => Schema.Struct({ type: Schema.Literal(type), ...fields })

const index = Schema.Int

export const Event = Schema.Union([
  event("content_block_delta", { index, delta: Delta }),
  event("content_block_start", { index, content_block: Schema.JsonObject }),
  event("content_block_stop", { index, incomplete: lenient(Schema.Boolean) }),
  event("message_start", { message: Head }),
  event("message_delta", { delta: Head, usage: lenient(Usage) }),
  event("message_stop", {}),
  other("content_block_delta", "content_block_start", "content_block_stop", "message_start", "message_delta")
])

/** A block that is still arriving, and the JSON of its input so far. */
interface Draft {
  readonly block: Record<string, unknown>
  json: string
}

const readBlock = Schema.decodeUnknownOption(AssistantBlock)
const readInput = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Json))

const grow = (draft: Draft, delta: typeof Delta.Type) => {
  const { block } = draft
  for (const field of ["text", "thinking", "signature"] as const) {
    if (delta[field] != null) block[field] = `${block[field] ?? ""}${delta[field]}`
  }
  draft.json += delta.partial_json ?? ""
  if (delta.citation != null) block.citations = [block.citations ?? [], [delta.citation]].flat()
  if (delta.type !== "compaction_delta") return
  block.content = delta.content ?? null
  if (delta.encrypted_content !== undefined) block.encrypted_content = delta.encrypted_content
}

const finished = ({ block, json }: Draft) => {
  const input = json === "" ? block.input : Option.getOrUndefined(readInput(json))
  if (json !== "" && input === undefined) return undefined
  const complete = input === undefined && block.type !== "tool_use" ? block : { ...block, input: input ?? {} }
  return Option.getOrUndefined(Option.map(readBlock(complete), decodeAssistant))
}

const stated = <A extends object>(fields: A | null | undefined) =>
  Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value != null))

export const readEvents = (): EventReader<typeof Event.Type> => {
  const writer = new Writer()
  const drafts = new Map<number, Draft>()
  let head: typeof Head.Type = {}
  let unreadable = false

  const show = (id: string, { block }: Draft, piece: Partial<Record<keyof typeof Delta.Type, unknown>>): Parts => {
    if (block.type === "text") return writer.text("text", id, String(piece.text ?? ""))
    if (block.type === "thinking") return writer.text("reasoning", id, String(piece.thinking ?? ""))
    if (block.type !== "tool_use") return []
    return writer.params({ id: String(block.id), name: String(block.name) }, String(piece.partial_json ?? ""))
  }

  /** A call that was cut off is not made, and thinking that was cut off keeps no signature. */
  const close = (id: string, draft: Draft, incomplete: boolean): Parts => {
    const { block } = draft
    if (incomplete && block.type === "thinking") block.signature = ""
    const part = incomplete && block.type !== "text" && block.type !== "thinking" ? undefined : finished(draft)
    unreadable ||= part === undefined && !incomplete
    return part === undefined ? writer.abandon(String(block.id)) : writer.end(id, part)
  }

  return (next) => {
    switch (next.type) {
      case "message_start":
        head = next.message
        return []
      case "content_block_start": {
        const draft = { block: { ...next.content_block }, json: "" }
        drafts.set(next.index, draft)
        return show(String(next.index), draft, draft.block)
      }
      case "content_block_delta":
      case "content_block_stop": {
        const draft = drafts.get(next.index)
        if (draft === undefined) return unusable("the stream continues a block that it did not start")
        if (next.type === "content_block_stop") {
          drafts.delete(next.index)
          return close(String(next.index), draft, next.incomplete ?? false)
        }
        grow(draft, next.delta)
        return show(String(next.index), draft, next.delta)
      }
      case "message_delta":
        head = { ...head, ...stated(next.delta), usage: { ...head.usage, ...stated(next.usage) } }
        return []
      case "message_stop": {
        const cutOff = reasons.get(head.stop_reason) === "length"
        const unclosed = [...drafts].flatMap(([at, draft]) => close(String(at), draft, cutOff))
        if (unreadable && !cutOff) return unusable("a block of the stream is malformed")
        return (writer.wrote ? undefined : overflowOf(head)) ?? [...unclosed, ...finish(head)]
      }
      case "other":
        return []
    }
  }
}
