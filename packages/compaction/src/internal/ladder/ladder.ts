/** The ladder: mask, native, summary, envelope only, clip. It returns a draft, and commits nothing. */
import type * as Failure from "@pleat/core/Failure"
import * as Size from "@pleat/core/Size"
import type { AiError } from "effect/ai/AiError"
import * as Effect from "effect/Effect"
import type { Mode } from "../../Artifact.ts"
import { clip } from "./clip.ts"
import { compose } from "./compose.ts"
import * as Cut from "./cut.ts"
import * as Edits from "../view/edit.ts"
import * as Mask from "./mask.ts"
import type { Note } from "../summary/note.ts"
import { filled, type Room } from "./room.ts"
import type { Turn } from "../call/turn.ts"
import type { View } from "../view/view.ts"

export interface Draft {
  readonly view: View
  readonly mode: Mode
  /** What was paid for. */
  readonly note?: Note | undefined
  readonly prepared?: boolean | undefined
}

/** The share of the free space that a compacted view may fill and still last. */
const AT_MOST = 0.75

/**
 * Less the growth that is expected before it is used. It holds what the caller is still rewriting, but however the
 * trigger came to fire, it leaves most of the view to be folded.
 */
export const tailFor = (turn: Turn, room: Room, lead = 0): number => {
  const { isRestless, rewrittenAt, body } = turn.thread.history
  const unsettled = isRestless ? turn.weigh(Cut.sizeBetween(turn, rewrittenAt, body.length)) : 0
  const most = 0.5 * turn.weigh(turn.view.size)
  return Math.max(Math.min(room.tail, most) - lead, Math.min(unsettled, most))
}

/** A summary is paid for only if it frees a tenth of the trigger, or is what makes the request fit. */
export const isWorthFolding = (turn: Turn, cut: number): boolean => {
  const { view, budget } = turn
  const kept = turn.sizeAt(turn.spared.filter((at) => at >= view.shape.cut && at < cut))
  const freed = turn.weigh(Size.subtract(Cut.sizeBetween(turn, 0, cut), kept))
  const load = turn.weigh(turn.sizeOf(view))
  return (
    freed > 0 &&
    (freed >= 0.1 * Math.min(budget.trigger, load) || (load > budget.limit && load - freed <= budget.limit))
  )
}

/** A fork reads past its cut, so the summary in force may already cover a later one. */
export const isSummarised = ({ view: { shape } }: Turn, cut: number): boolean =>
  shape.native === undefined && (shape.summary?.through ?? 0) >= cut

export const mask = Effect.fnUntraced(function* (
  turn: Turn,
  room: Room,
  cut: number
): Effect.fn.Return<Draft | undefined, AiError> {
  const masks = Mask.plan(turn, cut)
  if (masks === undefined) return undefined
  const view = yield* compose(turn, room, { edits: Edits.merge(turn.view.shape.edits, masks) })
  return lasts(turn, room, view) ? { view, mode: "mask" } : undefined
})

export const leavesRoom = (turn: Turn, room: Room, view: View): boolean => turn.load(view) <= filled(room, AT_MOST)

export const lasts = (turn: Turn, room: Room, view: View): boolean =>
  leavesRoom(turn, room, view) && turn.load(view) < turn.load(turn.view)

/** Folds as far towards `cut` as the note reaches. */
export const fold = (turn: Turn, room: Room, cut: number, note: Note): Effect.Effect<Draft, AiError> => {
  const { summary, native, seen } = note
  const plan = { cut: native ? seen.length : Math.min(cut, Cut.atOrBefore(turn, seen.length)), summary, native }
  return Effect.map(compose(turn, room, plan), (view) => ({ view, mode: native ? "native" : "summary", note }))
}

/** Folds with no new summary: rung 4, unless the summary in force covers it. */
export const foldUnaided = (turn: Turn, room: Room, cut: number): Effect.Effect<Draft, AiError> =>
  Effect.map(compose(turn, room, { cut }), (view) => ({ view, mode: isSummarised(turn, cut) ? "summary" : "envelope" }))

/** Nothing stands for what was folded, but for the live request and the pins. */
const barest = Effect.fnUntraced(function* (turn: Turn, room: Room, { shape: { cut, summary } }: View) {
  const view = yield* compose(turn, { ...room, summary: 0 }, { cut, summary, native: undefined })
  const { envelope } = view.shape
  return envelope?.quoted.length === 0 ? turn.viewOf({ ...view.shape, envelope: { ...envelope, at: "nowhere" } }) : view
})

/** Makes a draft fit, giving up more at each step, or fails with the sizes that stand in the way. */
export const squeeze = Effect.fnUntraced(function* (
  turn: Turn,
  room: Room,
  draft: Draft
): Effect.fn.Return<Draft, AiError | Failure.RequestTooLarge> {
  if (turn.fits(draft.view)) return draft
  const goal = filled(room, AT_MOST)
  const { cut, summary, native } = draft.view.shape
  const clipped = clip(turn, draft.view, goal)
  if (turn.fits(clipped)) return { ...draft, view: clipped }

  const last = Math.max(cut, turn.view.steps.at(-1)?.start ?? 0)
  const deepest = last > 0 ? yield* compose(turn, room, { cut: last, summary, native }) : draft.view
  let view = clip(turn, deepest, goal)
  if (!turn.fits(view) && last > 0) view = clip(turn, yield* barest(turn, room, deepest), goal)
  if (turn.load(view) >= turn.load(clipped)) view = clipped
  yield* turn.insist(turn.sizeBesideLive(view))
  return { ...draft, view, mode: view.shape.cut > Math.max(cut, summary?.through ?? 0) ? "envelope" : draft.mode }
})
