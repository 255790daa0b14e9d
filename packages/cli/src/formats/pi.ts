/** A pi session as an Anthropic Messages body. Its compactions and context edits are left out: Pleat makes its own. */
import * as Schema from "effect/Schema"
import { anthropic } from "./bodies.ts"
import { decoder, lastBranch, leftOut, type Line, type LogFormat } from "./log.ts"

const { Literal, optional, String: Text, Struct } = Schema

const Block = Schema.Union([
  Struct({ type: Literal("text"), text: Text }),
  Struct({ type: Literal("image"), data: Text, mimeType: Text }),
  Struct({ type: Literal("thinking"), thinking: Text, thinkingSignature: optional(Text) }),
  Struct({ type: Literal("toolCall"), id: Text, name: Text, arguments: Schema.Unknown })
])
const Content = Schema.Union([Text, Schema.Array(Block)])
const Tool = Struct({ name: Text, description: optional(Text), parameters: optional(Schema.Unknown) })

const System = Struct({
  role: Literal("system"),
  content: Content,
  sections: optional(Schema.Record(Text, Schema.NullOr(Text))),
  toolsAdded: optional(Schema.Array(Tool)),
  toolsRemoved: optional(Schema.Array(Tool))
})

const Message = Schema.Union([
  System,
  Struct({ role: Schema.Literals(["user", "custom", "hookMessage"]), content: Content }),
  Struct({ role: Literal("assistant"), content: Content, stopReason: optional(Schema.Unknown) }),
  Struct({ role: Literal("toolResult"), toolCallId: Text, content: Content, isError: optional(Schema.Boolean) }),
  Struct({ role: Literal("bashExecution"), command: Text, output: Text, excludeFromContext: optional(Schema.Boolean) })
])
type Message = typeof Message.Type

/** A program that embeds pi can add roles of its own, which pi sends to no model. */
const ROLES = new Set<string>(
  Message.members.flatMap(({ fields: { role } }) => ("literals" in role ? role.literals : [role.literal]))
)

const decodeRole = decoder("pi message", Struct({ message: Struct({ role: Text }) }))
const decodeLink = decoder("pi entry", Struct({ id: Text, parentId: Schema.NullOr(Text) }))
const decodeMessage = decoder("pi message", Struct({ message: Message }))
const decodeCustom = decoder("pi message", Struct({ content: Content }))
const decodeBranchSummary = decoder("pi branch summary", Struct({ summary: Text }))

const hasUnknownRole = (line: Line) => line.value.type === "message" && !ROLES.has(decodeRole(line).message.role)

const messagesOf = (line: Line): ReadonlyArray<Message> => {
  switch (line.value.type) {
    case "message":
      return hasUnknownRole(line) ? [] : [decodeMessage(line).message]
    case "custom_message":
      return [{ role: "user", content: decodeCustom(line).content }]
    case "branch_summary":
      return [{ role: "user", content: decodeBranchSummary(line).summary }]
    default:
      return []
  }
}

const toBlock = (block: typeof Block.Type): object => {
  switch (block.type) {
    case "text":
      return block
    case "image":
      return { type: "image", source: { type: "base64", media_type: block.mimeType, data: block.data } }
    case "thinking":
      return { type: "thinking", thinking: block.thinking, signature: block.thinkingSignature ?? "" }
    case "toolCall":
      return { type: "tool_use", id: block.id, name: block.name, input: block.arguments }
  }
}

const toBlocks = (content: typeof Content.Type): ReadonlyArray<object> =>
  typeof content === "string" ? (content === "" ? [] : [{ type: "text", text: content }]) : content.map(toBlock)

const toMessages = (message: Message): ReadonlyArray<object> => {
  const user = (content: ReadonlyArray<object>) => [{ role: "user", content }]
  switch (message.role) {
    case "system":
      return []
    case "assistant":
      // pi logs a reply that broke off, and sends it to no model.
      if (message.stopReason === "error" || message.stopReason === "aborted") return []
      return [{ role: "assistant", content: toBlocks(message.content) }]
    case "toolResult": {
      const { toolCallId, content, isError = false } = message
      return user([{ type: "tool_result", tool_use_id: toolCallId, content: toBlocks(content), is_error: isError }])
    }
    case "bashExecution":
      return message.excludeFromContext ? [] : user(toBlocks(`$ ${message.command}\n${message.output}`))
    default:
      return user(toBlocks(message.content))
  }
}

/** System messages patch the prompt's sections and the tools. A body has room only for how they ended up. */
const preamble = (patches: ReadonlyArray<typeof System.Type>) => {
  const sections = new Map(patches.flatMap((patch) => Object.entries(patch.sections ?? {})))
  const tools = new Map<string, object>()
  for (const { toolsAdded = [], toolsRemoved = [] } of patches) {
    for (const { name } of toolsRemoved) tools.delete(name)
    for (const { parameters = {}, ...tool } of toolsAdded) tools.set(tool.name, { ...tool, input_schema: parameters })
  }
  const texts = [...patches.map((patch) => patch.content), ...sections.values()]
  return {
    system: texts.flatMap((text) => toBlocks(text ?? "")),
    ...(tools.size > 0 && { tools: [...tools.values()] })
  }
}

export const pi: LogFormat = {
  name: "pi log",
  format: anthropic,
  recognises: (line) => line.type === "session" && "cwd" in line,
  toBody: (lines, warn) => {
    // The first version of the format is a plain list, with no links.
    const linked = (line: Line) => "parentId" in line.value
    const branch = lastBranch(
      lines
        .filter(linked)
        .map(decodeLink)
        .map(({ id, parentId }) => ({ id, parent: parentId }))
    )
    const kept = lines.filter((line) => !linked(line) || branch.has(String(line.value.id)))
    leftOut(warn, "messages of an unknown role", kept.filter(hasUnknownRole))
    const messages = kept.flatMap(messagesOf)
    return {
      ...preamble(messages.filter((message) => message.role === "system")),
      messages: messages.flatMap(toMessages)
    }
  }
}
