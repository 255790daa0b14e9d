/** A Claude Code log as an Anthropic Messages body. */
import * as Schema from "effect/Schema"
import { anthropic } from "./bodies.ts"
import { attachedBlocks } from "./claudeCodeAttachments.ts"
import { decoder, lastBranch, leftOut, type Line, type Link, type LogFormat, open } from "./log.ts"

const Id = Schema.optional(Schema.NullOr(Schema.String))
const Flag = Schema.optional(Schema.Boolean)
const Block = open({ type: Schema.String, id: Id, tool_use_id: Id })
const Content = Schema.Union([Schema.String, Schema.Array(Block)])

const Entry = Schema.Struct({
  type: Schema.String,
  subtype: Id,
  uuid: Schema.String,
  parentUuid: Id,
  /** A compaction starts a new root, and names here what came before it. */
  logicalParentUuid: Id,
  isSidechain: Flag,
  isCompactSummary: Flag,
  isMeta: Flag,
  message: Schema.optional(Schema.Struct({ id: Id, model: Id, content: Content })),
  attachment: Schema.optional(open({ type: Schema.String, prompt: Schema.optional(Content) })),
  rendered: Schema.optional(Schema.Unknown)
})
type Entry = typeof Entry.Type & Pick<Line, "number">
type Block = typeof Block.Type

const decodeEntry = decoder("Claude Code entry", Entry)

const isBoundary = ({ subtype }: Entry) => subtype === "compact_boundary"

/** The echo of a command such as `/compact`, which lies between its summary and what that attaches. */
const isCommand = ({ message }: Entry) =>
  typeof message?.content === "string" && /^<(?:local-)?command-/.test(message.content)

const toBlocks = (content: unknown): ReadonlyArray<Block> =>
  typeof content === "string" ? [{ type: "text", text: content }] : Array.isArray(content) ? content : []

/** What the user typed while the agent was working is logged as an attachment. */
const blocksOf = ({ message, attachment }: Entry) =>
  toBlocks(message?.content ?? (attachment?.type === "queued_command" ? attachment.prompt : undefined))

const isReply = ({ type, message }: Entry) => type === "assistant" && message?.model !== "<synthetic>"

/** Each entry once, up to the last reply, without those of sub-agents unless the file is a sub-agent's own. */
const mainThread = (lines: ReadonlyArray<Line>): ReadonlyArray<Entry> => {
  const unique = new Map<string, Entry>()
  for (const line of lines.filter(({ value }) => "uuid" in value)) {
    const entry = { ...decodeEntry(line), number: line.number }
    if (!unique.has(entry.uuid)) unique.set(entry.uuid, entry)
  }
  const all = [...unique.values()]
  const thread = all.some((entry) => entry.message && !entry.isSidechain) ? all.filter((e) => !e.isSidechain) : all
  return thread.slice(0, thread.findLastIndex(isReply) + 1)
}

/** A compaction that does not name what came before it follows the entry before it. */
const linkOf = (entry: Entry, at: number, entries: ReadonlyArray<Entry>): Link => {
  const before = isBoundary(entry) || entry.isCompactSummary ? entries[at - 1]?.uuid : undefined
  return { id: entry.uuid, parent: entry.parentUuid ?? entry.logicalParentUuid ?? before ?? null }
}

/**
 * Parallel calls fork the chain of parents, so the rest of a reply, its results and what was attached to those can lie
 * beside the branch.
 */
const onBranch = (entries: ReadonlyArray<Entry>): ReadonlySet<Entry> => {
  const branch = lastBranch(entries.map(linkOf))
  const replies = new Set(entries.flatMap((entry) => (branch.has(entry.uuid) && entry.message?.id) || []))
  const kept = (entry: Entry) => branch.has(entry.uuid) || replies.has(entry.message?.id ?? "")
  const blocks = entries.filter(kept).flatMap(blocksOf)
  const unanswered = new Set(blocks.flatMap((block) => block.id ?? []))
  for (const block of blocks) unanswered.delete(block.tool_use_id ?? "")
  const beside = new Set<unknown>()
  for (const entry of entries.filter((each) => !kept(each))) {
    const answers = blocksOf(entry).some((block) => unanswered.delete(block.tool_use_id ?? ""))
    if (answers || ((entry.isMeta || entry.attachment) && beside.has(entry.parentUuid))) beside.add(entry.uuid)
  }
  return new Set(entries.filter((entry) => kept(entry) || beside.has(entry.uuid)))
}

interface Message {
  readonly role: string
  readonly content: Array<Block>
}

/** An attachment joins the message or the result before it, since alone it would pass for the user's request. */
const attach = (messages: Array<Message>, blocks: ReadonlyArray<Block>) => {
  if (blocks.length === 0) return
  if (messages.at(-1)?.role !== "user") messages.push({ role: "user", content: [] })
  const { content } = messages.at(-1)!
  const last = content.at(-1)
  if (last?.type !== "tool_result") content.push(...blocks)
  else content[content.length - 1] = { ...last, content: [...toBlocks(last.content), ...blocks] }
}

export const claudeCode: LogFormat = {
  name: "Claude Code log",
  format: anthropic,
  recognises: (line) => "uuid" in line && "parentUuid" in line,
  toBody: (lines, warn) => {
    const thread = mainThread(lines)
    const branch = onBranch(thread)
    const apart = thread.filter((entry) => entry.message && !branch.has(entry))
    leftOut(warn, "messages that do not lead to its last reply, as after a rewind", apart)

    const messages: Array<Message> = []
    const replies = new Map<unknown, Array<Block>>()
    // After its summary, Claude Code attaches again what the replayed messages still hold.
    let restoring = false
    for (const entry of branch) {
      if (isBoundary(entry) || (entry.message && !isCommand(entry))) {
        restoring = messages.length > 0 && (entry.isCompactSummary ?? isBoundary(entry))
      }
      if (entry.attachment && entry.attachment.type !== "queued_command") {
        if (!restoring) attach(messages, attachedBlocks(entry.attachment, entry.rendered))
        continue
      }
      const role = entry.type === "assistant" ? "assistant" : "user"
      const content = [...blocksOf(entry)]
      // A summary stands for messages that are replayed themselves, and no model wrote a synthetic reply.
      const standIn = (entry.isCompactSummary && restoring) || entry.message?.model === "<synthetic>"
      if (standIn || (role === "user" && content.length === 0)) continue
      // Some gateways give every reply the same id.
      if (role === "user" && typeof entry.message?.content === "string" && !entry.isMeta) replies.clear()
      // Each block of a reply has a line of its own, and results can come between them.
      const begun = replies.get(entry.message?.id)
      if (begun) for (const block of content) begun.push(block)
      else messages.push({ role, content })
      if (!begun && entry.message?.id) replies.set(entry.message.id, content)
    }
    return { messages }
  }
}
