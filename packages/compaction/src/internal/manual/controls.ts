/** Undo and pins: decisions by hand that are kept in the session's controls. */
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import type { Artifact } from "../../Artifact.ts"
import { NoSuchMessage, PinsTooLarge } from "../../CompactionError.ts"
import { CompactionUndone } from "../../CompactionEvent.ts"
import type { Controls } from "../../Controls.ts"
import type { Turn } from "../call/turn.ts"
import { hashOf, headLength } from "../history.ts"
import * as Amend from "../ladder/amend.ts"
import { sameMessage } from "../sameness.ts"
import * as Reasoning from "../thread/reasoning.ts"
import { select } from "../thread/select.ts"
import * as Threads from "../thread/threads.ts"

/** Pins may take this share of what the system prompt and the tools leave below the trigger. */
const PIN_SHARE = 0.5

/** Fails if the store does, since the change would not last. */
const update = (
  { engine, call, thread }: Pick<Turn, "engine" | "call" | "thread">,
  change: (controls: Controls) => Controls
) => {
  const { id } = call.session
  const changed =
    id === undefined ? Effect.sync(() => change(thread.controls)) : engine.store.updateControls(id, change)
  return call.session.unlessForgotten(Effect.map(changed, (controls) => void (thread.controls = controls)))
}

/** Changes notes or steering, for all the session's threads: one inside a tool loop would not read the store. */
export const tell: typeof update = (at, change) =>
  Effect.map(update(at, change), () => {
    const { notes, steering } = at.thread.controls
    for (const thread of Threads.all(at.call)) thread.controls = { ...thread.controls, notes, steering }
  })

/** An amendment goes with the compaction that it amends. Each is announced, since a checkpoint may show either. */
export const undo = Effect.fnUntraced(function* (turn: Turn) {
  const { thread, call, sessionId } = turn
  let artifact: Artifact | undefined
  while (thread.artifact !== undefined && (artifact === undefined || artifact.mode === "amend")) {
    const { id } = (artifact = thread.artifact)
    yield* update(turn, (controls) => ({ ...controls, undone: [...controls.undone, id], heldAt: thread.newest }))
    yield* select(turn)
    yield* call.emit(new CompactionUndone({ sessionId, artifactId: id }))
    if (call.session.isForgotten) break
  }
  if (artifact === undefined) return undefined
  yield* Reasoning.afterRewrite(turn)
  return artifact
})

/** Middleware before compaction may add or drop messages, so the index is only where the search starts. */
export const positionOf = (
  turn: Turn,
  history: Prompt.RawInput,
  index: number
): Effect.Effect<number, NoSuchMessage> => {
  const { content } = Prompt.make(history)
  const message = content.at(index)
  const guess = (index < 0 ? content.length + index : index) - headLength(content)
  if (message === undefined || !Number.isInteger(index) || guess < 0) return Effect.fail(new NoSuchMessage({ index }))
  const same = turn.body.flatMap((each, at) => (sameMessage(each, message) ? [at] : []))
  const nearest = same.toSorted((a, b) => Math.abs(a - guess) - Math.abs(b - guess))
  const rewritten = turn.body.length === content.length - headLength(content) ? guess : undefined
  const position = nearest.find((at) => turn.body[at] === message) ?? rewritten ?? nearest[0]
  return position === undefined ? Effect.fail(new NoSuchMessage({ index })) : Effect.succeed(position)
}

const without = ({ pins }: Controls, position: number) => pins.filter((each) => each.position !== position)

export const pin = Effect.fnUntraced(function* (turn: Turn, position: number) {
  const tokens = Math.ceil(turn.weigh(turn.sizeAt([...new Set([...turn.pins, position])])))
  const limit = Math.max(0, Math.floor(PIN_SHARE * (turn.budget.trigger - turn.weigh(turn.fixed))))
  if (tokens > limit) return yield* new PinsTooLarge({ tokens, limit })
  const hash = hashOf(turn.body[position]!)
  yield* update(turn, (controls) => ({ ...controls, pins: [...without(controls, position), { position, hash }] }))
  yield* Amend.ifDue(turn)
})

export const unpin = (turn: Turn, position: number) =>
  update(turn, (controls) => ({ ...controls, pins: without(controls, position) }))
