/** A compaction that gets no summary: its suppression, its metric, and the events that keep a front end from hanging. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import type { Trigger } from "../../Artifact.ts"
import { CompactionFailed, CompactionStarted, type Reason } from "../../CompactionEvent.ts"
import * as Suppression from "../../Suppression.ts"
import type { Turn } from "../call/turn.ts"

const failures = Metric.counter("pleat_compaction_failures", { incremental: true })

/** One attempt at compacting, and why it is made. */
export interface Occasion {
  readonly runId: string
  readonly trigger: Trigger
  readonly reason: Reason
}

export const nextRunId = ({ engine }: Turn): string => `compaction-${++engine.common.runs}`

export const announce = (
  { call, sessionId, thread }: Turn,
  runId: string,
  { _tag, message }: { readonly _tag: string; readonly message: string },
  background = false
): Effect.Effect<void> =>
  Effect.suspend(() =>
    call.emit(
      new CompactionFailed({
        sessionId,
        runId,
        cause: _tag,
        message,
        suppression: thread.suppression.state,
        background
      })
    )
  )

/** Tells front ends that the caller is waiting, and that it has stopped if it is interrupted. */
export const waiting = <A, E>(
  turn: Turn,
  { runId, trigger }: Occasion,
  work: Effect.Effect<A, E>
): Effect.Effect<A, E> =>
  turn.call.emit(new CompactionStarted({ sessionId: turn.sessionId, runId, trigger })).pipe(
    Effect.andThen(work),
    Effect.onInterrupt(() => announce(turn, runId, { _tag: "Interrupted", message: "The call was interrupted." }))
  )

export const record = Effect.fnUntraced(function* (
  turn: Turn,
  cause: Suppression.Cause,
  { runId, model = turn.rapport.model, background = false }: { runId: string; model?: string; background?: boolean }
) {
  const { thread, engine } = turn
  // After a failed background pass the trigger still gets its single pass, unless the provider has said not to ask.
  const counts = !background || cause._tag === "Denied" || (cause._tag === "Transient" && cause.retryAfterMillis)
  if (counts) {
    const attempt = { now: yield* Clock.currentTimeMillis, model, repeats: thread.failures++ }
    thread.suppression = Suppression.afterFailure(thread.suppression, cause, attempt)
  }
  if (cause._tag === "Denied") engine.common.denied.add(model)
  yield* Metric.update(Metric.withAttributes(failures, { cause: cause._tag }), 1)
  yield* announce(turn, runId, cause, background)
})
