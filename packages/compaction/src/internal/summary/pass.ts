/** The background pass: a summary written ahead of the trigger, so that no call waits for it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Cut from "../ladder/cut.ts"
import * as Ladder from "../ladder/ladder.ts"
import * as Mask from "../ladder/mask.ts"
import * as Churn from "./churn.ts"
import * as Note from "./note.ts"
import * as Room from "../ladder/room.ts"
import { mayShare } from "../thread/select.ts"
import * as Setback from "../ladder/setback.ts"
import type { Flight } from "../call/flight.ts"
import { Turn } from "../call/turn.ts"

/** Starts a pass, unless one was started or none is needed. `lead` is the growth expected before it is used. */
const start = Effect.fnUntraced(function* (turn: Turn, lead: number) {
  const { thread, engine, call } = turn
  if (thread.pass !== undefined || thread.suppression.state !== "none" || engine.options.background === false) return
  const room = Room.make(turn)
  const cut = Cut.choose(turn, room, Ladder.tailFor(turn, room, lead))
  if (!Ladder.isWorthFolding(turn, cut) || Ladder.isSummarised(turn, cut)) return
  if ((lead > 0 && Mask.plan(turn, cut) !== undefined) || !(yield* Churn.allows(turn, cut))) return

  // A history that is rewritten from call to call would never again begin with the request that a fork saw.
  const { work, model } = Note.write(turn, room, { cut, mayFork: turn.change.appended && thread.churn?.wasted === 0 })
  const runId = Setback.nextRunId(turn)
  thread.pass = yield* call.fork(
    Effect.tapError(work, (cause) => Setback.record(turn, cause, { runId, model: model(), background: true }))
  )
})

/** For a request that has just been answered, unless another call has moved the conversation on since. */
export const startIfDue = ({ turn, remaining }: Flight): Effect.Effect<void> => {
  const { thread, budget } = turn
  if (remaining.action === "keep" || thread.history.body !== turn.body || thread.rapport !== turn.rapport)
    return Effect.void
  // Where each call meets the conversation anew, as after an eviction or in a fresh process, a pass would be lost.
  if (turn.change.first && !thread.requested) return Effect.void
  return Effect.flatMap(Clock.currentTimeMillis, (now) => {
    const isWanted = remaining.action === "compact" || thread.requested
    return start(new Turn({ ...turn, now }), isWanted ? 0 : Math.max(1, budget.trigger - turn.load(turn.view)))
  })
}

export const isRunning = ({ thread }: Turn): boolean =>
  thread.pass !== undefined && thread.pass.pollUnsafe() === undefined

/** The pass's note, if it succeeded and is valid for this history. Waits for a pass that is still running. */
export const result = Effect.fnUntraced(function* (turn: Turn) {
  const { thread } = turn
  if (thread.pass === undefined) return undefined
  const exit = yield* Fiber.await(thread.pass)
  if (Exit.isFailure(exit)) return undefined
  const { seen, summary, native } = exit.value
  const valid =
    thread.history.beginsWith(seen) &&
    Cut.atOrBefore(turn, seen.length) > turn.view.shape.cut &&
    (native === undefined ||
      (native.format === turn.call.profile.opaqueFormat && Cut.atOrBefore(turn, seen.length) === seen.length)) &&
    mayShare(turn, native ?? summary, seen.length)
  if (!valid) thread.dropPass()
  return valid ? exit.value : undefined
})
