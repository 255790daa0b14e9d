/** The `Compactor` service. */
import type { Call } from "@pleat/core/Middleware"
import * as Session from "@pleat/core/Session"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import { NeedsSession, NoSuchMessage, PinsTooLarge } from "../CompactionError.ts"
import { CompactionUndone, SteeringChanged } from "../CompactionEvent.ts"
import type { Compactor, Options, Result } from "../Compactor.ts"
import type { Controls } from "../Controls.ts"
import { steered } from "../Notes.ts"
import * as Suppression from "../Suppression.ts"
import { artifactOf, commit } from "./ladder/commit.ts"
import { compose } from "./ladder/compose.ts"
import * as Cut from "./ladder/cut.ts"
import type { Engine } from "./engine.ts"
import { hashOf, headLength } from "./history.ts"
import * as Ladder from "./ladder/ladder.ts"
import * as Note from "./summary/note.ts"
import { withTurn } from "./call/open.ts"
import { check } from "./options.ts"
import * as Reasoning from "./thread/reasoning.ts"
import * as Room from "./ladder/room.ts"
import { sameMessage } from "./sameness.ts"
import { select } from "./thread/select.ts"
import { nextRunId } from "./ladder/setback.ts"
import type { Thread } from "./thread/thread.ts"
import * as Threads from "./thread/threads.ts"
import type { Turn } from "./call/turn.ts"

const Level = Schema.optional(Schema.Literals(["low", "medium", "high"]))
const Wishes = Schema.Struct({
  instructions: Schema.optional(Schema.String),
  maxOutputTokens: Schema.optional(Schema.Int.check(Schema.isGreaterThan(0))),
  reasoningEffort: Level,
  verbosity: Level,
  nativeOnly: Schema.optional(Schema.Boolean),
  always: Schema.optional(Schema.Boolean)
})

/** Pins may take this share of what the system prompt and the tools leave below the trigger. */
const PIN_SHARE = 0.5

const byHand = (turn: Turn) =>
  ({ runId: nextRunId(turn), trigger: "manual", reason: { rule: "manual", figures: {} } }) as const

const draft = Effect.fnUntraced(function* (turn: Turn, wishes: Note.Wishes) {
  const room = Room.make(turn)
  let cut = Cut.choose(turn, room, room.tail)
  const gains = turn.weigh(Cut.sizeBetween(turn, 0, cut)) > Math.min(room.summary, 1_000) || !turn.fits(turn.view)
  if (!gains && wishes.always) cut = Cut.choose(turn, room, 0)
  if (cut === 0 || (!gains && !wishes.always)) return undefined
  const note = yield* Note.write(turn, room, { cut, wishes, mayFork: true }).work
  return yield* Ladder.squeeze(turn, room, yield* Ladder.fold(turn, room, cut, note))
})

