/** Compaction by Anthropic. Both forms give one block, which is replayed as the first message. */
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Response from "effect/ai/Response"
import * as Effect from "effect/Effect"
import { type Http, unusable } from "../http.ts"
import type { Compactor } from "../provider.ts"
import { decodeAssistant } from "./blocks.ts"
import { inputOf, overflowOf, Reply, sum } from "./reply.ts"
import { type Compacting, LOWEST_THRESHOLD, request, type Settings } from "./request.ts"

export type Form = "on-demand" | "threshold"

/** The model thinks before it summarises, and a reply that runs out has no summary at all. */
const MIN_OUTPUT_TOKENS = 16_000

/** Anthropic's `instructions` replace its own, so added ones need something to be added to. */
const INSTRUCTIONS =
  "Summarise this conversation so that the work can go on from the summary alone: the goal, the constraints, what is " +
  "done, the decisions, the next steps, and the exact names, paths and errors that are still needed. Call no tools."

const askFor = (form: Form, added: string | undefined): Compacting => {
  const instructions = added ? { instructions: `${INSTRUCTIONS}\n\n${added}` } : {}
  if (form === "on-demand") return { compaction: { type: "summarize", ...instructions } }
  const trigger = { type: "input_tokens", value: LOWEST_THRESHOLD } as const
  return { edit: { type: "compact_20260112", trigger, pause_after_compaction: true, ...instructions } }
}

export const compactor = (form: Form, http: Http, settings: Settings): Compactor => ({
  options: ["instructions", "maxOutputTokens", ...(settings.takesEffort ? (["reasoningEffort"] as const) : [])],
  // Under the threshold the model would be paid to answer instead, so an estimate has to clear it well.
  minTokens: form === "threshold" ? 1.2 * LOWEST_THRESHOLD : undefined,
  keepsReasoning: form === "on-demand",
  compact: Effect.fnUntraced(function* (call, options) {
    const { maxOutputTokens = Math.max(settings.maxTokens, MIN_OUTPUT_TOKENS) } = options
    // A forced tool is refused here.
    const toolChoice = call.toolChoice === "none" ? "none" : undefined
    const asked = { ...call, toolChoice, settings: { ...call.settings, maxOutputTokens } } as const
    const reply = yield* http.json(request(asked, settings, askFor(form, options.instructions)), Reply)

    const part = reply.content.map(decodeAssistant).findLast((each) => Opaque.of(each)?.kind === "compaction")
    const block = part && Opaque.of(part)
    if (part?.type !== "text" || block === undefined || part.text.trim() === "") {
      return yield* overflowOf(reply) ?? unusable("the compaction holds no summary")
    }
    // The top-level counts leave compaction out.
    const passes = reply.usage?.iterations?.length ? reply.usage.iterations : [reply.usage ?? {}]
    const written = sum(passes, "output_tokens")
    const sized = written > 0 ? { ...block, tokens: written } : block
    return {
      messages: [Prompt.assistantMessage({ content: [Opaque.part(sized, part.text)] })],
      summary: part.text,
      usage: new Response.Usage({ inputTokens: inputOf(passes), outputTokens: { total: written } })
    }
  })
})
