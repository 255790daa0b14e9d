/** A stand-in for OpenAI's server, with its documented rules. Its replies have the types of OpenAI's SDK. */
import { Effect } from "effect"
import type * as Sdk from "openai/resources/responses/responses"
import { digest, halves, insist, pagesAt, sendEvents, sendJson, serveStrictly, SUMMARY, tokensIn } from "./loopback.ts"

export type Body = Omit<Sdk.ResponseCreateParams, "input"> & { input: Array<Sdk.ResponseInputItem> }

export const usage = (input_tokens: number, cached_tokens = 0, cache_write_tokens = 0): Sdk.ResponseUsage => ({
  input_tokens,
  input_tokens_details: { cached_tokens, cache_write_tokens },
  output_tokens: 30,
  output_tokens_details: { reasoning_tokens: 12 },
  total_tokens: input_tokens + 30
})

export const reply = (output: Array<Sdk.ResponseOutputItem>, rest: Partial<Sdk.Response> = {}): Sdk.Response => ({
  id: "resp_1",
  object: "response",
  access_programs: null,
  created_at: 0,
  model: "gpt",
  status: "completed",
  error: null,
  incomplete_details: null,
  instructions: null,
  metadata: null,
  output_text: "",
  parallel_tool_calls: true,
  temperature: null,
  tool_choice: "auto",
  tools: [],
  top_p: null,
  usage: usage(10),
  output,
  ...rest
})

export const said = (text: string, id = "msg_1"): Sdk.ResponseOutputMessage => ({
  type: "message",
  id,
  role: "assistant",
  status: "completed",
  phase: "commentary",
  content: [{ type: "output_text", text, annotations: [] }]
})

type Unnumbered<Event> = Event extends unknown ? Omit<Event, "sequence_number"> : never
type Event = Unnumbered<Sdk.ResponseStreamEvent>

const deltasOf = (item: Sdk.ResponseOutputItem, output_index: number): Array<Event> => {
  const at = { output_index, item_id: item.id ?? "" }
  if (item.type === "function_call") {
    return halves(item.arguments).map((delta) => ({ type: "response.function_call_arguments.delta", ...at, delta }))
  }
  if (item.type === "reasoning") {
    return item.summary.flatMap(({ text }, summary_index) =>
      halves(text).map((delta): Event => ({
        type: "response.reasoning_summary_text.delta",
        ...at,
        summary_index,
        delta
      }))
    )
  }
  return (item.type === "message" ? item.content : []).flatMap((part, content_index) =>
    halves(part.type === "output_text" ? part.text : part.refusal).map((delta): Event => ({
      type: "response.output_text.delta",
      ...at,
      content_index,
      delta,
      logprobs: []
    }))
  )
}

