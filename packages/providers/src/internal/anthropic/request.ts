/** Writes a call as a request to `/messages`. */
import type * as Sdk from "@anthropic-ai/sdk/resources/beta/messages/messages"
import type * as Schema from "effect/Schema"
import type { Post } from "../http.ts"
import { fieldsOf } from "../parts.ts"
import type { Call } from "../provider.ts"
import { encodeTools } from "../tools.ts"
import { type Block, type CacheControl, encodePrompt, encodeTool, format } from "./blocks.ts"
import { unmarked, withBreakpoints } from "./breakpoints.ts"
import { isBlank, shape, unableToThink } from "./shape.ts"

export type Thinking =
  | { readonly type: "adaptive" | "disabled" }
  | { readonly type: "enabled"; readonly budgetTokens: number }
export type Effort = "low" | "medium" | "high" | "xhigh" | "max"

export interface Settings {
  readonly model: string
  readonly maxTokens: number
  readonly contextWindow: number | undefined
  readonly thinking: Thinking | undefined
  readonly effort: Effort | undefined
  /** The model takes an effort, so a call may set one. */
  readonly takesEffort: boolean
  readonly ttl: CacheControl["ttl"]
  readonly betas: ReadonlyArray<string>
  readonly body: Schema.JsonObject
}

/** What a request for a compaction adds. */
export type Compacting = Pick<Sdk.MessageCreateParams, "compaction"> & { readonly edit?: Sdk.BetaCompact20260112Edit }

const ON_DEMAND_BETA = "compact-2026-09-04"
const THRESHOLD_BETA = "compact-2026-01-12"
export const LOWEST_THRESHOLD = 50_000

const toolChoiceOf = ({ toolChoice: choice }: Call): Sdk.BetaToolChoice | undefined =>
  typeof choice === "object"
    ? { type: "tool", name: choice.tool }
    : choice && { type: choice === "none" ? "none" : "any" }

const thinkingOf = (thinking: Thinking): Sdk.BetaThinkingConfigParam =>
  thinking.type === "enabled" ? { type: "enabled", budget_tokens: thinking.budgetTokens } : { type: thinking.type }

/** The limit has to leave room beyond a thinking budget, and changing the budget would lose the cache. */
const maxTokensOf = ({ maxTokens }: Settings, thinking: Thinking | undefined, asked = maxTokens) =>
  thinking?.type === "enabled" ? Math.max(asked, Math.min(maxTokens, asked + thinking.budgetTokens)) : asked

/**
 * A summary call ends in an instruction that is never sent again. The rest is written just as the turn that it
 * repeats, so that it is read from the cache, and the instruction follows the last breakpoint.
 */
const conversationOf = (call: Call, settings: Settings) => {
  const oneOff = call.settings.purpose === "summary" && call.messages.at(-1)?.role === "user"
  const lasting = encodePrompt(oneOff ? call.messages.slice(0, -1) : call.messages)
  const shaped = shape(lasting.messages)
  const unthinking = settings.thinking?.type === "enabled" ? unableToThink(shaped) : undefined
  const { messages, system, tools } = withBreakpoints(
    {
      // A definition is marked just as a block is.
      tools: (encodeTools(call.tools, format, encodeTool) ?? []) as ReadonlyArray<Block>,
      system: lasting.system.filter((block) => !isBlank(block)),
      messages: unthinking ?? shaped
    },
    settings.ttl
  )
  const instruction = oneOff ? encodePrompt(call.messages.slice(-1)).messages.flatMap(({ content }) => content) : []
  return {
    tools: tools.length > 0 ? tools : undefined,
    system: system.length > 0 ? system : undefined,
    messages: oneOff ? shape([...messages, { role: "user", content: instruction.map(unmarked) }]) : messages,
    thinking: unthinking === undefined ? settings.thinking : undefined
  }
}

export const request = (call: Call, settings: Settings, { compaction, edit: asked }: Compacting = {}): Post => {
  const { thinking, ...conversation } = conversationOf(call, settings)
  const blocks = conversation.messages.flatMap(({ content }) => content.filter(({ type }) => type === "compaction"))
  const signed = compaction != null || blocks.some((block) => block.signature)
  // An unsigned block is read only beside its edit. At this threshold the server adds no compactions of its own.
  const value = Math.max(LOWEST_THRESHOLD, settings.contextWindow ?? 1_000_000)
  const replay: Sdk.BetaCompact20260112Edit = { type: "compact_20260112", trigger: { type: "input_tokens", value } }

  const { context_management, output_config, stop_sequences, ...extra } = settings.body
  const { edits: given } = fieldsOf(context_management)
  const own: ReadonlyArray<unknown> = Array.isArray(given) ? given : []
  const isCompact = (each: unknown) => fieldsOf(each).type === replay.type
  const edit = asked ?? (signed ? undefined : (own.find(isCompact) ?? (blocks.length > 0 ? replay : undefined)))
  const edits = compaction ? [] : [...own.filter((each) => !isCompact(each)), ...(edit ? [edit] : [])]

  const effort = (settings.takesEffort ? call.settings.reasoningEffort : undefined) ?? settings.effort
  const output: Sdk.BetaOutputConfig = {
    ...fieldsOf(output_config),
    ...(effort && { effort }),
    ...(call.output && { format: { type: "json_schema", schema: call.output.schema } })
  }
  const betas = new Set([...settings.betas, ...(signed ? [ON_DEMAND_BETA] : []), ...(edit ? [THRESHOLD_BETA] : [])])
  return {
    path: "/messages",
    headers: betas.size > 0 ? { "anthropic-beta": [...betas].join(",") } : {},
    body: {
      ...extra,
      ...({
        model: settings.model,
        max_tokens: maxTokensOf(settings, thinking, call.settings.maxOutputTokens),
        ...conversation,
        tool_choice: toolChoiceOf(call),
        ...(thinking && { thinking: thinkingOf(thinking) }),
        output_config: Object.keys(output).length > 0 ? output : undefined,
        stop_sequences: compaction ? undefined : stop_sequences,
        context_management: edits.length > 0 ? { edits } : undefined,
        compaction
      } satisfies { [Field in keyof Sdk.MessageCreateParams]?: unknown })
    }
  }
}
