import type * as Response from "effect/ai/Response"
import type { Usage } from "../../Artifact.ts"

/** The whole prompt, with cached tokens counted once. */
export const promptTokens = (usage: Response.Usage | undefined): number => {
  const { total = 0, uncached = 0, cacheRead = 0, cacheWrite = 0 } = usage?.inputTokens ?? {}
  return total || uncached + cacheRead + cacheWrite
}

export const ofCall = (usage: Response.Usage | undefined): Usage => ({
  calls: 1,
  inputTokens: promptTokens(usage),
  cacheReadTokens: usage?.inputTokens.cacheRead ?? 0,
  cacheWriteTokens: usage?.inputTokens.cacheWrite ?? 0,
  outputTokens: usage?.outputTokens.total ?? 0
})

export const add = (a: Usage, b: Usage): Usage => ({
  calls: a.calls + b.calls,
  inputTokens: a.inputTokens + b.inputTokens,
  cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
  cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  outputTokens: a.outputTokens + b.outputTokens
})
