/** Records a failed automatic compaction: its suppression, its event and its metric. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import { CompactionFailed } from "../../CompactionEvent.ts"
import * as Suppression from "../../Suppression.ts"
import type { Turn } from "../call/turn.ts"

const failures = Metric.counter("pleat_compaction_failures", { incremental: true })

export const nextRunId = ({ engine }: Turn): string => `compaction-${++engine.common.runs}`

export const record = Effect.fnUntraced(function* (
  { thread, engine, call, sessionId, rapport }: Turn,
  cause: Suppression.Cause,
  { runId, model = rapport.model, background = false }: { runId: string; model?: string; background?: boolean }
) {
  // After a failed background pass the trigger still gets its single pass, unless the provider has said not to ask.
  const counts = !background || cause._tag === "Denied" || (cause._tag === "Transient" && cause.retryAfterMillis)
  if (counts) {
    const attempt = { now: yield* Clock.currentTimeMillis, model, repeats: thread.failures++ }
    thread.suppression = Suppression.afterFailure(thread.suppression, cause, attempt)
  }
  if (cause._tag === "Denied") engine.common.denied.add(model)
  const { _tag, message } = cause
  yield* Metric.update(Metric.withAttributes(failures, { cause: _tag }), 1)
  yield* call.emit(
    new CompactionFailed({ sessionId, runId, cause: _tag, message, suppression: thread.suppression.state, background })
  )
})
