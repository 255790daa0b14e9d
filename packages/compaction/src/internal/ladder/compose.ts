/** Completes a plan into a view: what stays verbatim, the envelope and its place, and which reasoning is stale. */
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import { Archive } from "../../Archive.ts"
import type { Shape } from "../../Artifact.ts"
import { endOfReplies } from "./cut.ts"
import type { Room } from "./room.ts"
import { sameMessage } from "../sameness.ts"
import { writtenUnder } from "../thread/select.ts"
import { screen } from "../call/screen.ts"
import type { Turn } from "../call/turn.ts"

/** What to change in the shape that is in force. */
export type Plan = Partial<Pick<Shape, "cut" | "summary" | "native" | "edits">>

export const archivePath = ({ engine, sessionId }: Turn): string | undefined =>
  sessionId === undefined ? undefined : engine.pipeline.provided(Archive)?.locate(sessionId)

/** Sends no more of a summary than `tokens`. The whole of it stays in the artifact, for the next summariser. */
export const within = (turn: Turn, summary: Shape["summary"], tokens: number): Shape["summary"] => {
  if (summary === undefined) return undefined
  const share = tokens / (turn.ruler.text(summary.text) * turn.ratio)
  const shown = { ...summary, keep: share < 1 ? Math.floor(summary.text.length * share) : undefined }
  const under = writtenUnder.get(summary)
  if (under !== undefined) writtenUnder.set(shown, under)
  return shown
}

/** A provider's window may hold some of the folded messages as they were. */
export const isInWindow = ({ native }: Pick<Shape, "native">, message: Prompt.Message | undefined): boolean =>
  message !== undefined && native !== undefined && native.messages.some((each) => sameMessage(each, message))

const endOfEdits = ({ view }: Turn, edits: Shape["edits"]): number => {
  const last = edits.reduce((most, edit) => Math.max(most, edit.message), -1)
  return view.steps.findLast((step) => step.start <= last)?.end ?? 0
}

const placeOf = (turn: Turn, { cut, native }: Pick<Shape, "cut" | "native">, replied: number) => {
  // Nothing may come between a provider's window and the messages that followed it.
  if (native !== undefined) return replied
  let at = turn.live
  if (turn.engine.options.envelope?.placement === "start" || at < 0) return "start"
  while (at > cut && turn.body[at - 1]!.role === "user") at--
  return at
}

export const compose = Effect.fnUntraced(function* (turn: Turn, room: Room, plan: Plan) {
  const { body, head, engine, thread, spared, pins } = turn
  const old = turn.view.shape
  const { cut, summary, native, edits } = { ...old, ...plan }
  // The newest user message stays out of the envelope, so that it can be edited without undoing the compaction.
  const replied = Math.max(cut, endOfReplies(turn), old.envelope?.through ?? 0)
  const through = thread.history.isRestless
    ? Math.max(cut, endOfEdits(turn, edits), old.envelope?.through ?? 0)
    : replied

  const folded = [...new Set([...spared, ...pins])].filter((at) => at < cut).sort((a, b) => a - b)
  const kept = native ? [] : folded.filter((at) => spared.includes(at))
  const quoted = folded.filter((at) => !kept.includes(at) && !isInWindow({ native }, body[at]))
  const tailIsUnchanged =
    plan.native !== undefined && engine.native?.keepsReasoning === true && !(Number(old.envelope?.at) >= cut)
  const shape: Shape = {
    cut,
    summary: within(turn, summary, room.summary),
    native,
    kept,
    edits: edits.filter((edit) => edit.message >= cut && !pins.includes(edit.message)),
    staleReasoning: tailIsUnchanged ? old.staleReasoning : replied
  }

  const bare = turn.viewOf({ ...shape, summary: undefined })
  const content = engine.envelope.build({
    previous: old.envelope?.content,
    unread: yield* screen(turn, body.slice(old.envelope?.through ?? 0, through)),
    visible: bare.messages(head, body),
    summary: summary?.text,
    pins: yield* screen(
      turn,
      quoted.map((at) => body[at]!).filter(({ role }) => role !== "system")
    ),
    notes: thread.controls.notes,
    steering: thread.controls.steering,
    sessionId: turn.sessionId,
    time: turn.now,
    archive: archivePath(turn),
    recall: turn.hasRecall,
    budget: Math.floor(room.envelope),
    count: (text) => Math.ceil(turn.ruler.text(text) * turn.ratio),
    userMessages: engine.options.envelope?.userMessages ?? {}
  })
  return turn.viewOf({ ...shape, envelope: { content, at: placeOf(turn, shape, replied), through, quoted } })
})
