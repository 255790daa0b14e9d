/** Spans on the hot path. Effect's default tracer shows them to nobody, so they are made only under another. */
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import { identity } from "effect/Function"
import * as Scope from "effect/Scope"
import * as Tracer from "effect/Tracer"

const isTraced = (fiber: Fiber.Fiber<unknown, unknown>) => fiber.getRef(Tracer.Tracer) !== Tracer.nativeTracer

export const span = <A, E>(name: string, effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.withFiber((fiber) => (isTraced(fiber) ? Effect.withSpan(effect, name, { captureStackTrace: false }) : effect))

type Within = <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

/** A span that lasts as long as `scope`. Gives a function that runs an Effect within it. */
export const spanOver = (name: string, scope: Scope.Scope): Effect.Effect<Within> =>
  Effect.withFiber((fiber) =>
    isTraced(fiber)
      ? Effect.map(Scope.provide(Effect.makeSpanScoped(name), scope), (made): Within =>
          Effect.provideService(Tracer.ParentSpan, made)
        )
      : Effect.succeed(identity)
  )
