/** Chooses where the verbatim tail begins. A cut falls between steps, so it never parts a call from its result. */
import * as Size from "@pleat/core/Size"
import { filled, type Room } from "./room.ts"
import type { Turn } from "../call/turn.ts"
import type { Step } from "../view/view.ts"

const isReply = ({ body }: Turn, step: Step | undefined) => step !== undefined && body[step.start]!.role === "assistant"

const weightOf = (turn: Turn, steps: ReadonlyArray<Step>) => turn.weigh(Size.sum(steps, (step) => step.size))

/** The index of the last step that the tail may begin with. Input that the model has not seen is not folded away. */
const latest = (turn: Turn, room: Room): number => {
  const { steps } = turn.view
  const reply = steps.findLastIndex((step) => isReply(turn, step))
  if (reply === steps.length - 1) return reply
  // Unless there is more of it than could ever be sent.
  if (steps.length - reply > 2 && weightOf(turn, steps.slice(reply + 1, -1)) > room.free) return steps.length - 1
  const step = steps[reply]
  const hasResults = step !== undefined && turn.body[step.end - 1]!.role === "tool"
  return step !== undefined && (hasResults || turn.weigh(step.size) <= room.tail) ? reply : reply + 1
}

/** The position where a tail of about `tokens` begins. */
export const choose = (turn: Turn, room: Room, tokens: number): number => {
  const { steps, shape } = turn.view
  const fewest = turn.engine.options.tail?.messages ?? 0
  const most = filled(room, 0.75) - room.core - room.envelope - room.summary
  let first = latest(turn, room)
  let tail = Size.sum(steps.slice(first), (step) => step.size)
  for (; first > (steps.at(-1)?.restart ?? 0); first--) {
    tail = Size.add(tail, steps[first - 1]!.size)
    if (turn.weigh(tail) > (turn.body.length - steps[first]!.start < fewest ? Math.max(most, tokens) : tokens)) break
  }
  return steps[first]?.start ?? shape.cut
}

/** The last place to cut that is not after `position`. */
export const atOrBefore = ({ view }: Turn, position: number): number =>
  view.steps.findLast((step) => step.start <= position)?.start ?? view.shape.cut

/** A provider compacts a request that it has answered, so its cut falls right before a reply. */
export const beforeReply = (turn: Turn, position: number): number => {
  const replies = turn.view.steps.filter((step) => isReply(turn, step))
  return (replies.find((step) => step.start >= position) ?? replies.at(-1))?.start ?? turn.view.shape.cut
}

/** The size of the steps in a half-open range of positions. */
export const sizeBetween = ({ view }: Turn, from: number, to: number): Size.Size =>
  Size.sum(
    view.steps.filter((step) => step.start >= from && step.start < to),
    (step) => step.size
  )

/** The end of the last reply and its results. Only messages that the model has yet to answer come after it. */
export const endOfReplies = (turn: Turn): number =>
  turn.view.steps.findLast((step) => isReply(turn, step))?.end ?? turn.view.shape.cut
