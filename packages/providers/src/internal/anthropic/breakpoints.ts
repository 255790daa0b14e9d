/** Chooses the four cache breakpoints that a request may have. */
import type { Block, CacheControl, Message } from "./blocks.ts"
import { innerBlocks, isThinking } from "./shape.ts"

export interface Prefix {
  readonly tools: ReadonlyArray<Block>
  readonly system: ReadonlyArray<Block>
  readonly messages: ReadonlyArray<Message>
}

const MAX_BREAKPOINTS = 4
const MARKABLE = new Set(["text", "image", "document", "tool_use", "tool_result"])

const lastMarkable = (message: Message | undefined) => message?.content.findLast(({ type }) => MARKABLE.has(type))

/** A mark inside a tool result counts as one on the result. */
const markOn = (block: Block): Block["cache_control"] =>
  block.cache_control ?? innerBlocks(block)?.findLast(markOn)?.cache_control

export const unmarked = (block: Block): Block => {
  const inner = innerBlocks(block)
  return { ...block, ...(inner && { content: inner.map(unmarked) }), cache_control: undefined }
}

/**
 * In order of worth: the end, which the next turn and a fork will read; the end of the previous request, since a
 * breakpoint looks back only 20 blocks for it; the prompt's newest mark, which is usually the summary; the tools and
 * system prompt, which outlive every compaction; the prompt's other marks. Without `ttl`, only the prompt's marks.
 */
export const withBreakpoints = (prefix: Prefix, ttl: CacheControl["ttl"]): Prefix => {
  const { messages, system, tools } = prefix
  const blocks = [...tools, ...system, ...messages.flatMap(({ content }) => content)]
  const [newest, ...older] = blocks.filter((block) => !isThinking(block) && markOn(block)).reverse()
  const replied = messages.findLastIndex(({ role }) => role === "assistant")
  const previous = messages.findLast(({ role }, at) => at < replied && role === "user")
  const ranked = ttl
    ? [lastMarkable(messages.at(-1)), lastMarkable(previous), newest, system.at(-1) ?? tools.at(-1), ...older]
    : [newest, ...older]
  const chosen = new Set([...new Set(ranked.filter((block) => block !== undefined))].slice(0, MAX_BREAKPOINTS))

  // A longer life may not follow a shorter one.
  const inOrder = blocks.filter((block) => chosen.has(block))
  const lastLong = inOrder.findLastIndex((block) => (markOn(block)?.ttl ?? ttl) === "1h")
  const mark = (block: Block): Block => {
    const at = inOrder.indexOf(block)
    if (at < 0) return unmarked(block)
    return { ...unmarked(block), cache_control: { type: "ephemeral", ...(at <= lastLong && { ttl: "1h" }) } }
  }
  return {
    tools: tools.map(mark),
    system: system.map(mark),
    messages: messages.map((message) => ({ ...message, content: message.content.map(mark) }))
  }
}
