/** What the model's answers and refusals teach: the true count, the true limits, and when to stop paying. */
import * as Calibration from "@pleat/core/Calibration"
import type * as Failure from "@pleat/core/Failure"
import type { Outcome } from "@pleat/core/Middleware"
import * as Size from "@pleat/core/Size"
import * as Effect from "effect/Effect"
import { NoProgress } from "../../CompactionError.ts"
import { WindowLearned } from "../../CompactionEvent.ts"
import * as Setback from "../ladder/setback.ts"
import type { Flight } from "./flight.ts"
import { Turn } from "./turn.ts"
import { promptTokens } from "../summary/usage.ts"

/** No server's window is smaller, so a lower report is not one. */
const SMALLEST_WINDOW = 1_500

const announce = ({ call, sessionId }: Turn, from: WindowLearned["from"], unit: WindowLearned["unit"], limit: number) =>
  call.emit(new WindowLearned({ sessionId, from, unit, limit }))

const learn = ({ turn: { rapport }, sent, anchor }: Flight, report: Calibration.Report) => {
  rapport.calibration = Calibration.learn(rapport.calibration, report, anchor)
  rapport.anchor = { sent, report }
}

/** The window that two low reports in a row give away, if they do. */
const plateau = ({ ratio }: Turn, earlier: Calibration.Report, report: Calibration.Report): number | undefined => {
  const added = (report.size.tokens - earlier.size.tokens) * ratio
  const [low, high] = [Math.min(report.tokens, earlier.tokens), Math.max(report.tokens, earlier.tokens)]
  // A server that does not count what it had cached reports about what was added.
  if (added <= 0 || report.tokens <= 2 * added) return undefined
  // One that drops old messages reports about the same size, just under its window.
  return low >= Math.max(SMALLEST_WINDOW, 0.7 * high) ? high : undefined
}

const suspectTruncation = (turn: Turn, report: Calibration.Report) => {
  const { rapport, call } = turn
  const found = call.profile.refusesOverflow ? undefined : plateau(turn, rapport.lowReport ?? report, report)
  rapport.lowReport = report
  if (found === undefined) return Effect.void
  rapport.truncatesAt = Math.max(found, rapport.anchor?.report.tokens ?? 0)
  rapport.anchor = undefined
  return announce(turn, "truncation", "tokens", rapport.truncatesAt)
}

/**
 * After a restart something has to stand in for a report, so that the count does not jump and compact what fitted a
 * moment ago. `Chat` keeps each reply's usage in the history. Failing that, a view that was made for this model and
 * window, and has been answered since, is taken at its estimate.
 */
export const recoverReport = (turn: Turn): void => {
  const { view, body, rapport, thread } = turn
  const steps = view.steps.findLastIndex((step) => body[step.start]!.role === "assistant")
  const [last, reply] = [view.steps[steps - 1], body[view.steps[steps]?.start ?? -1]]
  if (last === undefined || reply?.role !== "assistant" || last.end < (thread.artifact?.seen.length ?? 0)) return
  const { usage, modelId } = reply.options["effect/ai"] ?? {}
  const size = Size.add(turn.fixed, last.total)
  const report = { size, tokens: usage?.inputTokens.total ?? 0 }
  const plausible = Calibration.trusts(rapport.calibration, report) && report.tokens <= 1.5 * size.tokens * turn.ratio
  const sent = { request: turn.request, size, fixed: turn.fixed.tokens, time: turn.now, view, steps, last }
  if (plausible && modelId?.startsWith(turn.call.profile.model)) rapport.anchor = { sent, report }
  else if (thread.artifact?.model === rapport.model && thread.artifact.window === turn.budget.declared) {
    rapport.anchor ??= {
      sent,
      report: { size, tokens: Calibration.count(rapport.calibration, size).tokens },
      assumed: true
    }
  }
}

export const answered = (flight: Flight, { usage, providerRanTools }: Outcome): Effect.Effect<void> => {
  const { turn, sent } = flight
  const { rapport, budget, thread, call } = turn
  turn.engine.common.denied.delete(rapport.model)
  // A call that overlapped this one may have had another system prompt, and must not be summarised under this one's.
  if (thread.history.body === turn.body) rapport.answered = sent
  const report = { size: sent.size, tokens: promptTokens(usage) }
  // A provider that runs the model several times for one reply may report the sum.
  if (providerRanTools || report.tokens > (call.profile.contextWindow ?? Infinity)) return Effect.void
  if (!Calibration.trusts(rapport.calibration, report)) return suspectTruncation(turn, report)
  rapport.lowReport = undefined
  learn(flight, report)
  // The provider counts something that Pleat cannot see, and so cannot fold.
  if (flight.first && report.tokens - turn.weigh(sent.size) >= budget.trigger * 0.9) {
    const cause = new NoProgress({ tokens: report.tokens, trigger: budget.trigger })
    return Setback.record(turn, cause, { runId: Setback.nextRunId(turn), background: false })
  }
  return Effect.void
}

/** Learns a limit that the refused request is over, so that the next attempt compacts. */
export const overflowed = (flight: Flight, { unit, limit, size }: Failure.Overflow): Effect.Effect<void> => {
  const { turn, sent } = flight
  const { rapport, engine } = turn
  if (unit === "bytes") {
    const maxBytes = Math.floor(limit !== undefined && limit < sent.size.bytes ? limit : 0.7 * sent.size.bytes)
    rapport.guess = { ...rapport.guess, maxBytes }
    return announce(turn, "overflow", unit, maxBytes)
  }
  if (size !== undefined) learn(flight, { size: sent.size, tokens: size })
  if (limit !== undefined) engine.common.windows.set(rapport.model, limit)
  const next = new Turn(turn)
  if (!next.fits(sent.view)) return limit === undefined ? Effect.void : announce(turn, "overflow", unit, limit)
  // By all that is known it should have fitted, so the window is taken to be smaller than the request was.
  const window = Math.floor(0.9 * next.count(sent.view).tokens)
  rapport.guess = { ...rapport.guess, window }
  return announce(turn, "overflow", unit, window)
}
