/** A stand-in for Anthropic's server. Its replies have the types of Anthropic's SDK. */
import type * as Sdk from "@anthropic-ai/sdk/resources/beta/messages/messages"
import { Effect } from "effect"
import { type Body, checkShape, checkSignatures, headOf, turnsOf, useCache } from "./anthropicRules.ts"
import { digest, halves, insist, pagesAt, sendEvents, sendJson, serveStrictly, SUMMARY, tokensIn } from "./loopback.ts"

export const usage = (counts: Partial<Sdk.BetaUsage> = {}): Sdk.BetaUsage => ({
  cache_creation: null,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
  fallback_credit: null,
  inference_geo: null,
  input_tokens: 0,
  iterations: null,
  output_tokens: 0,
  output_tokens_details: null,
  server_tool_use: null,
  service_tier: "standard",
  speed: null,
  ...counts
})

export const message = (
  content: Array<Sdk.BetaContentBlock>,
  rest: Partial<Sdk.BetaMessage> = {}
): Sdk.BetaMessage => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "claude",
  container: null,
  context_management: null,
  diagnostics: null,
  stop_details: null,
  stop_reason: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
  stop_sequence: null,
  usage: usage({ input_tokens: 10, output_tokens: 5 }),
  content,
  ...rest
})

export const text = (said: string): Sdk.BetaTextBlock => ({ type: "text", text: said, citations: null })

const split = (block: Sdk.BetaContentBlock): [Sdk.BetaContentBlock, Array<Sdk.BetaRawContentBlockDelta>] => {
  switch (block.type) {
    case "text":
      return [text(""), halves(block.text).map((half) => ({ type: "text_delta", text: half }))]
    case "thinking": {
      const thoughts = halves(block.thinking).map((thinking): Sdk.BetaThinkingDelta => ({
        type: "thinking_delta",
        thinking,
        estimated_tokens: null
      }))
      const seal = { type: "signature_delta", signature: block.signature } as const
      return [{ ...block, thinking: "", signature: "" }, [...thoughts, seal]]
    }
    case "tool_use": {
      const pieces = halves(JSON.stringify(block.input))
      return [{ ...block, input: {} }, pieces.map((partial_json) => ({ type: "input_json_delta", partial_json }))]
    }
    case "compaction": {
      const { content, encrypted_content } = block
      const delta = { type: "compaction_delta", content, encrypted_content } as const
      return block.signature ? [block, []] : [{ ...block, content: null, encrypted_content: null }, [delta]]
    }
    default:
      return [block, []]
  }
}

export const eventsOf = (reply: Sdk.BetaMessage): Array<Sdk.BetaRawMessageStreamEvent> => [
  {
    type: "message_start",
    message: { ...reply, content: [], stop_reason: null, usage: { ...reply.usage, output_tokens: 1, iterations: null } }
  },
  ...reply.content.flatMap((block, index): Array<Sdk.BetaRawMessageStreamEvent> => {
    const [content_block, deltas] = split(block)
    return [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta }) as const),
      { type: "content_block_stop", index, incomplete: false }
    ]
  }),
  {
    type: "message_delta",
    context_management: null,
    delta: { container: null, stop_details: null, stop_reason: reply.stop_reason, stop_sequence: null },
    usage: { ...reply.usage, input_tokens: null, cache_read_input_tokens: null, cache_creation_input_tokens: null }
  },
  { type: "message_stop" }
]

export interface Options {
  readonly window?: number
  /** Thinking is bound to all that precedes it. Default: true. */
  readonly bound?: boolean
  /** Answers each request for a compaction with this, in place of a summary. */
  readonly failedCompaction?: Sdk.BetaMessage
}

export const start = ({ bound = true, failedCompaction, window = 200_000 }: Options = {}) => {
  const cache = new Set<string>()
  const issued = new Map<string, { block: string; head: string; history: string }>()
  const calls: Array<{ purpose: string; total: number; read: number; written: number }> = []
  let step = 0

  const listening = serveStrictly<Body>(({ body, headers, path }, response) => {
    insist(path === "/v1/messages" && headers["anthropic-version"] && body.max_tokens > 0, "malformed request")
    const betas = String(headers["anthropic-beta"]).split(",")
    const turns = turnsOf(body)
    const edit = body.context_management?.edits?.find((each) => each.type === "compact_20260112")
    const threshold = edit && (edit.trigger?.value ?? 150_000)
    insist(!threshold || (threshold >= 50_000 && betas.includes("compact-2026-01-12")), "context_management: invalid")
    if (body.compaction) {
      insist(betas.includes("compact-2026-09-04"), "compaction: Extra inputs are not permitted")
      const forced = body.tool_choice?.type === "any" || body.tool_choice?.type === "tool"
      const shaped = body.context_management || body.stop_sequences || body.output_config?.format
      insist(!forced && !shaped, "compaction: incompatible parameter")
    }
    checkShape(body, turns)
    const { history, sign } = checkSignatures(body, turns, bound, (block) => {
      const original = issued.get(block.encrypted_content ?? "")
      insist(original?.block === JSON.stringify(block), "compaction_content_mismatch")
      if (!block.signature) insist(edit, "`compaction` blocks require a `compact_20260112` strategy")
      else
        insist(
          betas.includes("compact-2026-09-04") && !edit && turns[0]?.blocks[0] === block,
          "compaction_block_misplaced"
        )
      return block.signature && original.head === headOf(body) ? original.history : digest(block)
    })
    const { counts, total, write } = useCache(cache, body, turns)
    insist(total <= window, `prompt is too long: ${total} tokens > ${window} maximum`)
    write()

    const compacts = body.compaction || (threshold && total >= threshold)
    const purpose = compacts ? "native" : String(headers["x-purpose"] ?? "turn")
    calls.push({ purpose, total, read: counts.cache_read_input_tokens, written: counts.cache_creation_input_tokens })

    const compaction = () => {
      insist(body.compaction || edit?.pause_after_compaction, "the stand-in compacts only when asked to")
      const encrypted_content = digest(history, calls.length)
      const signature = body.compaction ? { signature: digest(encrypted_content) } : {}
      const block = { type: "compaction", content: SUMMARY, encrypted_content, ...signature } as const
      issued.set(encrypted_content, { block: JSON.stringify(block), head: headOf(body), history })
      const pass = { type: "compaction", ...counts, cache_creation: null, output_tokens: tokensIn(SUMMARY) } as const
      return message([block], { stop_reason: "compaction", usage: usage({ iterations: [pass] }) })
    }
    const turn = (): Array<Sdk.BetaContentBlock> => {
      const thinking = `Thinking about step ${++step}.`
      const pages = body.tools ? pagesAt(step) : []
      return [
        ...(body.thinking ? [{ type: "thinking", thinking, signature: sign(thinking) } as const] : []),
        text(`Step ${step}.`),
        ...pages.map((page) => ({ type: "tool_use", id: `toolu_${page}`, name: "read", input: { page } }) as const)
      ]
    }
    const reply = compacts
      ? (failedCompaction ?? compaction())
      : message(purpose === "summary" ? [text(SUMMARY)] : turn(), { usage: usage({ ...counts, output_tokens: 30 }) })
    if (body.stream) sendEvents(response, eventsOf(reply))
    else sendJson(response, reply)
  })
  return Effect.map(listening, (server) => ({ ...server, calls }))
}
