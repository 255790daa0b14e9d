/** A Claude Code log as an Anthropic Messages body. */
import * as Schema from "effect/Schema"
import { anthropic } from "./bodies.ts"
import { decoder, lastBranch, type Line, type LogFormat, open } from "./log.ts"

const Id = Schema.optional(Schema.NullOr(Schema.String))
const Flag = Schema.optional(Schema.Boolean)
const Block = open({ type: Schema.String, id: Id, tool_use_id: Id })
const Content = Schema.Union([Schema.String, Schema.Array(Block)])

const Entry = Schema.Struct({
  type: Schema.String,
  uuid: Schema.String,
  parentUuid: Id,
  /** A compaction starts a new root, and names here what came before it. */
  logicalParentUuid: Id,
  isSidechain: Flag,
  isCompactSummary: Flag,
  message: Schema.optional(Schema.Struct({ id: Id, model: Id, content: Content })),
  attachment: Schema.optional(Schema.Struct({ type: Schema.String, prompt: Schema.optional(Content) }))
})
type Entry = typeof Entry.Type
type Block = typeof Block.Type

const decodeEntry = decoder("Claude Code entry", Entry)

/** What the user typed while the agent was working is logged as an attachment. */
const blocksOf = ({ message, attachment }: Entry): ReadonlyArray<Block> => {
  const content = message?.content ?? (attachment?.type === "queued_command" ? attachment.prompt : undefined) ?? []
  return typeof content === "string" ? [{ type: "text", text: content }] : content
}

/** Each entry once, up to the last message, without those of sub-agents unless the file is a sub-agent's own. */
const mainThread = (lines: ReadonlyArray<Line>): ReadonlyArray<Entry> => {
  const unique = new Map<string, Entry>()
  for (const entry of lines.filter(({ value }) => "uuid" in value).map(decodeEntry)) {
    if (!unique.has(entry.uuid)) unique.set(entry.uuid, entry)
  }
  const all = [...unique.values()]
  const thread = all.some((entry) => entry.message && !entry.isSidechain) ? all.filter((e) => !e.isSidechain) : all
  return thread.slice(0, thread.findLastIndex((entry) => entry.message !== undefined) + 1)
}

/** Parallel calls fork the chain of parents, so the rest of a reply and its results can lie beside the branch. */
const onBranch = (entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  const branch = lastBranch(entries.map((e) => ({ id: e.uuid, parent: e.parentUuid ?? e.logicalParentUuid ?? null })))
  const replies = new Set(entries.flatMap((entry) => (branch.has(entry.uuid) && entry.message?.id) || []))
  const kept = (entry: Entry) => branch.has(entry.uuid) || replies.has(entry.message?.id ?? "")
  const blocks = entries.filter(kept).flatMap(blocksOf)
  const unanswered = new Set(blocks.flatMap((block) => block.id ?? []))
  for (const block of blocks) unanswered.delete(block.tool_use_id ?? "")
  return entries.filter((entry) => kept(entry) || blocksOf(entry).some((b) => unanswered.delete(b.tool_use_id ?? "")))
}

export const claudeCode: LogFormat = {
  name: "Claude Code log",
  format: anthropic,
  recognises: (line) => "uuid" in line && "parentUuid" in line,
  toBody: (lines) => {
    const messages: Array<{ role: string; content: Array<Block> }> = []
    const replies = new Map<unknown, Array<Block>>()
    for (const entry of onBranch(mainThread(lines))) {
      const role = entry.type === "assistant" ? "assistant" : "user"
      const content = [...blocksOf(entry)]
      // A summary stands for messages that are replayed themselves, and no model wrote a synthetic reply.
      const standIn = (entry.isCompactSummary && messages.length > 0) || entry.message?.model === "<synthetic>"
      if (standIn || (role === "user" && content.length === 0)) continue
      // Each block of a reply has a line of its own, and results can come between them.
      const begun = replies.get(entry.message?.id)
      if (begun) for (const block of content) begun.push(block)
      else messages.push({ role, content })
      if (!begun && entry.message?.id) replies.set(entry.message.id, content)
    }
    return { messages }
  }
}
