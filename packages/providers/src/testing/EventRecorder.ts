/** A middleware that keeps every event of its pipeline. */
import type { Event, Middleware } from "@pleat/core/Middleware"
import * as Pipeline from "@pleat/core/Pipeline"
import * as Effect from "effect/Effect"

export interface EventRecorder extends Middleware {
  /** The events heard so far. Delivery is off the call's path: read this after `Pipeline.settled`, or after closing. */
  readonly events: ReadonlyArray<Event>
  /** Waits for background work and delivery, then gives the events of one class. */
  readonly of: <E extends Event>(kind: new (...args: never) => E) => Effect.Effect<Array<E>, never, Pipeline.Pipeline>
}

/** Put it anywhere in a pipeline's list. */
export const make = (): EventRecorder => {
  const events: Array<Event> = []
  return {
    name: "recorder",
    onEvent: (event) => Effect.sync(() => void events.push(event)),
    events,
    of: <E extends Event>(kind: new (...args: never) => E) =>
      Effect.map(Pipeline.settled, () => events.filter((event): event is E => event instanceof kind))
  }
}
