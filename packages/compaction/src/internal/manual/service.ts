/** The `Compactor` service: opens the conversation for each method, outside any call. */
import * as Session from "@pleat/core/Session"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { NeedsSession } from "../../CompactionError.ts"
import { SteeringChanged } from "../../CompactionEvent.ts"
import type { Compactor, Options, Status } from "../../Compactor.ts"
import { Notes, steered, Steering } from "../../Notes.ts"
import { withTurn } from "../call/open.ts"
import type { Turn } from "../call/turn.ts"
import type { Engine } from "../engine.ts"
import { check } from "../options.ts"
import * as Threads from "../thread/threads.ts"
import { compact, preview, Wishes } from "./compact.ts"
import { pin, positionOf, tell, undo, unpin } from "./controls.ts"

const needId = (method: string) =>
  Effect.flatMap(Session.currentId, (id) =>
    id === undefined ? Effect.fail(new NeedsSession({ method })) : Effect.succeed(id)
  )

const SteeringChange = Steering.mapFields(Struct.map(Schema.optionalKey))

/** A field that is `undefined` was not given. */
const checkGiven = <S extends Schema.Decoder<unknown>>(owner: string, schema: S, fields: S["Type"]) =>
  check(owner, schema, Predicate.isObject(fields) ? Record.filter(fields, Predicate.isNotUndefined) : fields)

const statusOf = (turn: Turn, history: Prompt.RawInput): Status => {
  const { suppression, artifact, controls, isHeld } = turn.thread
  const { trigger, limit, window } = turn.budget
  const shift = Prompt.make(history).content.length - turn.body.length
  return {
    tokens: turn.count(turn.view).tokens,
    trigger,
    limit,
    window,
    suppression,
    held: isHeld,
    artifact,
    pins: turn.pins.map((position) => position + shift).sort((a, b) => a - b),
    steering: controls.steering,
    prompt: turn.requestOf(turn.view).prompt
  }
}

export const make = (engine: Engine): Compactor["Service"] => {
  const using = <A, E>(
    history: Prompt.RawInput,
    toolkit: Options["toolkit"],
    use: (turn: Turn) => Effect.Effect<A, E>
  ) =>
    engine.pipeline.outsideTurn(engine.middleware(), (call, upstream) =>
      Effect.flatMap(
        upstream({ prompt: Prompt.make(history), tools: Object.values(toolkit?.tools ?? {}) }),
        (request) => withTurn(engine, call, request, use, { lastTools: toolkit === undefined })
      )
    )

  /** For the methods that need no history. */
  const inSession = <A, E>(method: string, use: (at: Parameters<typeof tell>[0], id: string) => Effect.Effect<A, E>) =>
    Effect.flatMap(needId(method), (id) =>
      engine.pipeline.outsideTurn(engine.middleware(), (call) =>
        use({ engine, call, thread: Threads.all(call)[0]! }, id)
      )
    )

  const wishing =
    (method: typeof compact): Compactor["Service"]["compact"] =>
    (history, { toolkit, ...wishes } = {}) =>
      Effect.andThen(
        check("Compactor", Wishes, wishes),
        using(history, toolkit, (turn) => method(turn, wishes))
      )

  const atMessage =
    <E>(method: string, use: (turn: Turn, position: number) => Effect.Effect<void, E>) =>
    (history: Prompt.RawInput, index: number) =>
      Effect.andThen(
        needId(method),
        using(history, undefined, (turn) => Effect.flatMap(positionOf(turn, history, index), (at) => use(turn, at)))
      )

  return {
    compact: wishing(compact),
    preview: wishing(preview),
    undo: (history) => using(history, undefined, undo),
    pin: atMessage("pin", pin),
    unpin: atMessage("unpin", unpin),
    status: (history, { toolkit } = {}) => using(history, toolkit, (turn) => Effect.succeed(statusOf(turn, history))),
    steer: (change) =>
      inSession(
        "steer",
        Effect.fnUntraced(function* (at, sessionId) {
          const given = yield* checkGiven("Compactor.steer", SteeringChange, change)
          yield* tell(at, (controls) => ({ ...controls, steering: steered(controls.steering, given) }))
          const { steering } = at.thread.controls
          const event = new SteeringChanged({ sessionId, steering: Redacted.make(steering) })
          yield* at.call.session.unlessForgotten(at.call.emit(event))
          return steering
        })
      ),
    note: (notes) =>
      inSession("note", (at) =>
        Effect.flatMap(checkGiven("Compactor.note", Notes, notes), (given) =>
          tell(at, (controls) => ({ ...controls, notes: { ...controls.notes, ...given } }))
        )
      ),
    compactSoon: inSession("compactSoon", ({ call }) =>
      Effect.sync(() => Threads.all(call).forEach((thread) => (thread.requested = true)))
    )
  }
}
