/** The app's callbacks run in a queue outside the pipeline, so that one can await `forget`, which waits for listeners. */
import type { Block, Event } from "@pleat/core/Middleware"
import * as Pipeline from "@pleat/core/Pipeline"
import * as Effect from "effect/Effect"

export interface Callbacks {
  /** Hears every event, in order, off the call's path. If it fails, that is logged. */
  readonly onEvent?: ((event: Event) => unknown) | undefined
  /** Like `onEvent`, for the events that a front end should show. */
  readonly onBlock?: ((block: Block, event: Event) => unknown) | undefined
}

export const make = ({ onEvent, onBlock }: Callbacks) => {
  let queue: Promise<unknown> = Promise.resolve()
  const tell = (callback: () => unknown) =>
    Effect.map(Effect.context(), (services) => {
      const warn = (error: unknown) => Effect.runPromiseWith(services)(Effect.logWarning("A callback failed", error))
      queue = queue.then(callback).catch(warn)
    })
  return {
    entries: [
      ...(onEvent ? [{ name: "onEvent", onEvent: (event: Event) => tell(() => onEvent(event)) }] : []),
      ...(onBlock ? [Pipeline.onBlock((block, event) => tell(() => onBlock(block, event)))] : [])
    ],
    caughtUp: async () => void (await queue)
  }
}
