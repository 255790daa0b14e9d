/** What Anthropic documents that it refuses, and how its cache works. Shares no code with the layer. */
import type * as Sdk from "@anthropic-ai/sdk/resources/beta/messages/messages"
import { digest, insist, tokensIn } from "./loopback.ts"

export type Body = Sdk.MessageCreateParams
type Block = Sdk.BetaContentBlockParam
interface Turn {
  readonly role: string
  readonly blocks: Array<Block>
}

/** Neighbours of one role are one turn. */
export const turnsOf = (body: Body): ReadonlyArray<Turn> => {
  const turns: Array<Turn> = []
  for (const { content = [], role } of body.messages) {
    const blocks: Array<Block> = typeof content === "string" ? [{ type: "text", text: content }] : content
    insist(role !== "system", 'messages: Unexpected role "system"')
    insist(blocks.length > 0, "messages: all messages must have non-empty content")
    if (turns.at(-1)?.role === role) turns.at(-1)!.blocks.push(...blocks)
    else turns.push({ role, blocks: [...blocks] })
  }
  return turns
}

const isThinking = (block: Block | undefined) => block?.type === "thinking" || block?.type === "redacted_thinking"
const unmarked = (value: unknown) => JSON.stringify(value, (key, each) => (key === "cache_control" ? undefined : each))

export const checkShape = (body: Body, turns: ReadonlyArray<Turn>) => {
  const opening = turns[0]?.blocks[0]
  const signed = opening?.type === "compaction" && opening.signature
  insist(turns[0]?.role === "user" || signed, 'first message must use the "user" role')
  insist(turns.at(-1)?.role === "user", "This model does not support assistant message prefill")
  const seen = new Set<string>()
  let open: Array<string> = []
  for (const { blocks, role } of turns) {
    const results = blocks.filter((block) => block.type === "tool_result")
    const answered = results.map((result) => result.tool_use_id)
    insist(answered.toSorted().join() === open.toSorted().join(), "tool_use ids were found without tool_result blocks")
    insist(
      results.every((result, at) => blocks[at] === result),
      "tool_result blocks must come first"
    )
    open = []
    for (const block of blocks) {
      insist(block.type !== "text" || block.text.trim(), "text content blocks must contain non-whitespace text")
      insist(
        !isThinking(block) || !("cache_control" in block),
        "thinking.cache_control: Extra inputs are not permitted"
      )
      if (block.type !== "tool_use") continue
      insist(role === "assistant" && /^[\w-]+$/.test(block.id), "tool_use.id: String should match pattern")
      insist(!seen.has(block.id), "tool_use ids must be unique")
      insist(block.input?.constructor === Object, "tool_use.input: Input should be a valid dictionary")
      seen.add(block.id)
      open.push(block.id)
    }
  }
  if (body.thinking?.type !== "enabled") return
  insist(body.max_tokens > body.thinking.budget_tokens, "max_tokens must be greater than thinking.budget_tokens")
  const asked = turns.findLastIndex(({ blocks, role }) => role === "user" && blocks.at(-1)?.type !== "tool_result")
  const reply = turns[asked + 1]
  insist(!reply || isThinking(reply.blocks[0]), "a final assistant message must start with a thinking block")
}

export const headOf = (body: Body) => digest(unmarked([body.tools, body.system]))

/** The history that a signature is bound to. `resume` gives the one that a signed compaction block stands for. */
export const checkSignatures = (
  body: Body,
  turns: ReadonlyArray<Turn>,
  bound: boolean,
  resume: (block: Sdk.BetaCompactionBlockParam) => string
) => {
  let history = headOf(body)
  let previous: string | undefined
  for (const { blocks, role } of turns) {
    for (const block of blocks) {
      if (block.type === "compaction") history = resume(block)
      else if (block.type !== "thinking") history = digest(history, role, unmarked(block))
      else {
        const [text, prefix, after] = block.signature.split(".")
        insist(text === digest(block.thinking), "Invalid `signature` in `thinking` block")
        // Thinking may be removed, but only oldest first.
        const intact = prefix === history && (previous ?? after) === after
        insist(!bound || intact, "The `thinking` block is bound to a different conversation")
        previous = text
      }
    }
  }
  return { history, sign: (thinking: string) => [digest(thinking), history, previous].join(".") }
}

const LOOKBACK = 20

/** Reads the longest entry within reach of a breakpoint, and writes one at each breakpoint. */
export const useCache = (entries: Set<string>, body: Body, turns: ReadonlyArray<Turn>) => {
  const lives = JSON.stringify([body.tools, body.system, body.messages]).match(/"cache_control":\{[^}]*/g) ?? []
  insist(lives.length <= 4, "A maximum of 4 blocks with cache_control may be provided")
  const long = lives.map((mark) => mark.includes("1h"))
  insist(!long.some((is, at) => is && long[at - 1] === false), "a ttl='1h' block must not come after a ttl='5m' one")

  const head = [...(body.tools ?? []), ...[body.system ?? []].flat()]
  let key = body.model
  let total = 0
  const positions = [...head, ...turns.flatMap(({ blocks }) => blocks)].map((block, at) => {
    const text = unmarked(block)
    key = digest(key, text, at === head.length && [body.tool_choice, body.thinking, body.output_config?.effort])
    total += tokensIn(text)
    return { key, total, marked: typeof block === "object" && "cache_control" in block }
  })
  const marks = positions.flatMap(({ marked }, at) => (marked ? [at] : []))
  const reachable = marks.flatMap((at) => positions.slice(Math.max(0, at - LOOKBACK + 1), at + 1))
  const read = Math.max(0, ...reachable.filter((each) => entries.has(each.key)).map((each) => each.total))
  const cached = positions[marks.at(-1) ?? -1]?.total ?? 0
  return {
    total,
    counts: { input_tokens: total - cached, cache_read_input_tokens: read, cache_creation_input_tokens: cached - read },
    write: () => marks.forEach((at) => entries.add(positions[at]!.key))
  }
}
