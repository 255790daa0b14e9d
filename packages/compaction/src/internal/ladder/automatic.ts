/** An automatic compaction: climbs the ladder as far as it must, and pays for a summary only where it may. */
import type { RequestTooLarge } from "@pleat/core/Failure"
import * as Size from "@pleat/core/Size"
import type { AiError } from "effect/ai/AiError"
import * as Effect from "effect/Effect"
import { NoProgress } from "../../CompactionError.ts"
import type { Decision } from "../../Trigger.ts"
import * as Flight from "../call/flight.ts"
import { commit } from "./commit.ts"
import * as Cut from "./cut.ts"
import * as Ladder from "./ladder.ts"
import * as Churn from "../summary/churn.ts"
import * as Note from "../summary/note.ts"
import * as Pass from "../summary/pass.ts"
import * as Wiring from "../wiring.ts"
import * as Room from "./room.ts"
import * as Setback from "./setback.ts"
import type { Turn } from "../call/turn.ts"

interface Run extends Setback.Occasion {
  /** The call may wait for a summary. */
  readonly mayWait: boolean
  /** The request cannot be sent as it is. */
  readonly forced: boolean
}

/** Rungs 2 and 3, in the foreground. With `after`, a second pass that merges that note and the remainder. */
const summarise = Effect.fnUntraced(function* (turn: Turn, room: Room.Room, run: Run, order: Note.Order) {
  if (turn.thread.suppression.state !== "none" || !run.mayWait) return undefined
  if (!(yield* Churn.allows(turn, order.cut))) return undefined
  const { work, model } = Note.write(turn, room, order)
  return yield* Setback.waiting(turn, run, work).pipe(
    Effect.matchEffect({
      onSuccess: (note) => Ladder.fold(turn, room, order.cut, note),
      onFailure: (cause) => Effect.as(Setback.record(turn, cause, { runId: run.runId, model: model() }), undefined)
    })
  )
})

const climb = Effect.fnUntraced(function* (turn: Turn, room: Room.Room, run: Run) {
  const cut = Cut.choose(turn, room, Ladder.tailFor(turn, room))
  const running = Pass.isRunning(turn)
  if (running && !run.forced) return undefined
  const note = yield* running ? Setback.waiting(turn, run, Pass.result(turn)) : Pass.result(turn)

  if (note !== undefined) {
    const swapped: Ladder.Draft = { ...(yield* Ladder.fold(turn, room, cut, note)), prepared: !running }
    if (swapped.view.shape.cut >= cut || Ladder.lasts(turn, room, swapped.view)) return swapped
    const merged = yield* summarise(turn, room, run, { cut, mayFork: true, after: note.native ? undefined : note })
    return merged ?? swapped
  }
  const masked = run.reason.rule === "requested" ? undefined : yield* Ladder.mask(turn, room, cut)
  if (masked !== undefined || !Ladder.isWorthFolding(turn, cut)) return masked
  if (Ladder.isSummarised(turn, cut)) return yield* Ladder.foldUnaided(turn, room, cut)
  const summarised = yield* summarise(turn, room, run, { cut, mayFork: true })
  return summarised ?? (run.forced ? yield* Ladder.foldUnaided(turn, room, cut) : undefined)
})

/** What no compaction can remove: the fixed part, the live request, the pins and the newest results. */
const irreducible = (turn: Turn, room: Room.Room): number => {
  const last = turn.view.steps.at(-1)
  return room.core + (last === undefined || last.start === turn.live ? 0 : turn.weigh(last.size))
}

const attempt = Effect.fn("pleat.compaction")(function* (turn: Turn, run: Run) {
  const { budget } = turn
  const room = Room.make(turn)
  if (run.forced) yield* turn.insist(Size.zero)
  else if (irreducible(turn, room) >= budget.trigger) return

  const unchanged: Ladder.Draft = { view: turn.view, mode: "clip" }
  const climbed = (yield* climb(turn, room, run)) ?? unchanged
  const draft = run.forced ? yield* Ladder.squeeze(turn, room, climbed) : climbed
  if (draft.view === turn.view) return

  // The newest input will be folded in its turn, so it does not count against this compaction.
  const lasting = turn.load(draft.view) - (irreducible(turn, room) - turn.weigh(turn.fixed))
  const shrinks = turn.load(draft.view) < turn.load(turn.view)
  if (draft.note !== undefined && (!shrinks || lasting >= budget.trigger) && run.reason.rule !== "requested") {
    const cause = new NoProgress({ tokens: Math.ceil(turn.load(draft.view)), trigger: budget.trigger })
    yield* Setback.record(turn, cause, { runId: run.runId })
    turn.thread.dropPass()
  }
  if (shrinks || run.reason.rule === "requested") {
    yield* Wiring.warn(turn, draft.note !== undefined)
    yield* commit(turn, draft, run)
  }
})

/** Returns `decision` again if it has to be left to a background pass, and otherwise `keep`. */
export const compact = Effect.fnUntraced(function* (
  turn: Turn,
  decision: Extract<Decision, { action: "compact" }>
): Effect.fn.Return<Decision, AiError | RequestTooLarge> {
  const { view, thread, call, engine } = turn
  const run: Run = {
    runId: Setback.nextRunId(turn),
    trigger: Flight.of(call)?.refusal !== undefined ? "overflow" : turn.modelSwitched ? "model-switch" : "auto",
    reason: decision.reason,
    mayWait: decision.when === "now" || engine.options.background === false,
    forced: !turn.fits(view)
  }
  yield* attempt(turn, run)
  // A rival's artifact, adopted in place of this one, may leave more than this model has room for.
  if (turn.view !== view && !turn.fits(turn.view)) yield* attempt(turn, { ...run, forced: true })
  if (run.reason.rule === "requested" && !Pass.isRunning(turn)) thread.requested = false
  return turn.view === view && !run.mayWait ? decision : { action: "keep" }
})
