/** Bends messages from any source into the shape that Anthropic accepts, without regard to what may follow them. */
import * as Predicate from "effect/Predicate"
import type { Block, Message } from "./blocks.ts"

export const isThinking = ({ type }: Block) => type === "thinking" || type === "redacted_thinking"
const isResult = ({ type }: Block) => type === "tool_result"
const isSummary = (block: Block) => block.type === "compaction" && Boolean(block.content)

export const isBlank = (block: Block) => block.type === "text" && String(block.text).trim() === ""

/** The blocks inside a tool result. */
export const innerBlocks = (block: Block): ReadonlyArray<Block> | undefined =>
  isResult(block) && Array.isArray(block.content) ? block.content : undefined

const acceptable = (block: Block): Block | [] => {
  // A compatible server writes an empty signature.
  if (isBlank(block) || (block.type === "thinking" && block.signature === "")) return []
  if (block.type === "tool_use" && !Predicate.isObject(block.input)) return { ...block, input: { input: block.input } }
  if (!isResult(block)) return block
  const content = innerBlocks(block)?.flatMap(acceptable) ?? String(block.content)
  return { ...block, content: content.length > 0 ? content : block.is_error ? "Failed." : "" }
}

/** A compaction block stands for all that precedes it, and a signed one is refused anywhere but first. */
const sinceLastSummary = (messages: ReadonlyArray<Message>): ReadonlyArray<Message> => {
  const at = messages.findLastIndex(({ content }) => content.some(isSummary))
  const holder = messages[at]
  if (holder === undefined) return messages
  return [
    { role: "assistant", content: holder.content.slice(holder.content.findLastIndex(isSummary)) },
    ...messages.slice(at + 1)
  ]
}

const OPENING: Message = { role: "user", content: [{ type: "text", text: "(The conversation is under way.)" }] }

/**
 * All that lies between two assistant messages becomes one user message, results first. That includes a late system
 * message: few models take the role there, and moving it to the top would lose the cache and every signature.
 */
export const shape = (messages: ReadonlyArray<Message>): ReadonlyArray<Message> => {
  const runs: Array<{ role: "user" | "assistant"; content: Array<Block> }> = []
  for (const message of sinceLastSummary(messages)) {
    const role = message.role === "assistant" ? "assistant" : "user"
    const content = message.content.flatMap(acceptable)
    const last = runs.at(-1)
    if (role === "user" && last?.role === "user") for (const block of content) last.content.push(block)
    else if (content.length > 0) runs.push({ role, content })
  }
  for (const { content } of runs) content.sort((a, b) => Number(isResult(b)) - Number(isResult(a)))
  const [first] = runs
  return first?.role === "assistant" && !first.content.some((block) => isSummary(block) && block.signature)
    ? [OPENING, ...runs]
    : runs
}

/**
 * With a thinking budget, a turn that is still calling tools must begin with thinking. A cut, or another model, can
 * leave one that does not. It is then finished without thinking, and these are its messages.
 */
export const unableToThink = (messages: ReadonlyArray<Message>): ReadonlyArray<Message> | undefined => {
  const start = messages.findLastIndex(({ content, role }) => role === "user" && !content.every(isResult)) + 1
  const opening = messages
    .slice(start)
    .flatMap(({ content }) => content)
    .find(({ type }) => type !== "compaction")
  if (opening === undefined || isThinking(opening)) return undefined
  return messages
    .map((message, at) =>
      at < start ? message : { ...message, content: message.content.filter((b) => !isThinking(b)) }
    )
    .filter(({ content }) => content.length > 0)
}
