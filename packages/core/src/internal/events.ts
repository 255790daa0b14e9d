/** Delivers events: to hooks without loss, and to readers without ever waiting for them. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Latch from "effect/Latch"
import * as PubSub from "effect/PubSub"
import * as Stream from "effect/Stream"
import type { Event, Middleware } from "../Middleware.ts"

/** A reader that falls further behind than this loses the oldest events. */
const READER_BUFFER = 1024

/** Set while a listener runs: its own inbox's latch. */
const Listening = Context.Reference<Latch.Latch | undefined>("pleat/Pipeline/Listening", {
  defaultValue: () => undefined
})

export const make = Effect.fnUntraced(function* () {
  const readers = yield* Effect.acquireRelease(PubSub.sliding<Event>(READER_BUFFER), PubSub.shutdown)
  const deliveries = yield* FiberSet.make()
  const deliver = yield* FiberSet.runtime(deliveries)()
  const inboxes: Array<(event: Event) => void> = []
  /** One for each inbox, open while it is empty or its listener is itself waiting in `flush`. */
  const quiet: Array<Latch.Latch> = []

  /** Each listener has an inbox of its own, so a slow one holds up no other. */
  const listen = ({ name, onEvent }: Middleware<never>) => {
    if (onEvent === undefined) return
    const waiting: Array<Event> = []
    const latch = Latch.makeUnsafe(true)
    quiet.push(latch)
    const drain = Effect.whileLoop({
      while: () => waiting.length > 0,
      body: () =>
        Effect.yieldNow.pipe(
          Effect.andThen(() => onEvent(waiting[0]!)),
          Effect.withSpan(`pleat.${name}.onEvent`),
          Effect.catchCause((cause) => Effect.logWarning(`Middleware "${name}" failed in onEvent`, Cause.squash(cause)))
        ),
      step: () => {
        waiting.shift()
        if (waiting.length === 0) latch.openUnsafe()
      }
    }).pipe(Effect.provideService(Listening, latch))
    inboxes.push((event) => {
      if (waiting.push(event) > 1) return
      latch.closeUnsafe()
      deliver(drain)
    })
  }

  const emit = (event: Event): Effect.Effect<void> =>
    Effect.suspend(() => {
      for (const inbox of inboxes) inbox(event)
      return Effect.asVoid(PubSub.publish(readers, event))
    })

  /** A listener that flushes, as by `Session.forget`, cannot wait for itself. */
  const flush = Effect.flatMap(Effect.service(Listening), (own) =>
    own === undefined || own.isOpen() || !quiet.includes(own)
      ? FiberSet.awaitEmpty(deliveries)
      : Effect.andThen(
          own.open,
          Effect.forEach(quiet, (latch) => latch.await, { discard: true })
        ).pipe(Effect.ensuring(own.close))
  )

  return {
    listen,
    emit,
    stream: Stream.fromPubSub(readers),
    subscribe: Effect.map(PubSub.subscribe(readers), Stream.fromSubscription),
    flush
  }
})

export type Events = Effect.Success<ReturnType<typeof make>>
