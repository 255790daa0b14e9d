/** A thread's dealings with the store. When the store fails, an event says so and the call goes on from memory. */
import * as Effect from "effect/Effect"
import type { Artifact } from "../../Artifact.ts"
import { type Page, type Range, StoreError } from "../../ArtifactStore.ts"
import { StoreFailed } from "../../CompactionEvent.ts"
import type { Controls } from "../../Controls.ts"
import type { Thread } from "./thread.ts"
import type { Turn } from "../call/turn.ts"

const TIMEOUT = "3 seconds"
const OUTAGE_MILLIS = 10_000
/** Artifacts kept in memory, and read at a time. */
export const RECENT = 4

const report = ({ call, sessionId }: Turn, message: string) =>
  Effect.andThen(Effect.logWarning(message), call.emit(new StoreFailed({ sessionId, message })))

/** Undefined if the conversation has no id, or the store failed. `insistent` tries during an outage too. */
const attempt = <A>(
  turn: Turn,
  operation: string,
  use: (sessionId: string) => Effect.Effect<A, StoreError>,
  insistent = false
): Effect.Effect<A | undefined> => {
  const { engine, sessionId, now } = turn
  if (sessionId === undefined || (now < engine.outage.until && !insistent)) return Effect.undefined
  // A store that answers at once with an error delays nobody, so only one that is late is left alone.
  const late = () => {
    engine.outage.until = now + OUTAGE_MILLIS
    return Effect.fail(new StoreError({ operation, description: `no answer within ${TIMEOUT}` }))
  }
  const work = use(sessionId)
  const timed = engine.hasDefaultStore ? work : Effect.timeoutOrElse(work, { duration: TIMEOUT, orElse: late })
  return Effect.catch(timed, (error) => Effect.as(report(turn, error.message), undefined))
}

export const list = (turn: Turn, range: Range): Effect.Effect<Page | undefined> =>
  attempt(turn, "list", (sessionId) =>
    Effect.tap(turn.engine.store.list(sessionId, { ...range, limit: RECENT }), ({ skipped }) =>
      Effect.forEach(skipped, (row) => report(turn, `Artifact ${row.sequence} was skipped: ${row.reason}`))
    )
  )

export const sequencesOf = (page: Page) => [...page.artifacts, ...page.skipped].map((row) => row.sequence)

export const remember = (thread: Thread, newer: ReadonlyArray<Artifact>): void => {
  const older = thread.recent.filter(({ id }) => !newer.some((artifact) => artifact.id === id))
  thread.recent = [...newer, ...older].slice(0, RECENT)
}

/** Reads what other processes have stored. Says whether that may change which artifact is in force. */
export const refresh = Effect.fnUntraced(function* (turn: Turn) {
  const { thread, engine } = turn
  const page = yield* list(turn, { after: thread.sequence })
  if (page === undefined) return false
  thread.loaded = true
  thread.sequence = Math.max(thread.sequence, ...sequencesOf(page))
  if (page.artifacts.length > 0) remember(thread, page.artifacts)

  const known = thread.controls
  const stored = (yield* attempt(turn, "controls", (sessionId) => engine.store.controls(sessionId))) ?? known
  // This mark is also set while the store is away, and losing it would cost a refused request.
  const staleReasoning = stored.staleReasoning ?? known.staleReasoning
  thread.controls = staleReasoning === stored.staleReasoning ? stored : { ...stored, staleReasoning }
  if (staleReasoning?.hash !== known.staleReasoning?.hash) thread.view = undefined
  return page.artifacts.length > 0 || stored.undone.length !== known.undone.length
})

/** For what Pleat decides by itself: it holds in this process even if the store is away. */
export const changeControls = (turn: Turn, change: (controls: Controls) => Controls): Effect.Effect<void> =>
  Effect.suspend(() => {
    turn.thread.controls = change(turn.thread.controls)
    const stored = attempt(turn, "updateControls", (sessionId) => turn.engine.store.updateControls(sessionId, change))
    return turn.call.session.unlessForgotten(stored)
  })

/** Stores the oldest unsaved artifact under the next number. `taken`: another process got that number first. */
export const saveNext = Effect.fnUntraced(function* (turn: Turn, insistent: boolean) {
  const { thread, engine } = turn
  const { artifact, replaced } = thread.unsaved[0]!
  const numbered = { ...artifact, sequence: thread.sequence + 1 }
  const inserted = yield* attempt(turn, "insert", () => engine.store.insert(numbered, replaced), insistent)
  if (inserted === undefined) return "failed"
  if (!inserted) return "taken"
  thread.unsaved.shift()
  thread.sequence = numbered.sequence
  thread.recent = thread.recent.map((each) => (each.id === numbered.id ? numbered : each))
  return "saved"
})

/** Stores what was made while the store was away. */
export const catchUp = Effect.fnUntraced(function* (turn: Turn) {
  const { thread } = turn
  while (thread.unsaved.length > 0) {
    const page = yield* list(turn, { after: thread.sequence })
    if (page === undefined) return
    thread.sequence = Math.max(thread.sequence, ...sequencesOf(page))
    // An insert that was given up on may have gone through all the same.
    if (page.artifacts.some(({ id }) => id === thread.unsaved[0]!.artifact.id)) thread.unsaved.shift()
    else if ((yield* saveNext(turn, false)) !== "saved") return
  }
})
