/** Decides, from numbers alone, whether to compact. A request that would not fit is compacted whatever it says. */
import type { Prices } from "@pleat/core/ModelProfile"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import type { Reason } from "./CompactionEvent.ts"

/** Sizes are in the model's tokens. */
export interface Situation {
  /** The request as it stands. */
  readonly tokens: number
  readonly trigger: number
  /** Where a background pass is due. */
  readonly prepareAt: number
  /** What a compaction can be expected to leave. */
  readonly after: number
  /** The system prompt and the tools, which stay cached through a compaction. */
  readonly fixed: number
  /** How long a summary can be expected to be. */
  readonly summary: number
  /** What each call has added, on average. */
  readonly growth: number
  /** Tokens that a compaction would have removed, summed over the calls that carried them since the last one. */
  readonly carried: number
  readonly cache: "warm" | "expired" | "none"
  readonly prices: Prices | undefined
}

export type Decision =
  | { readonly action: "keep" }
  /** Write a summary in the background, for later. */
  | { readonly action: "prepare" }
  /** `soon`: as soon as it can be done without the call waiting. */
  | { readonly action: "compact"; readonly when: "now" | "soon"; readonly reason: Reason }

export type Trigger = (situation: Situation) => Decision

/** Compacts only when the window asks for it. */
export const fit: Trigger = ({ tokens, trigger, prepareAt }) =>
  tokens >= trigger
    ? { action: "compact", when: "now", reason: { rule: "trigger", figures: { tokens, trigger } } }
    : { action: tokens >= prepareAt ? "prepare" : "keep" }

/** The usual ratios, for a model whose prices are not known. */
const RELATIVE_PRICES: Prices = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 }

/**
 * Also compacts once old context has cost as much to carry as it costs to remove. Under steady growth that is the
 * cheapest interval, and however the conversation goes on, compacting at most doubles what was already spent on it.
 */
export const economy: Trigger = (situation) => {
  const { tokens, after, fixed, summary, growth, carried, cache, prices = RELATIVE_PRICES } = situation
  const byWindow = fit(situation)
  if (byWindow.action === "compact" || tokens <= after) return byWindow

  const read = cache === "none" ? prices.input : prices.cacheRead
  const write = cache === "none" ? prices.input : prices.cacheWrite
  const paid = carried * read
  const summaryCall = tokens * (cache === "warm" ? read : prices.input) + summary * prices.output
  // Once the cache has expired the whole request is written again anyway, and a smaller one is cheaper to write.
  const rewrite = cache === "expired" ? (after - tokens) * write : (after - fixed) * (write - read)
  // The agent fetches again something it can no longer see: one more call, with a call's worth of new text.
  const rereads = after * read + growth * (write + prices.output)
  const price = summaryCall + rewrite + rereads
  if (paid <= 0 || paid < price) return byWindow

  const dollars = Object.entries({ paid, price, summaryCall, rewrite, rereads }).map(([name, n]) => [name, n / 1e6])
  const figures = { tokens, after, growth, carried, ...Object.fromEntries(dollars) }
  return cache === "expired"
    ? { action: "compact", when: "now", reason: { rule: "economy-cache-expired", figures } }
    : { action: "compact", when: "soon", reason: { rule: "economy", figures } }
}

/** Takes the place of the `policy` option's trigger. */
export const Trigger = Context.Reference<Trigger | undefined>("pleat/Trigger", { defaultValue: () => undefined })

export const layer = (trigger: Trigger): Layer.Layer<never> => Layer.succeed(Trigger, trigger)
