/** Clocks for the time and scale tables. */
import * as Effect from "effect/Effect"

export const median = (samples: ReadonlyArray<number>): number =>
  samples.toSorted((a, b) => a - b)[samples.length >> 1]!

/** Takes a function, since some of Effect's own do their work as soon as they are called. */
export const micros = Effect.fnUntraced(function* <E, R>(work: () => Effect.Effect<unknown, E, R>) {
  const start = performance.now()
  yield* work()
  return (performance.now() - start) * 1000
})

export const ratio = (value: number, base: number): string => `${(value / base).toFixed(2)}x`
