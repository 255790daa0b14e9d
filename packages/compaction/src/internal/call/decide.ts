/** Asks the trigger, within the bounds that the window, the options and the user's controls set. */
import * as Effect from "effect/Effect"
import { type Decision, fit, type Situation } from "../../Trigger.ts"
import * as Pass from "../summary/pass.ts"
import { select } from "../thread/select.ts"
import * as Storage from "../thread/storage.ts"
import { cacheState } from "../summary/fork.ts"
import { growthOf, tailOf } from "../ladder/room.ts"
import type { Turn } from "./turn.ts"

/** Until the conversation has had one. */
const USUAL_SUMMARY_TOKENS = 1_000

/** Each reply since the last compaction stands for a call that carried all that came before it. */
const carriedBeyond = ({ view, body, ratio }: Turn, kept: number): number => {
  const since = view.shape.envelope?.through ?? 0
  let carried = 0
  for (const { start, total, size } of view.steps) {
    if (start >= since && body[start]!.role === "assistant")
      carried += Math.max(0, (total.tokens - size.tokens) * ratio - kept)
  }
  return Math.round(carried)
}

/** A conversation that goes on with no report reaches the limit by its high count, well before the trigger. */
const hastened = (turn: Turn): number => {
  const { view, budget } = turn
  const isNewView = turn.change.first || turn.modelSwitched || (turn.rapport.anchor?.sent.view ?? view) !== view
  if (isNewView || turn.anchorOf(view) !== undefined) return 0
  const { tokens, high } = turn.count(view)
  return Math.max(0, budget.trigger - (budget.limit * tokens) / Math.max(1, high))
}

const situationOf = (turn: Turn, tokens: number): Situation => {
  const { view, budget, ratio } = turn
  const { summary, envelope } = view.shape
  const growth = growthOf(turn)
  const tail = tailOf(turn, growth)
  // A text's length is a good enough guess here, and is free on every call.
  const summaryTokens = summary ? (summary.text.length / 4) * ratio : Math.min(USUAL_SUMMARY_TOKENS, budget.summary)
  const overhead = summary && envelope ? view.overhead.tokens * ratio : summaryTokens + budget.envelope

  const fixed = turn.fixed.tokens * ratio
  return {
    tokens,
    trigger: budget.trigger,
    prepareAt: budget.prepareAt - hastened(turn),
    after: Math.round(fixed + overhead + tail),
    fixed,
    summary: summaryTokens,
    growth: Math.round(growth),
    // It walks the view, and `fit` never reads it.
    carried: turn.engine.trigger === fit ? 0 : carriedBeyond(turn, overhead + tail),
    cache: cacheState(turn),
    prices: turn.call.profile.prices
  }
}

const now = (rule: string, figures: Record<string, number>): Decision => ({
  action: "compact",
  when: "now",
  reason: { rule, figures }
})

const ask = (turn: Turn): Decision => {
  const { engine, thread, view, budget, body } = turn
  const { enabled = true, floor = 0 } = engine.options
  const tokens = Math.ceil(turn.load(view))
  if (enabled && !turn.fits(view)) {
    const { bytes } = turn.sizeOf(view)
    return bytes > budget.maxBytes
      ? now("bytes", { bytes, limit: budget.maxBytes })
      : now("limit", { tokens, high: turn.count(view).high, limit: budget.limit })
  }
  // A history with no reply has nothing to fold, and may be a side call's.
  if (thread.requested && thread.history.hasReply && body.at(-1)?.role === "user" && body.at(-2)?.role !== "tool")
    return now("requested", { tokens })
  const decision = !enabled || thread.isHeld || tokens < floor ? undefined : engine.trigger(situationOf(turn, tokens))
  return decision?.action === "compact" || !thread.requested ? (decision ?? { action: "keep" }) : { action: "prepare" }
}

/** Before anything is paid for, it looks in the store: another process, or an earlier run, may have done the work. */
export const decide = (turn: Turn): Effect.Effect<Decision> => {
  const decision = ask(turn)
  if (decision.action === "keep" || Pass.isRunning(turn)) return Effect.succeed(decision)
  return Storage.refresh(turn).pipe(
    Effect.andThen(select(turn)),
    Effect.map(() => ask(turn))
  )
}
