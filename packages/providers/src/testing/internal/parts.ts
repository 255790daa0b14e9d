/** A scripted reply as the parts that a provider layer returns. */
import type * as Response from "effect/ai/Response"
import type { Reply, Usage } from "../ScriptedModel.ts"

/** The key under which a reasoning part carries its signature. */
export const SIGNATURE = "pleat/signature"

export interface Signed extends Reply {
  readonly signature?: number | undefined
}

type Part = Extract<
  Response.PartEncoded,
  { readonly type: "response-metadata" | "reasoning" | "text" | "tool-call" | "finish" }
>

export const usage = ({ input, cacheRead, cacheWrite, output, reasoning }: Usage = {}) => ({
  inputTokens: { total: input, uncached: input && input - (cacheRead ?? 0) - (cacheWrite ?? 0), cacheRead, cacheWrite },
  outputTokens: { total: output, text: output && output - (reasoning ?? 0), reasoning }
})

export const of = (reply: Signed, id: string, modelId: string): Array<Part> => {
  const { reasoning, text, toolCalls = [], signature } = reply
  const parts: Array<Part> = [{ type: "response-metadata", id: `resp_${id}`, modelId }]
  if (reasoning !== undefined) {
    parts.push({
      type: "reasoning",
      text: reasoning,
      metadata: signature === undefined ? {} : { [SIGNATURE]: signature }
    })
  }
  if (text !== undefined) parts.push({ type: "text", text })
  for (const [index, call] of toolCalls.entries()) {
    const { name, params = {}, providerExecuted } = call
    parts.push({
      type: "tool-call",
      id: call.id ?? `call_${id}_${index}`,
      name,
      params,
      ...(providerExecuted && { providerExecuted })
    })
  }
  if (reply.fail !== undefined) return parts
  const reason = reply.finishReason ?? (toolCalls.length > 0 ? "tool-calls" : "stop")
  return [...parts, { type: "finish", reason, usage: usage(reply.usage) }]
}

/** Text comes in two deltas, so that a reader that keeps only one is found out. */
export const streamed = (part: Part): Array<Response.StreamPartEncoded> => {
  if (part.type !== "text" && part.type !== "reasoning") return [part]
  const { type, text, metadata = {} } = part
  const cut = text.indexOf(" ", text.length / 2) + 1
  const deltas = [text.slice(0, cut), text.slice(cut)].filter((delta) => delta !== "")
  return [
    { type: `${type}-start`, id: type },
    ...deltas.map((delta) => ({ type: `${type}-delta` as const, id: type, delta })),
    { type: `${type}-end`, id: type, metadata }
  ]
}