export const eventsOf = (response: Sdk.Response): Array<Event> => [
  { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
  ...response.output.flatMap((item, output_index): Array<Event> => {
    const begun = item.type === "reasoning" ? { ...item, summary: [], encrypted_content: "partial" } : item
    return [
      { type: "response.output_item.added", output_index, item: begun },
      ...deltasOf(item, output_index),
      { type: "response.output_item.done", output_index, item }
    ]
  }),
  { type: response.status === "incomplete" ? "response.incomplete" : "response.completed", response }
]

const COMPACT_FIELDS = new Set(["model", "input", "tools", "reasoning", "prompt_cache_key", "service_tier"])
const idOf = (item: Sdk.ResponseInputItem | undefined) => (item && "id" in item ? item.id : undefined)

export interface Options {
  readonly window?: number
  /** Answers each request for a compaction with this output. */
  readonly failedCompaction?: Array<Sdk.ResponseOutputItem>
}

export const start = ({ failedCompaction, window = 200_000 }: Options = {}) => {
  /** For each item, the reasoning that led to it; for each reasoning item, the item that it led to. */
  const ledBy = new Map<unknown, string>()
  const leadsTo = new Map<unknown, unknown>()
  /** The items that each compaction must follow, and the item itself. */
  const windows = new Map<unknown, Array<object>>()
  const cache = new Set<string>()
  const calls: Array<{ purpose: string; total: number; read: number }> = []
  let step = 0

  const check = (input: Body["input"]) => {
    const ids = input.map(idOf).filter(Boolean)
    insist(new Set(ids).size === ids.length, "Duplicate item found")
    const open = new Set<unknown>()
    for (const [at, item] of input.entries()) {
      const id = idOf(item)
      insist(!("content" in item) || item.content?.length, "Invalid 'content': empty")
      insist(!ledBy.has(id) || ids.includes(ledBy.get(id)), "Item was provided without its required 'reasoning' item")
      if (item.type === "reasoning") {
        insist(item.encrypted_content === digest(id), "Items are not persisted when `store` is set to false")
        insist(idOf(input[at + 1]) === leadsTo.get(id), "Item was provided without its required following item")
      } else if (item.type === "function_call") {
        insist(item.call_id.length <= 64, "Invalid 'call_id': string too long")
        open.add(item.call_id)
      } else if (item.type === "function_call_output") {
        insist(open.delete(item.call_id), "No tool call found for function call output")
      } else if (item.type === "compaction") {
        const whole = windows.get(item.encrypted_content)
        insist(whole, "The encrypted content could not be verified")
        insist(digest(input.slice(at + 1 - whole.length, at + 1)) === digest(whole), "The window was not resent whole")
      }
    }
    insist(open.size === 0, "No tool output found for function call")
  }

  const measure = (body: Body) => {
    let key = digest(body.model, body.reasoning, body.text)
    let total = 0
    let read = 0
    for (const item of [...(body.tools ?? []), ...body.input]) {
      key = digest(key, item)
      total += tokensIn(JSON.stringify(item))
      if (cache.has(key)) read = total
    }
    insist(total <= window, "Your input exceeds the context window of this model.")
    cache.add(key)
    return { total, read }
  }

  const compact = (body: Body) => {
    insist(
      Object.keys(body).every((field) => COMPACT_FIELDS.has(field)),
      "Unknown parameter"
    )
    const messages = body.input.filter((item) => "role" in item && item.role !== "assistant")
    const encrypted_content = digest(calls.length, body.input)
    const kept = messages
      .slice(1)
      .slice(-2)
      .map((item, at) => ({ ...item, id: `msg_${calls.length}_${at}`, status: "completed" }))
    const whole = [...kept, { type: "compaction", id: `cmp_${calls.length}`, encrypted_content }]
    windows.set(encrypted_content, whole)
    return [messages[0], ...whole]
  }

  const turn = (body: Body): Array<Sdk.ResponseOutputItem> => {
    const id = `rs_${++step}`
    const items: Array<Sdk.ResponseOutputItem> = [
      said(`Step ${step}.`, `msg_${step}`),
      ...(body.tools ? pagesAt(step) : []).map((page) => {
        const call = { id: `fc_${page}`, call_id: `call_${page}`, name: "read", arguments: `{"page": ${page}}` }
        return { type: "function_call", ...call } as const
      })
    ]
    for (const item of items) ledBy.set(item.id, id)
    leadsTo.set(id, items[0]?.id)
    const summary = [{ type: "summary_text", text: `Thinking about step ${step}.` } as const]
    return [{ type: "reasoning", id, summary, encrypted_content: digest(id) }, ...items]
  }

  const listening = serveStrictly<Body>(({ body, headers, path }, response) => {
    check(body.input)
    const { read, total } = measure(body)
    const purpose = path === "/v1/responses/compact" ? "native" : String(headers["x-purpose"] ?? "turn")
    calls.push({ purpose, total, read })
    if (purpose === "native") {
      const output = failedCompaction ?? compact(body)
      return sendJson(response, { id: "resp_1", object: "response.compaction", output, usage: usage(total, read) })
    }
    insist(path === "/v1/responses" && body.store === false, "malformed request")
    const answer = reply(purpose === "summary" ? [said(SUMMARY)] : turn(body), { usage: usage(total, read) })
    return body.stream ? sendEvents(response, eventsOf(answer)) : sendJson(response, answer)
  })
  return Effect.map(listening, (server) => ({ ...server, calls }))
}
