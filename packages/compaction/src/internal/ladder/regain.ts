/**
 * A compacted view is shaped around the live request, which can then be edited or taken back. What the view gave up
 * for it is still in the artifact, so it comes back with no model call.
 */
import * as Effect from "effect/Effect"
import type { Turn } from "../call/turn.ts"
import { commit } from "./commit.ts"
import { within } from "./compose.ts"
import * as Ladder from "./ladder.ts"
import * as Room from "./room.ts"
import * as Setback from "./setback.ts"

const hidesRequest = (turn: Turn): boolean => {
  const { cut, kept, native } = turn.view.shape
  if (cut === 0 || native !== undefined) return false
  const { live } = turn
  return live >= 0 && live < cut && !kept.includes(live)
}

/** There is room again for the envelope, or for twice as much of the summary. */
const isStinted = (turn: Turn): boolean => {
  const { summary, envelope } = turn.view.shape
  if (envelope?.at !== "nowhere" && summary?.keep === undefined) return false
  const room = Room.make(turn)
  if (!Ladder.leavesRoom(turn, room, turn.view)) return false
  if (envelope?.at === "nowhere" || summary?.keep === undefined) return true
  return (within(turn, summary, room.summary)?.keep ?? summary.text.length) > 2 * summary.keep
}

export const isDue = (turn: Turn): boolean =>
  turn.engine.options.enabled !== false && !turn.thread.isHeld && (hidesRequest(turn) || isStinted(turn))

export const regain = Effect.fnUntraced(function* (turn: Turn) {
  const room = Room.make(turn)
  const draft = yield* Ladder.foldUnaided(turn, room, turn.view.shape.cut)
  if (!hidesRequest(turn) && !Ladder.leavesRoom(turn, room, draft.view)) return
  const reason = { rule: "regained", figures: { tokens: Math.ceil(turn.load(turn.view)) } }
  yield* commit(turn, draft, { runId: Setback.nextRunId(turn), trigger: "auto", reason })
})
