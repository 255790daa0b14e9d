import type { Call } from "@pleat/core/Middleware"
import * as Cause from "effect/Cause"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { CheckpointFailed } from "../CheckpointEvent.ts"

const explain = (error: Error): ReadonlyArray<string> => {
  if (error instanceof AggregateError) return error.errors.flatMap(explain)
  if (Cause.isTimeoutError(error)) return ["The store or the disk did not answer in time."]
  // A full disk has no tag of its own in `PlatformError`: only its code tells.
  return [Predicate.hasProperty(error.cause, "code") ? `${error.message}: ${error.cause.code}` : error.message]
}

/** A failure here is an event and a warning, never a failed turn. The result is then undefined. */
export const tolerate = <A>(
  emit: Call["emit"],
  sessionId: string,
  work: Effect.Effect<A, Error>,
  timeout?: Duration.Input
): Effect.Effect<A | undefined> =>
  Effect.catch(timeout === undefined ? work : Effect.timeout(work, timeout), (error) => {
    const message = [...new Set(explain(error))].join("\n")
    return Effect.logWarning(`Checkpoint: ${message}`).pipe(
      Effect.annotateLogs({ sessionId }),
      Effect.andThen(emit(new CheckpointFailed({ sessionId, message }))),
      Effect.as(undefined)
    )
  })

/** For each step that a session can do without. A call waits for them. */
export const optional = <A>({ emit, id }: { emit: Call["emit"]; id: string }, step: Effect.Effect<A, Error>) =>
  tolerate(emit, id, step, "3 seconds")
