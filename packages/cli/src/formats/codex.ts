/** A Codex rollout as an OpenAI Responses body. */
import * as Schema from "effect/Schema"
import { responses } from "./bodies.ts"
import { decoder, type LogFormat, open } from "./log.ts"

const Text = Schema.Struct({ text: Schema.String })
const Item = open({ type: Schema.String })
const line = <A>(payload: Schema.Codec<A, unknown>) => decoder("Codex entry", Schema.Struct({ payload }))

const decodeMeta = line(Schema.Struct({ base_instructions: Schema.optional(Schema.NullOr(Text)) }))
const decodeItem = line(Item)
const isRollback = Schema.is(Schema.Struct({ type: Schema.Literal("thread_rolled_back"), num_turns: Schema.Int }))
/** A fork's log may hold only its own entries, and point to its parent's for the rest. */
const isFork = Schema.is(Schema.Struct({ history_base: Schema.Struct({ end_ordinal_exclusive: Schema.Int }) }))
const isUserMessage = Schema.is(Schema.Struct({ role: Schema.Literal("user"), content: Schema.Array(Item) }))

/** Codex's own bookkeeping, and its compactions: the items that those stand for are replayed themselves. */
const NOT_REPLAYED = new Set(["ghost_snapshot", "compaction", "compaction_summary", "context_compaction"])

/** Codex also speaks in the user's role, under these tags. Any other tag is the user's own. */
const TAGS = [
  "agent_message_board_notification",
  "codex_internal_context",
  "environment_context",
  "external_\\w+",
  "goal_context",
  "hook_prompt",
  "recommended_plugins",
  "skill",
  "subagent_notification",
  "turn_aborted",
  "user_instructions",
  "user_shell_command"
]
const INJECTED = new RegExp(`^\\s*(?:<(?:${TAGS.join("|")})[ >]|# AGENTS\\.md instructions)`, "i")

/** As Codex counts turns when it rolls them back. */
const startsTurn = (item: typeof Item.Type) =>
  item.type === "agent_message" ||
  (isUserMessage(item) && !item.content.some(({ text }) => INJECTED.test(String(text))))

/** Codex answers this item with the output of a function call, which would otherwise have no call. */
const withCall = (item: typeof Item.Type) =>
  item.type === "local_shell_call"
    ? { type: "function_call", call_id: item.call_id, name: "local_shell", arguments: JSON.stringify(item.action) }
    : item

export const codex: LogFormat = {
  name: "Codex log",
  format: responses,
  recognises: ({ type }) => type === "session_meta" || type === "response_item",
  toBody: (lines, warn) => {
    const input: Array<typeof Item.Type> = []
    const turnStarts: Array<number> = []
    let instructions: string | undefined
    for (const each of lines) {
      const { type, payload } = each.value
      if (type === "session_meta") instructions ??= decodeMeta(each).payload.base_instructions?.text
      if (type === "session_meta" && isFork(payload)) {
        const entries = payload.history_base.end_ordinal_exclusive
        warn(`continues another log, named by history_base on line ${each.number}. Entries left out: ${entries}.`)
      }
      if (type === "event_msg" && isRollback(payload) && payload.num_turns > 0) {
        input.length = turnStarts.splice(-payload.num_turns)[0] ?? input.length
      }
      if (type !== "response_item") continue
      const item = decodeItem(each).payload
      if (startsTurn(item)) turnStarts.push(input.length)
      if (!NOT_REPLAYED.has(item.type)) input.push(withCall(item))
    }
    return { ...(instructions && { instructions }), input }
  }
}
