/** Work that outlives a call. It belongs to the layer, since the scope of a stream closes with the stream. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import type { Entry, SessionTable } from "./sessionTable.ts"

export const make = Effect.fnUntraced(function* (sessions: SessionTable) {
  const fibers = yield* FiberSet.make()
  const owners = new Map<Fiber.Fiber<unknown, unknown>, string | undefined>()

  const fork = <A, E>(session: Entry, work: Effect.Effect<A, E>): Effect.Effect<Fiber.Fiber<A, E>> =>
    Effect.map(
      FiberSet.run(
        fibers,
        Effect.scoped(Effect.andThen(Effect.yieldNow, () => (session.isForgotten ? Effect.interrupt : work)))
      ),
      (fiber) => {
        session.users++
        owners.set(fiber, session.id)
        fiber.addObserver(() => {
          owners.delete(fiber)
          sessions.release(session)
        })
        return fiber
      }
    )

  const stop = (sessionId: string) =>
    Effect.suspend(() => Fiber.interruptAll([...owners.keys()].filter((fiber) => owners.get(fiber) === sessionId)))

  return { fork, stop, stopAll: FiberSet.clear(fibers), idle: FiberSet.awaitEmpty(fibers) }
})

export type Background = Effect.Success<ReturnType<typeof make>>
