/** How a session takes over from the files: the newest snapshot of the work, and the intents still pending. */
import type { ArtifactStore } from "@pleat/compaction/ArtifactStore"
import type { Compactor } from "@pleat/compaction/Compactor"
import * as Controls from "@pleat/compaction/Controls"
import { hashOf } from "@pleat/compaction/internal/history"
import { steered, type Steering } from "@pleat/compaction/Notes"
import type { Call } from "@pleat/core/Middleware"
import type { Session } from "@pleat/core/Session"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import { Oriented } from "../CheckpointEvent.ts"
import { briefing, inheritedNotes, type Tools } from "./briefing.ts"
import * as Documents from "./documents.ts"
import type { Folder } from "./folder.ts"
import { tolerate } from "./report.ts"
import { claim, saveSteering, unclaimed } from "./steering.ts"

export type Predecessor = "latest" | ((sessionId: string) => string | undefined)

export interface Handover {
  readonly id: string
  readonly session: Session
  readonly from: Predecessor | undefined
  readonly folder: Folder
  readonly store: ArtifactStore["Service"]
  readonly compactor: Compactor["Service"] | undefined
  readonly tools: Tools
  readonly run: string
  readonly emit: Call["emit"]
}

/** For each step that the session can do without. A call waits for them. */
const STEP_TIMEOUT = "3 seconds"

const optional = <A>({ emit, id }: Handover, step: Effect.Effect<A, Error>) => tolerate(emit, id, step, STEP_TIMEOUT)

export const isOpening = (messages: ReadonlyArray<Prompt.Message>) => !messages.some(({ role }) => role === "assistant")

const predecessorOf = Effect.fnUntraced(function* ({ folder, from, id }: Handover) {
  if (from === "latest") return (yield* folder.sessions).find(({ sessionId }) => sessionId !== id)?.sessionId
  const other = from?.(id)
  return other === id ? undefined : other
})

/** A session that has not compacted, or has only masked, still stands on what it was started with. */
const snapshotOf = Effect.fnUntraced(function* (folder: Folder, id: string) {
  const own = yield* folder.read(id, Documents.snapshot)
  const inherited = (yield* folder.read(id, Documents.orientation))?.inherited
  if (own === undefined) return inherited
  return { ...own, summary: own.summary ?? inherited?.summary, envelope: own.envelope ?? inherited?.envelope }
})

/** A session does not succeed itself until its process or its history is a new one. */
const consumeManifest = Effect.fnUntraced(function* ({ folder, id, run }: Handover, owner: string, opening: boolean) {
  const manifest = yield* folder.read(owner, Documents.manifest)
  if (manifest === undefined || (owner === id && manifest.run === run && !opening)) return false
  return yield* folder.take(owner, Documents.manifest)
})

/** The files are written off the call's path, so the store may know of a later change. */
const steeringOf = Effect.fnUntraced(function* (handover: Handover, id: string) {
  const filed = yield* handover.folder.read(id, Documents.steering)
  const stored = (yield* optional(handover, handover.store.controls(id))) ?? Controls.empty
  return filed ? steered(filed, stored.steering) : stored.steering
})

/** The session's own intents, and those that it wins from `other`. */
const takeSteering = Effect.fnUntraced(function* (handover: Handover, other: string | undefined) {
  const { folder, id } = handover
  const own = yield* steeringOf(handover, id)
  const kept = { ...own, pending: yield* unclaimed(folder, id, own.pending) }
  if (other === undefined || !(yield* folder.read(other, Documents.session))) return kept
  const theirs = yield* steeringOf(handover, other)
  const won = yield* optional(handover, claim(folder, other, id, theirs.pending))
  return steered({ ...theirs, pending: won ?? [] }, kept)
})

/** The first compaction folds the briefing away, so what must stay exact goes to the session's own envelope. */
const carryOn = Effect.fnUntraced(function* (
  { compactor, id, store }: Handover,
  snapshot: Documents.Snapshot | undefined,
  steering: Steering
) {
  if (compactor === undefined) return
  if (steering.pending.length + steering.applied.length > 0) yield* compactor.steer(steering)
  if (snapshot?.envelope) {
    yield* compactor.note({ ...inheritedNotes(snapshot.envelope), ...(yield* store.controls(id)).notes })
  }
})

/** What the session was started with, if anything. A store in memory has since lost what `carryOn` gave it. */
export const reload = Effect.fnUntraced(function* (handover: Handover) {
  const orientation = yield* optional(handover, handover.folder.read(handover.id, Documents.orientation))
  if (orientation === undefined) return undefined
  const restore = Effect.flatMap(takeSteering(handover, undefined), (steering) =>
    carryOn(handover, orientation.inherited, steering)
  )
  yield* optional(handover, restore)
  return orientation
})

/** Undefined if the session goes on as it was. `body` is the history after its system prompt, at a user's turn. */
export const begin = Effect.fnUntraced(function* (handover: Handover, body: ReadonlyArray<Prompt.Message>) {
  const { emit, folder, id, tools } = handover
  const opening = isOpening(body)
  const other = yield* predecessorOf(handover)
  const ids = other === undefined ? [id] : [id, other]
  const snapshots = yield* Effect.forEach(ids, (each) => snapshotOf(folder, each))
  const [snapshot] = snapshots.filter((each) => each !== undefined).sort((a, b) => b.time - a.time)

  const owner = ids.find((each) => each === snapshot?.sessionId)
  const reset = owner !== undefined && (yield* optional(handover, consumeManifest(handover, owner, opening))) === true
  if (!opening && !reset) return undefined

  const steering = yield* takeSteering(handover, other)
  if (snapshot === undefined && steering.pending.length === 0) {
    if (yield* folder.read(id, Documents.orientation)) yield* folder.take(id, Documents.orientation)
    return undefined
  }

  const at = body.findLastIndex(({ role }) => role === "assistant" || role === "tool") + 1
  const text = briefing(snapshot, steering.pending, tools)
  const orientation = { text, at, hash: hashOf(body[at]!), inherited: snapshot }
  const save = Effect.andThen(saveSteering(folder, id, steering), folder.write(id, Documents.orientation, orientation))
  yield* optional(handover, handover.session.unlessForgotten(save))
  yield* optional(handover, carryOn(handover, snapshot, steering))
  const intents = steering.pending.map((intent) => intent.id)
  yield* emit(new Oriented({ sessionId: id, from: snapshot?.sessionId, intents, reset, hidden: at }))
  return orientation
})
