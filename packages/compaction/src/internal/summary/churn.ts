/**
 * A history that changes near its start on every call, as a sliding window does, outdates each summary at once. After
 * three such summaries no more are paid for, until the history holds still.
 */
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import type { Stamp } from "../../Artifact.ts"
import type { Turn } from "../call/turn.ts"
import * as Setback from "../ladder/setback.ts"
import { sameMessage } from "../sameness.ts"

const TOLERATED = 3
/** A summary that lasted for this many replies was not wasted. */
const SERVED = 4

const UNSTABLE = {
  _tag: "UnstableHistory",
  message:
    "The start of the history changes from call to call, so no summary can be used twice. " +
    "Pass the whole history, and put what changes in the system prompt or in the last message."
}

/** The last summary that was ordered automatically. */
export interface Churn {
  /** What must stay as it is for that summary to be used. */
  covers: Stamp
  /** The newest reply when one was last wanted. A history that still holds it is the same conversation. */
  reply: Prompt.Message | undefined
  /** How many in a row before it were outdated so. */
  readonly wasted: number
  warned?: boolean
}

const wasWasted = ({ thread, body, change }: Turn, { covers, reply }: Churn): boolean =>
  !(change.appended && change.unchanged > 0) &&
  !thread.history.beginsWith(covers) &&
  body
    .filter(({ role }) => role === "assistant")
    .slice(-SERVED)
    .some((message) => reply !== undefined && sameMessage(message, reply))

/** Says whether a summary up to `cut` is worth ordering, and if so takes it as ordered. */
export const allows = Effect.fnUntraced(function* (turn: Turn, cut: number) {
  const { thread, body } = turn
  const last = thread.churn
  const wasted = last !== undefined && wasWasted(turn, last) ? last.wasted + 1 : 0
  const reply = body.findLast(({ role }) => role === "assistant")
  if (last === undefined || wasted < TOLERATED) {
    thread.churn = { covers: thread.history.stamp(cut), reply, wasted }
    return true
  }
  last.reply = reply
  if (!last.warned) {
    last.warned = true
    yield* Effect.logWarning(UNSTABLE.message)
    yield* Setback.announce(turn, Setback.nextRunId(turn), UNSTABLE)
  }
  return false
})
