/** Reads a reply of `/responses`, whole or as events. */
import type * as Response from "effect/ai/Response"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Sdk from "openai/resources/responses/responses"
import { fieldsOf, lenient, other } from "../parts.ts"
import { Count, ending, type EventReader, type Parts, type Said, whole, Writer } from "../reply.ts"
import { decodeItem, Item, openai, SECTION_BREAK } from "./items.ts"

export const Usage = lenient(
  Schema.Struct({
    input_tokens: Count,
    input_tokens_details: lenient(Schema.Struct({ cached_tokens: Count, cache_write_tokens: Count })),
    output_tokens: Count,
    output_tokens_details: lenient(Schema.Struct({ reasoning_tokens: Count }))
  })
)

const Head = Schema.Struct({
  id: lenient(Schema.String),
  model: lenient(Schema.String),
  status: lenient(Schema.String),
  incomplete_details: lenient(Schema.Struct({ reason: lenient(Schema.String) })),
  usage: Usage
})

export const Reply = Schema.Struct({ ...Head.fields, output: Schema.Array(Item) })

/** OpenAI's `input_tokens` includes what was read from the cache and written to it. */
export const usageOf = (usage: typeof Usage.Type): typeof Response.Usage.Encoded => {
  const total = usage?.input_tokens
  const cacheRead = usage?.input_tokens_details?.cached_tokens ?? 0
  const cacheWrite = usage?.input_tokens_details?.cache_write_tokens ?? 0
  return {
    inputTokens: total == null ? {} : { total, cacheRead, cacheWrite, uncached: total - cacheRead - cacheWrite },
    outputTokens: {
      total: usage?.output_tokens ?? undefined,
      reasoning: usage?.output_tokens_details?.reasoning_tokens ?? undefined
    }
  }
}

const reasonOf = (head: typeof Head.Type, said: ReadonlyArray<Said>): Response.FinishReason => {
  const cause = head.incomplete_details?.reason
  if (cause === "content_filter" || said.some((part) => openai(part).type === "refusal")) return "content-filter"
  if (head.status === "incomplete") return cause == null || cause === "max_output_tokens" ? "length" : "other"
  if ((head.status ?? "completed") !== "completed") return "other"
  return said.some((part) => part.type === "tool-call") ? "tool-calls" : "stop"
}

const finish = (head: typeof Head.Type, said: ReadonlyArray<Said>) =>
  ending(head, { reason: reasonOf(head, said), usage: usageOf(head.usage) })

const isCutOff = (item: typeof Item.Type) => item.type === "function_call" && item.status === "incomplete"

const idOf = (item: typeof Item.Type | undefined) => (item?.type === "other" ? item.item.id : item?.id) ?? undefined

/** Some servers write nothing for a tool that takes no parameters. */
const withArguments = (item: typeof Item.Type) =>
  item.type === "function_call" && item.arguments.trim() === "" ? { ...item, arguments: "{}" } : item

/** A call that was cut off is not made. Parts note what they follow, so that a request can tell if one was removed. */
const partsOf = (item: typeof Item.Type, previous: typeof Item.Type | undefined): ReadonlyArray<Said> => {
  const parts = isCutOff(item) ? [] : decodeItem(withArguments(item))
  const follows = idOf(previous)
  if (follows === undefined) return parts
  return parts.map((part) => ({
    ...part,
    options: { ...part.options, openai: { ...fieldsOf(part.options.openai), follows } }
  }))
}

export const readReply = (reply: typeof Reply.Type): Effect.Effect<Array<Response.PartEncoded>> => {
  const said = reply.output.flatMap((item, at) => partsOf(item, reply.output[at - 1]))
  return Effect.succeed([...said.flatMap(whole), ...finish(reply, said)])
}

const types = <const Types extends ReadonlyArray<Sdk.ResponseStreamEvent["type"]>>(...list: Types) =>
  Schema.Literals(list)

const Known = Schema.Union([
  Schema.Struct({
    type: types(
      "response.output_text.delta",
      "response.refusal.delta",
      "response.reasoning_summary_text.delta",
      "response.reasoning_text.delta",
      "response.function_call_arguments.delta"
    ),
    item_id: lenient(Schema.String),
    content_index: Count,
    summary_index: Count,
    delta: Schema.String
  }),
  Schema.Struct({
    type: types("response.output_item.added"),
    item: Schema.Struct({ id: lenient(Schema.String), call_id: lenient(Schema.String), name: lenient(Schema.String) })
  }),
  Schema.Struct({ type: types("response.output_item.done"), item: Item }),
  Schema.Struct({
    type: types("response.completed", "response.incomplete"),
    response: Schema.Struct({ ...Head.fields, output: lenient(Schema.Array(Item)) })
  })
])

export const Event = Schema.Union([
  ...Known.members,
  other(...Known.members.flatMap(({ fields }): ReadonlyArray<string> => fields.type.literals))
])

export const readEvents = (): EventReader<typeof Event.Type> => {
  const writer = new Writer()
  const said: Array<Said> = []
  const calls = new Map<unknown, { readonly id: string; readonly name: string }>()
  /** The section that each reasoning item has reached. */
  const sections = new Map<unknown, number>()
  const done: Array<typeof Item.Type> = []

  // Only a finished item is read: the encrypted content of one that was just added may be partial.
  const close = (item: typeof Item.Type): Parts => {
    done.push(item)
    if (item.type === "function_call" && isCutOff(item)) return writer.abandon(item.call_id)
    return partsOf(item, done.at(-2)).flatMap((part, at) => {
      said.push(part)
      return writer.end(`${idOf(item) ?? ""}:${at}`, part)
    })
  }

  return (next) => {
    switch (next.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        return writer.text("text", `${next.item_id ?? ""}:${next.content_index ?? 0}`, next.delta)
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta": {
        const section = next.summary_index ?? next.content_index ?? 0
        const gap = section === (sections.get(next.item_id) ?? 0) ? "" : SECTION_BREAK
        sections.set(next.item_id, section)
        return writer.text("reasoning", `${next.item_id ?? ""}:0`, gap + next.delta)
      }
      case "response.output_item.added": {
        const { call_id, id, name } = next.item
        if (call_id && name) calls.set(id ?? call_id, { id: call_id, name })
        return []
      }
      case "response.function_call_arguments.delta": {
        const call = calls.get(next.item_id)
        return call === undefined ? [] : writer.params(call, next.delta)
      }
      case "response.output_item.done":
        return close(next.item)
      case "response.completed":
      case "response.incomplete": {
        const rest = (next.response.output ?? []).slice(done.length).flatMap(close)
        const status = next.type === "response.incomplete" ? "incomplete" : next.response.status
        return [...rest, ...finish({ ...next.response, status }, said)]
      }
      case "other":
        return []
    }
  }
}
