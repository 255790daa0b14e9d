/** Clocks for the time and scale tables. */
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"

/** Makes the histories of one conversation, each just before its call. Nothing in them has been seen before. */
export type Histories = () => ReadonlyArray<() => Prompt.Prompt>

/** Times each call of one conversation. */
export type Subject = (histories: Histories, id: string) => Effect.Effect<ReadonlyArray<number>, unknown>

export const median = (samples: ReadonlyArray<number>): number =>
  samples.toSorted((a, b) => a - b)[samples.length >> 1]!

/** Takes a function, since some of Effect's own do their work as soon as they are called. */
export const micros = Effect.fnUntraced(function* <E, R>(work: () => Effect.Effect<unknown, E, R>) {
  const start = performance.now()
  yield* work()
  return (performance.now() - start) * 1000
})

export const ratio = (value: number, base: number): string => `${(value / base).toFixed(2)}x`
