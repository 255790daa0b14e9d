/**
 * An artifact outlives the call that shaped it: the user edits or rewinds, pins a message, applies an intent. Where the
 * view in force no longer carries what it must, it is composed again, with the same cut and no model call.
 */
import * as Effect from "effect/Effect"
import type { Turn } from "../call/turn.ts"
import * as Storage from "../thread/storage.ts"
import { commit } from "./commit.ts"
import { compose, isInWindow, within } from "./compose.ts"
import * as Ladder from "./ladder.ts"
import * as Room from "./room.ts"
import * as Setback from "./setback.ts"

const isLost = ({ view, body }: Turn, at: number): boolean =>
  view.isHidden(at) && !view.shape.envelope?.quoted.includes(at) && !isInWindow(view.shape, body[at])

/** There is room again for an envelope that was left out, or for twice as much of a shortened summary. */
const isStinted = (turn: Turn): boolean => {
  const { summary, envelope } = turn.view.shape
  if (envelope?.at !== "nowhere" && summary?.keep === undefined) return false
  const room = Room.make(turn)
  if (!Ladder.leavesRoom(turn, room, turn.view)) return false
  if (envelope?.at === "nowhere" || summary?.keep === undefined) return true
  return (within(turn, summary, room.summary)?.keep ?? summary.text.length) > 2 * summary.keep
}

/** What calls for an amendment, if anything does. */
const ruleFor = (turn: Turn) => {
  const { artifact, controls } = turn.thread
  if (artifact === undefined) return undefined
  if (turn.spared.some((at) => at < artifact.cut && isLost(turn, at))) return "request"
  // Which pins still hold is found by hashing, so that is asked last.
  const lost = (at: number) => isLost(turn, at)
  if (controls.pins.some(({ position }) => lost(position)) && turn.pins.some(lost)) return "pin"
  if (artifact.envelope?.content.steering.pending.some(({ id }) => controls.steering.applied.includes(id)))
    return "applied"
  return isStinted(turn) ? "room" : undefined
}

const amend = Effect.fnUntraced(function* (turn: Turn, rule: string) {
  const { thread } = turn
  const [room, wasHeld] = [Room.make(turn), thread.isHeld]
  const view = yield* compose(turn, room, {})
  if (rule === "room" && !Ladder.leavesRoom(turn, room, view)) return
  // What was compacted by hand stays so in a wider window.
  const trigger = thread.artifact?.trigger === "manual" ? "manual" : "auto"
  const occasion = { runId: Setback.nextRunId(turn), trigger, reason: { rule, figures: {} } } as const
  yield* commit(turn, { view, mode: "amend" }, occasion)
  if (wasHeld) yield* Storage.changeControls(turn, (controls) => ({ ...controls, heldAt: thread.newest }))
})

export const ifDue = (turn: Turn) => {
  const rule = ruleFor(turn)
  return rule === undefined ? Effect.void : amend(turn, rule)
}
