/** A context reset: a checkpoint takes the place of the messages that its summary covers, and of no others. */
import { pin as quoted } from "@pleat/compaction/internal/envelope/entries"
import { History } from "@pleat/compaction/internal/history"
import * as Effect from "effect/Effect"
import { Oriented } from "../CheckpointEvent.ts"
import { resetBriefing } from "./briefing.ts"
import { type Body, Conversation, endOfReplies, isReply, shiftOf } from "./conversation.ts"
import * as Documents from "./documents.ts"
import { type Handover, predecessorOf, takeOver, takeSteering } from "./handover.ts"
import * as Pins from "./pins.ts"
import { optional } from "./report.ts"

/** A session does not succeed itself until its process is a new one. */
const offeredBy = Effect.fnUntraced(function* ({ folder, id, run }: Handover, owner: string) {
  const manifest = yield* folder.read(owner, Documents.manifest)
  if (manifest === undefined || (owner === id && manifest.run === run)) return undefined
  return yield* folder.read(owner, Documents.snapshot)
})

const splitsStep = (body: Body, at: number): boolean =>
  body.slice(at).find(isReply)?.role === "tool" ||
  (body[at]?.role === "assistant" && body[at - 1]?.role === "assistant")

/** Where the rest begins: at `limit`, or before it, so that input with no reply stays and no step is split. */
const cutOf = (body: Body, limit: number): number => {
  let at = Math.min(limit, endOfReplies(body))
  while (at > 0 && splitsStep(body, at)) at--
  return at
}

/** With no store, only the envelope tells what an earlier process pinned. */
const firstQuoted = (body: Body, { envelope }: Documents.Snapshot): number => {
  const index = body.findIndex((message) => envelope?.text.includes(quoted(message)))
  return index < 0 ? Infinity : index
}

/** For a history with a reply, at a user's turn. */
export const reset = Effect.fnUntraced(function* (handover: Handover, conversation: Conversation, body: Body) {
  conversation.resetFrom = Infinity
  const { emit, folder, id, tools } = handover
  const other = yield* predecessorOf(handover)
  for (const owner of other === undefined ? [id] : [id, other]) {
    const snapshot = yield* offeredBy(handover, owner)
    if (snapshot === undefined) continue
    const theirs = owner === id ? conversation : new Conversation({ ...handover, id: owner }, conversation.first)
    yield* theirs.load()
    const placed = yield* theirs.placed(body)
    const shift = shiftOf(placed)
    const length = snapshot.seen.length + shift
    // This may be a side call that shares the start of the history.
    if (length > body.length) conversation.resetFrom = Math.min(conversation.resetFrom, length)
    const history = new History()
    history.sync(placed ? [placed.briefing.message, ...body.slice(placed.at)] : body)
    if (!history.beginsWith(snapshot.seen)) continue

    const own = yield* optional(handover, Pins.held(handover, id, body, conversation.shifts))
    const taken = owner === id ? [] : yield* optional(handover, Pins.held(handover, owner, body, theirs.shifts))
    // With the store away, any message may be pinned.
    if (own === undefined || taken === undefined) return
    const pinned = [...own, ...taken].map(({ position }) => position)
    const hidden = cutOf(body, Math.min(snapshot.covers + shift, firstQuoted(body, snapshot), ...pinned))
    if (hidden <= (placed?.at ?? 0) || length < 2 || !(yield* folder.take(owner, Documents.manifest))) continue

    const steering = yield* takeSteering(handover, other)
    yield* takeOver(handover, snapshot, steering)
    yield* conversation.reset(body, resetBriefing(snapshot, steering.pending, tools), hidden, length)
    if (taken.length > 0) yield* optional(handover, Pins.add(handover, taken))
    const intents = steering.pending.map((intent) => intent.id)
    return yield* emit(new Oriented({ sessionId: id, from: owner, intents, reset: true, hidden }))
  }
})
