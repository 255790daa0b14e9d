/** Turns a draft into an artifact: stored first, then in force, then announced. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import * as Random from "effect/Random"
import * as Redacted from "effect/Redacted"
import { type Artifact, type Extent, noUsage, type Trigger } from "../../Artifact.ts"
import { Compacted, CompactionAdopted } from "../../CompactionEvent.ts"
import { archivePath } from "./compose.ts"
import type { Draft } from "./ladder.ts"
import * as Setback from "./setback.ts"
import { select } from "../thread/select.ts"
import * as Storage from "../thread/storage.ts"
import * as Nameless from "../thread/nameless.ts"
import type { Turn } from "../call/turn.ts"
import type { View } from "../view/view.ts"

const compactions = Metric.counter("pleat_compactions", { incremental: true })
const tokensFreed = Metric.counter("pleat_compaction_tokens_freed", { incremental: true })

const extentOf = (turn: Turn, view: View): Extent => ({
  messages: view.messages(turn.head, turn.body).length,
  tokens: turn.count(view).tokens
})

export const artifactOf = Effect.fnUntraced(function* (turn: Turn, { view, mode, note }: Draft, trigger: Trigger) {
  const { thread, budget } = turn
  const { cut, summary, envelope, edits } = view.shape
  const lastEdit = edits.reduce((last, edit) => Math.max(last, edit.message + 1), 0)
  const seen = thread.history.stamp(Math.max(cut, summary?.through ?? 0, envelope?.through ?? 0, lastEdit))
  const salt = yield* Random.nextIntBetween(0x1000_0000, 0xffff_ffff)
  return {
    // First, since a shape may be an earlier artifact.
    ...view.shape,
    id: seen.hash.slice(0, 8) + salt.toString(16),
    sessionId: turn.sessionId ?? "",
    sequence: thread.newest + 1,
    parentId: thread.artifact?.id,
    time: yield* Clock.currentTimeMillis,
    trigger,
    mode,
    model: turn.rapport.model,
    window: budget.declared < Infinity ? budget.declared : undefined,
    replaces: { from: turn.view.shape.cut, to: cut },
    seen,

    before: extentOf(turn, turn.view),
    after: extentOf(turn, view),
    usage: note?.usage ?? noUsage
  } satisfies Artifact
})

/** Says whether another process stored a compaction of this history first, which is then in force. */
const loseRace = Effect.fnUntraced(function* (turn: Turn, parent: Artifact | undefined) {
  const { thread } = turn
  // With a backlog, this one takes its turn when the store is back.
  while (thread.unsaved.length === 1) {
    const known = thread.sequence
    if ((yield* Storage.saveNext(turn, true)) !== "taken") return false
    if (yield* Storage.refresh(turn)) yield* select(turn)
    if (thread.artifact?.id !== parent?.id) return thread.unsaved.pop() !== undefined
    if (thread.sequence === known) return false
  }
  return false
})

/** Returns the artifact that is then in force: this one, or a rival's. */
export const commit = Effect.fnUntraced(function* (
  turn: Turn,
  draft: Draft,
  { runId, trigger, reason }: Setback.Occasion
) {
  const { thread, call, sessionId, engine } = turn
  let artifact: Artifact = yield* artifactOf(turn, draft, trigger)
  const replaced = turn.body.slice(artifact.replaces.from, artifact.replaces.to)
  let adopted = false

  const announce = Effect.fnUntraced(function* () {
    const { id: artifactId, mode, before, after, usage, cut, summary, native } = artifact
    yield* Metric.update(Metric.withAttributes(compactions, { trigger, mode }), 1)
    yield* Metric.update(tokensFreed, Math.max(0, before.tokens - after.tokens))
    const unsummarised = native && mode !== "envelope" ? 0 : Math.max(0, cut - (summary?.through ?? 0))
    yield* call.emit(
      new Compacted(
        {
          sessionId,
          runId,
          artifactId,
          trigger,
          reason,
          mode,
          before,
          after,
          usage,
          durationMillis: artifact.time - turn.now,
          prepared: draft.prepared ?? false,
          skipped: (draft.note?.skipped ?? 0) + unsummarised,
          archivePath: archivePath(turn),
          content: Redacted.make({ artifact, replaced })
        },
        // Checking would walk every replaced message.
        { disableChecks: true }
      )
    )
  })

  yield* call.session.unlessForgotten(
    Effect.gen(function* () {
      if (sessionId !== undefined) thread.unsaved.push({ artifact, replaced })
      adopted = yield* loseRace(turn, thread.artifact)
      if (adopted)
        return yield* call.emit(new CompactionAdopted({ sessionId, runId, artifactId: thread.artifact?.id ?? "" }))
      if (sessionId !== undefined && thread.unsaved.length === 0) artifact = { ...artifact, sequence: thread.sequence }
      yield* announce()
    })
  )
  if (call.session.isForgotten)
    yield* Setback.announce(turn, runId, { _tag: "Forgotten", message: "The session was forgotten." })
  if (!adopted) {
    if (sessionId === undefined) thread.sequence++
    Storage.remember(thread, [artifact])
    thread.use(artifact)
    thread.view = draft.view
    if (draft.note !== undefined && thread.churn !== undefined) thread.churn.covers = artifact.seen
    if (sessionId === undefined) Nameless.seed(engine, thread, artifact.seen.length)
  }
  if (draft.mode !== "amend") thread.requested = false
  return thread.artifact
}, Effect.uninterruptible)
