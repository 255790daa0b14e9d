/** Delivers events: to hooks without loss, and to readers without ever waiting for them. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as PubSub from "effect/PubSub"
import * as Stream from "effect/Stream"
import type { Event, Middleware } from "../Middleware.ts"

/** A reader that falls further behind than this loses the oldest events. */
const READER_BUFFER = 1024

export const make = Effect.fnUntraced(function* () {
  const readers = yield* Effect.acquireRelease(PubSub.sliding<Event>(READER_BUFFER), PubSub.shutdown)
  const deliveries = yield* FiberSet.make()
  const deliver = yield* FiberSet.runtime(deliveries)()
  const inboxes: Array<(event: Event) => void> = []

  /** Each listener has an inbox of its own, so a slow one holds up no other. */
  const listen = ({ name, onEvent }: Middleware<never>) => {
    if (onEvent === undefined) return
    const waiting: Array<Event> = []
    const drain = Effect.whileLoop({
      while: () => waiting.length > 0,
      body: () =>
        Effect.yieldNow.pipe(
          Effect.andThen(() => onEvent(waiting[0]!)),
          Effect.withSpan(`pleat.${name}.onEvent`),
          Effect.catchCause((cause) => Effect.logWarning(`Middleware "${name}" failed in onEvent`, Cause.squash(cause)))
        ),
      step: () => waiting.shift()
    })
    inboxes.push((event) => {
      if (waiting.push(event) === 1) deliver(drain)
    })
  }

  const emit = (event: Event): Effect.Effect<void> =>
    Effect.suspend(() => {
      for (const inbox of inboxes) inbox(event)
      return Effect.asVoid(PubSub.publish(readers, event))
    })

  return {
    listen,
    emit,
    stream: Stream.fromPubSub(readers),
    subscribe: Effect.map(PubSub.subscribe(readers), Stream.fromSubscription),
    flush: FiberSet.awaitEmpty(deliveries)
  }
})

export type Events = Effect.Success<ReturnType<typeof make>>
