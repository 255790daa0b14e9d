/** How a session takes over from the files: the newest snapshot of the work, and the intents still pending. */
import type { ArtifactStore } from "@pleat/compaction/ArtifactStore"
import type { Compactor } from "@pleat/compaction/Compactor"
import * as Controls from "@pleat/compaction/Controls"
import { type Notes, steered, type Steering } from "@pleat/compaction/Notes"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { Oriented } from "../CheckpointEvent.ts"
import { briefing, type Tools } from "./briefing.ts"
import type { Body, Conversation, Home, Placed } from "./conversation.ts"
import * as Documents from "./documents.ts"
import type { Folder } from "./folder.ts"
import { optional } from "./report.ts"
import { claim, saveSteering, unclaimed } from "./steering.ts"

export type Predecessor = "latest" | ((sessionId: string) => string | undefined)

export interface Handover extends Home {
  readonly from: Predecessor | undefined
  readonly store: ArtifactStore["Service"]
  readonly compactor: Compactor["Service"] | undefined
  readonly tools: Tools
  readonly run: string
}

export const predecessorOf = Effect.fnUntraced(function* ({ folder, from, id }: Handover) {
  if (from === "latest") return (yield* folder.sessions).find(({ sessionId }) => sessionId !== id)?.sessionId
  const other = from?.(id)
  return other === id ? undefined : other
})

/** A session that has not compacted, or has only masked, still stands on what it was started with. */
const snapshotOf = Effect.fnUntraced(function* (folder: Folder, id: string) {
  const own = yield* folder.read(id, Documents.snapshot)
  const inherited = yield* folder.read(id, Documents.inherited)
  if (own === undefined) return inherited
  return { ...own, summary: own.summary ?? inherited?.summary, envelope: own.envelope ?? inherited?.envelope }
})

/** The files are written off the call's path, so the store may know of a later change. */
const steeringOf = Effect.fnUntraced(function* (handover: Handover, id: string) {
  const filed = yield* handover.folder.read(id, Documents.steering)
  const stored = (yield* optional(handover, handover.store.controls(id))) ?? Controls.empty
  return filed ? steered(filed, stored.steering) : stored.steering
})

/** The session's own intents, and those that it wins from `other`. */
export const takeSteering = Effect.fnUntraced(function* (handover: Handover, other: string | undefined) {
  const { folder, id } = handover
  const own = yield* steeringOf(handover, id)
  const kept = { ...own, pending: yield* unclaimed(folder, id, own.pending) }
  if (other === undefined || !(yield* folder.read(other, Documents.session))) return kept
  const theirs = yield* steeringOf(handover, other)
  const won = yield* optional(handover, claim(folder, other, id, theirs.pending))
  return steered({ ...theirs, pending: won ?? [] }, kept)
})

/** The first compaction folds the briefing away, so what must stay exact goes to the session's own envelope. */
const carryOn = Effect.fnUntraced(function* ({ compactor, id, store }: Handover, steering: Steering, notes: Notes) {
  if (compactor === undefined) return
  if (steering.pending.length + steering.applied.length > 0) yield* compactor.steer(steering)
  if (Object.keys(notes).length === 0) return
  const own = (yield* store.controls(id)).notes
  // Facts add up, since earlier pins are among them.
  const facts = Arr.dedupe([...(own.facts ?? []), ...(notes.facts ?? [])])
  yield* compactor.note({ ...notes, ...own, facts })
})

/** Writes down what the session has taken over with its briefing. */
export const takeOver = Effect.fnUntraced(function* (
  handover: Handover,
  snapshot: Documents.Snapshot | undefined,
  steering: Steering
) {
  const { folder, id, session } = handover
  const inherit = snapshot && snapshot.sessionId !== id ? folder.write(id, Documents.inherited, snapshot) : Effect.void
  yield* optional(handover, session.unlessForgotten(Effect.andThen(saveSteering(folder, id, steering), inherit)))
})

/** For a history with no reply. It may be a side call's, so it takes nothing from another conversation of the session. */
export const open = Effect.fnUntraced(function* (handover: Handover, conversation: Conversation, body: Body) {
  const { emit, folder, id } = handover
  const other = yield* predecessorOf(handover)
  const snapshots = yield* Effect.forEach(other === undefined ? [id] : [id, other], (each) => snapshotOf(folder, each))
  const [snapshot] = snapshots.filter((each) => each !== undefined).sort((a, b) => b.time - a.time)
  const steering = yield* takeSteering(handover, other)
  if (snapshot === undefined && steering.pending.length === 0) return yield* conversation.offer(body, undefined)

  const own = snapshots.find((each) => each?.sessionId === id)
  const made = briefing(snapshot, steering.pending, handover.tools)
  yield* takeOver(handover, snapshot, steering)
  yield* conversation.offer(body, made, own?.seen)
  // Notes would change the envelope of the conversation that compacted, so there they wait for a reply.
  yield* optional(handover, carryOn(handover, steering, own ? {} : made.notes))
  const intents = steering.pending.map((intent) => intent.id)
  yield* emit(new Oriented({ sessionId: id, from: snapshot?.sessionId, intents, reset: false, hidden: 0 }))
})

/** For a history with a reply. After a restart, a store in memory has lost what `carryOn` gave it. */
export const goOn = Effect.fnUntraced(function* (handover: Handover, placed: Placed) {
  const { notes } = placed.briefing
  if (notes === undefined) return
  placed.briefing.notes = undefined
  const restore = Effect.flatMap(takeSteering(handover, undefined), (steering) => carryOn(handover, steering, notes))
  yield* optional(handover, restore)
})
