/** Shares out the space that a compacted view has, once what cannot be compacted is set aside. */
import * as Size from "@pleat/core/Size"
import type { Turn } from "../call/turn.ts"

/** Tail, envelope and summary together take at most this share of the free space, so that a compaction lasts. */
const FILL = 0.6
/** Under `economy` every token of the tail is paid for on each call, so it holds only about this many calls. */
const ECONOMY_TAIL_CALLS = 8
/** Below these, an envelope or a summary says nothing. */
const LEAST_ENVELOPE = 150
const LEAST_SUMMARY = 100

/** In the model's tokens. */
export interface Room {
  /** The system prompt, the tools, the live request and the pins. */
  readonly core: number
  /** From there to the trigger. */
  readonly free: number
  readonly tail: number
  readonly envelope: number
  readonly summary: number
}

/** What each call has added to the view, on average. */
export const growthOf = ({ view, ratio }: Turn): number =>
  (Math.max(0, view.size.tokens - view.overhead.tokens) * ratio) / Math.max(1, view.steps.at(-1)?.replies ?? 0)

export const tailOf = (turn: Turn, growth: number): number =>
  turn.engine.options.policy === "economy" && turn.engine.options.tail?.tokens === undefined
    ? Math.min(turn.budget.tail, ECONOMY_TAIL_CALLS * growth)
    : turn.budget.tail

export const make = (turn: Turn): Room => {
  const { trigger, limit, envelope, summary } = turn.budget
  const tail = tailOf(turn, growthOf(turn))
  const core = turn.weigh(Size.add(turn.fixed, turn.sizeAt([...new Set([...turn.spared, ...turn.pins])])))
  const free = Math.max(0, trigger - core, Math.min(trigger, (limit - core) / 2) / 2)
  const scale = Math.min(1, (FILL * free) / (tail + envelope + summary))
  return {
    core,
    free,
    tail: tail * scale,
    envelope: Math.max(Math.min(envelope, LEAST_ENVELOPE), envelope * scale),
    summary: Math.max(Math.min(summary, LEAST_SUMMARY), summary * scale)
  }
}

/** The weight of a request that fills this share of the free space. */
export const filled = (room: Room, share: number): number => room.core + share * room.free
