/** What the model's answers and refusals teach: the true count, the true limits, and when to stop paying. */
import * as Calibration from "@pleat/core/Calibration"
import type * as Failure from "@pleat/core/Failure"
import type { Outcome } from "@pleat/core/Middleware"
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

/** A server that drops old messages reports about the same size, just under its window, while requests grow. */
const suspectTruncation = (turn: Turn, report: Calibration.Report) => {
  const { rapport, call } = turn
  const earlier = rapport.lowReport ?? report
  rapport.lowReport = report
  const [low, high] = [Math.min(report.tokens, earlier.tokens), Math.max(report.tokens, earlier.tokens)]
  const hovers = report.size.tokens > earlier.size.tokens && low >= Math.max(SMALLEST_WINDOW, 0.7 * high)
  if (!hovers || call.profile.refusesOverflow) return Effect.void
  rapport.truncatesAt = Math.max(high, rapport.anchor?.report.tokens ?? 0)
  rapport.anchor = undefined
  return announce(turn, "truncation", "tokens", rapport.truncatesAt)
}

export const answered = (flight: Flight, { usage }: Outcome): Effect.Effect<void> => {
  const { turn, sent } = flight
  const { rapport, budget } = turn
  turn.engine.common.denied.delete(rapport.model)
  rapport.answered = sent
  const report = { size: sent.size, tokens: promptTokens(usage) }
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