export const make = (engine: Engine): Compactor["Service"] => {
  const { pipeline, store } = engine

  const using = <A, E>(
    history: Prompt.RawInput,
    toolkit: Options["toolkit"],
    use: (turn: Turn) => Effect.Effect<A, E>
  ) =>
    pipeline.outsideTurn(engine.middleware(), (call, upstream) =>
      Effect.flatMap(
        upstream({ prompt: Prompt.make(history), tools: Object.values(toolkit?.tools ?? {}) }),
        (request) => withTurn(engine, call, request, use, { lastTools: toolkit === undefined })
      )
    )

  const needId = (method: string) =>
    Effect.flatMap(Session.currentId, (id) =>
      id === undefined ? Effect.fail(new NeedsSession({ method })) : Effect.succeed(id)
    )

  /** For the methods that need no history. */
  const inSession = <A, E>(method: string, use: (call: Call, thread: Thread, id: string) => Effect.Effect<A, E>) =>
    Effect.flatMap(needId(method), (id) =>
      pipeline.outsideTurn(engine.middleware(), (call) => use(call, Threads.find(engine, call, []), id))
    )

  const update = (call: Call, thread: Thread, change: (controls: Controls) => Controls) => {
    const { id } = call.session
    const changed = id === undefined ? Effect.sync(() => change(thread.controls)) : store.updateControls(id, change)
    return call.session.unlessForgotten(Effect.map(changed, (controls) => void (thread.controls = controls)))
  }

  /** Middleware before compaction may add or drop messages, so the index is only where the search starts. */
  const positionOf = (turn: Turn, history: Prompt.RawInput, index: number) => {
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

  const compacting = (commits: boolean): Compactor["Service"]["compact"] =>
    Effect.fn(commits ? "Compactor.compact" : "Compactor.preview")(function* (history, { toolkit, ...wishes } = {}) {
      yield* check(Wishes, wishes)
      return yield* using(
        history,
        toolkit,
        Effect.fnUntraced(function* (turn) {
          const drafted = yield* draft(turn, wishes)
          if (drafted === undefined) return { _tag: "AlreadyCompact" } satisfies Result as Result
          const committed = commits ? yield* commit(turn, drafted, byHand(turn)) : undefined
          if (commits) turn.thread.suppression = Suppression.none
          const artifact = committed ?? (yield* artifactOf(turn, drafted, "manual"))
          return {
            _tag: "Compacted",
            artifact,
            prompt: turn.requestOf(commits ? turn.view : drafted.view).prompt
          } as const
        })
      )
    })

  const undo = Effect.fnUntraced(function* (turn: Turn) {
    const { thread, call, sessionId } = turn
    const { artifact } = thread
    if (artifact === undefined) return undefined
    const heldAt = thread.newest
    yield* update(call, thread, (controls) => ({ ...controls, undone: [...controls.undone, artifact.id], heldAt }))
    yield* select(turn)
    yield* Reasoning.afterRewrite(turn)
    yield* call.emit(new CompactionUndone({ sessionId, artifactId: artifact.id }))
    return artifact
  })

  const pin = Effect.fnUntraced(function* (turn: Turn, position: number) {
    const tokens = Math.ceil(turn.weigh(turn.sizeAt([...new Set([...turn.pins, position])])))
    const limit = Math.max(0, Math.floor(PIN_SHARE * (turn.budget.trigger - turn.weigh(turn.fixed))))
    if (tokens > limit) return yield* new PinsTooLarge({ tokens, limit })
    const isNew = !turn.pins.includes(position)
    const hash = hashOf(turn.body[position]!)
    yield* update(turn.call, turn.thread, (controls) => ({
      ...controls,
      pins: [...controls.pins.filter((each) => each.position !== position), { position, hash }]
    }))
    if (!isNew || !turn.view.isHidden(position)) return
    yield* commit(turn, { view: yield* compose(turn, Room.make(turn), {}), mode: "pin" }, byHand(turn))
  })

  const atMessage =
    <E>(method: string, use: (turn: Turn, position: number) => Effect.Effect<void, E>) =>
    (history: Prompt.RawInput, index: number) =>
      Effect.andThen(
        needId(method),
        using(history, undefined, (turn) => Effect.flatMap(positionOf(turn, history, index), (at) => use(turn, at)))
      )

  return {
    compact: compacting(true),
    preview: compacting(false),
    undo: (history) => using(history, undefined, undo),
    pin: atMessage("pin", pin),
    unpin: atMessage("unpin", ({ call, thread }, position) =>
      update(call, thread, (controls) => ({
        ...controls,
        pins: controls.pins.filter((each) => each.position !== position)
      }))
    ),
    status: (history, { toolkit } = {}) =>
      using(history, toolkit, (turn) => {
        const { suppression, artifact, controls, isHeld: held } = turn.thread
        const { trigger, limit, window } = turn.budget
        const shift = Prompt.make(history).content.length - turn.body.length
        return Effect.succeed({
          trigger,
          limit,
          window,
          suppression,
          held,
          artifact,
          tokens: turn.count(turn.view).tokens,
          pins: turn.pins.map((position) => position + shift).sort((a, b) => a - b),
          steering: controls.steering,
          prompt: turn.requestOf(turn.view).prompt
        })
      }),
    steer: (change) =>
      inSession(
        "steer",
        Effect.fnUntraced(function* (call, thread, sessionId) {
          yield* update(call, thread, (controls) => ({ ...controls, steering: steered(controls.steering, change) }))
          const { steering } = thread.controls
          yield* call.session.unlessForgotten(
            call.emit(new SteeringChanged({ sessionId, steering: Redacted.make(steering) }))
          )
          return steering
        })
      ),
    note: (notes) =>
      inSession("note", (call, thread) =>
        update(call, thread, (controls) => ({ ...controls, notes: { ...controls.notes, ...notes } }))
      ),
    compactSoon: inSession("compactSoon", (_, thread) => Effect.sync(() => void (thread.requested = true)))
  }
}
