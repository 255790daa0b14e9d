/** A context reset: a checkpoint takes the place of the messages that its summary covers, and of no others. */
import type { Controls } from "@pleat/compaction/Controls"
import { pin as quoted } from "@pleat/compaction/internal/envelope/entries"
import { hashOf, History } from "@pleat/compaction/internal/history"
import * as Effect from "effect/Effect"
import { Oriented } from "../CheckpointEvent.ts"
import { type Body, Conversation, endOfReplies } from "./conversation.ts"
import * as Documents from "./documents.ts"
import { type Handover, predecessorOf, takeOver, takeSteering } from "./handover.ts"
import { optional } from "./report.ts"

/** A session does not succeed itself until its process is a new one. */
const offeredBy = Effect.fnUntraced(function* ({ folder, id, run }: Handover, owner: string) {
  const manifest = yield* folder.read(owner, Documents.manifest)
  if (manifest === undefined || (owner === id && manifest.run === run)) return undefined
  return yield* folder.read(owner, Documents.snapshot)
})

const splitsStep = (body: Body, at: number): boolean =>
  body.slice(at).find(({ role }) => role === "assistant" || role === "tool")?.role === "tool" ||
  (body[at]?.role === "assistant" && body[at - 1]?.role === "assistant")

/** Where the rest begins. Input that has had no reply stays, and so does a pin that the envelope does not quote. */
const cutOf = (body: Body, { covers, envelope }: Documents.Snapshot, pins: Controls["pins"]): number => {
  const unquoted = pins.filter(({ position }) => !envelope?.text.includes(quoted(body[position]!)))
  let at = Math.min(covers, endOfReplies(body), ...unquoted.map(({ position }) => position))
  while (at > 0 && splitsStep(body, at)) at--
  return at
}

/** The history as compaction got it. A position in it, plus `shift`, is one in `body`. */
const asCompacted = Effect.fnUntraced(function* (conversation: Conversation, body: Body) {
  yield* conversation.load()
  const placed = yield* conversation.placed(body)
  if (placed === undefined) return { messages: body, shift: 0, start: 0 }
  return { messages: [placed.briefing.message, ...body.slice(placed.at)], shift: placed.at - 1, start: 1 }
})

/** A pin names a position, and those of the rest change. */
const movePins = ({ id, session, store }: Handover, pins: Controls["pins"], cut: number) => {
  const moved = pins
    .filter(({ position }) => position >= cut)
    .map((pin) => ({ ...pin, position: pin.position - cut + 1 }))
  if (moved.length === 0) return Effect.void
  const update = store.updateControls(id, (controls) => ({ ...controls, pins: [...controls.pins, ...moved] }))
  return session.unlessForgotten(Effect.asVoid(update))
}

/** For a history with a reply, at a user's turn. */
export const reset = Effect.fnUntraced(function* (handover: Handover, conversation: Conversation, body: Body) {
  conversation.resetFrom = Infinity
  const { emit, folder, id, store } = handover
  const other = yield* predecessorOf(handover)
  for (const owner of other === undefined ? [id] : [id, other]) {
    const snapshot = yield* offeredBy(handover, owner)
    if (snapshot === undefined) continue
    const theirs = owner === id ? conversation : new Conversation({ ...handover, id: owner }, conversation.first)
    const { messages, shift, start } = yield* asCompacted(theirs, body)
    const length = snapshot.seen.length + shift
    // This may be a side call that shares the start of the history.
    if (length > body.length) conversation.resetFrom = Math.min(conversation.resetFrom, length)
    const history = new History()
    history.sync(messages)
    if (!history.beginsWith(snapshot.seen)) continue

    const stored = (yield* optional(handover, store.controls(owner)))?.pins ?? []
    const pins = stored.filter(({ position, hash }) => messages[position] && hashOf(messages[position]) === hash)
    const cut = cutOf(messages, snapshot, pins)
    if (cut <= start || length < 2 || !(yield* folder.take(owner, Documents.manifest))) continue

    const steering = yield* takeSteering(handover, other)
    const hidden = cut + shift
    yield* conversation.reset(body, yield* takeOver(handover, snapshot, steering), hidden, length)
    yield* optional(handover, movePins(handover, pins, cut))
    const intents = steering.pending.map((intent) => intent.id)
    return yield* emit(new Oriented({ sessionId: id, from: owner, intents, reset: true, hidden }))
  }
})
