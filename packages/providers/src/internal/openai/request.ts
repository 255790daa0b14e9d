/** Writes a call as a request to `/responses`, or to `/responses/compact`. */
import type { Tuning } from "@pleat/core/CallSettings"
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import type * as Schema from "effect/Schema"
import type * as Sdk from "openai/resources/responses/responses"
import { encodeRequest } from "../../codecs/OpenAiResponses.ts"
import type { Post } from "../http.ts"
import { fieldsOf } from "../parts.ts"
import type { Call } from "../provider.ts"
import { format, openai } from "./items.ts"

export interface Settings {
  readonly model: string
  readonly official: boolean
  readonly defaults: Omit<Tuning, "reasoningEffort"> & { readonly reasoningEffort?: string | undefined }
  /** What a call may set. The model would refuse the rest. */
  readonly tuning: ReadonlyArray<keyof Tuning>
  readonly body: Schema.JsonObject
}

/** OpenAI refuses a lower limit. */
const MIN_OUTPUT_TOKENS = 16

/** Nothing is stored, so reasoning must bring its content: encrypted for OpenAI, in the clear for open models. */
const isReplayable = (part: Prompt.ReasoningPart, official: boolean) => {
  const { encryptedContent, itemId, type } = openai(part)
  return itemId !== undefined && (Boolean(encryptedContent) || (!official && type === "reasoning_text"))
}

const ledTo = (reasoning: Prompt.ReasoningPart, next: Prompt.Part) => {
  const { itemId: reasoningId } = openai(reasoning)
  const { follows = reasoningId, itemId } = openai(next)
  return follows === reasoningId && (itemId !== undefined || Opaque.of(next)?.format === format)
}

const withoutId = <Part extends Prompt.Part>(part: Part): Part => {
  if (openai(part).itemId === undefined) return part
  const { itemId: _, ...rest } = fieldsOf(part.options.openai)
  return { ...part, options: { ...part.options, openai: rest } }
}

/**
 * OpenAI refuses reasoning without the item that it led to, and an item's id without the reasoning that led to it. So
 * reasoning goes only where that item still follows, and ids go only after reasoning.
 */
const paired = (parts: ReadonlyArray<Prompt.AssistantMessagePart>, official: boolean) => {
  const sent = new Set<Prompt.Part>()
  for (const [at, part] of [...parts.entries()].reverse()) {
    const next = parts[at + 1]
    if (part.type !== "reasoning" || next === undefined || !isReplayable(part, official)) continue
    if (next.type === "reasoning" ? sent.has(next) : ledTo(part, next)) sent.add(part)
  }
  let reasoned = false
  return parts.flatMap((part) => {
    if (part.type !== "reasoning") return reasoned ? part : withoutId(part)
    reasoned = sent.has(part)
    return reasoned ? part : []
  })
}

/** One of the request's nested objects: the caller's extra fields, and those of ours that have a value. */
const nested = (extra: unknown, own: object) => {
  const fields = [...Object.entries(fieldsOf(extra)), ...Object.entries(own)].filter(([, value]) => value !== undefined)
  return fields.length === 0 ? undefined : Object.fromEntries(fields)
}

const tuned = <Key extends keyof Tuning>(key: Key, call: Call, { defaults, tuning }: Settings) =>
  (tuning.includes(key) ? call.settings[key] : undefined) ?? defaults[key]

/** The fields that a turn and a compaction share, and that the cache depends on. */
const conversationOf = (call: Call, settings: Settings) => {
  const messages = call.messages
    .map((each) => (each.role === "assistant" ? { ...each, content: paired(each.content, settings.official) } : each))
    .filter(({ content }) => content.length > 0)
  return {
    ...encodeRequest({ model: settings.model, prompt: Prompt.fromMessages(messages), tools: call.tools }),
    reasoning: nested(settings.body.reasoning, { effort: tuned("reasoningEffort", call, settings) })
  }
}

export const request = (call: Call, settings: Settings): Post => {
  const { output, toolChoice: choice } = call
  const limit = tuned("maxOutputTokens", call, settings)
  const textFormat: Sdk.ResponseFormatTextJSONSchemaConfig | undefined = output && {
    type: "json_schema",
    name: output.name.replace(/[^\w-]/g, "_").slice(0, 64),
    schema: output.schema,
    strict: true
  }
  const own: Sdk.ResponseCreateParams = {
    ...(choice && { tool_choice: typeof choice === "object" ? { type: "function", name: choice.tool } : choice }),
    ...(limit !== undefined && { max_output_tokens: Math.max(limit, MIN_OUTPUT_TOKENS) })
  }
  const text = nested(settings.body.text, { format: textFormat, verbosity: tuned("verbosity", call, settings) })
  return {
    path: "/responses",
    body: { store: false, ...settings.body, ...conversationOf(call, settings), ...own, text }
  }
}

/** The extra fields that `/responses/compact` takes too. */
const SHARED: ReadonlyArray<keyof Sdk.ResponseCompactParams> = [
  "prompt_cache_key",
  "prompt_cache_options",
  "prompt_cache_retention",
  "safety_identifier",
  "service_tier"
]

export const compactRequest = (call: Call, settings: Settings): Post => ({
  path: "/responses/compact",
  body: { ...Object.fromEntries(SHARED.map((key) => [key, settings.body[key]])), ...conversationOf(call, settings) }
})
