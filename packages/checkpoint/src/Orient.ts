/** Starts a new session from the checkpoint files of an earlier one. */
import { InvalidOptions } from "@pleat/compaction/CompactionError"
import { Compactor } from "@pleat/compaction/Compactor"
import { Builder } from "@pleat/compaction/Envelope"
import { headLength } from "@pleat/compaction/internal/history"
import { check } from "@pleat/compaction/internal/options"
import type { Call, Middleware, Request } from "@pleat/core/Middleware"
import { Pipeline } from "@pleat/core/Pipeline"
import * as Session from "@pleat/core/Session"
import { TokenEstimator } from "@pleat/core/TokenEstimator"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import type { Path } from "effect/Path"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { render } from "./CheckpointEvent.ts"
import * as Folder from "./internal/folder.ts"
import { begin, type Handover, isOpening, type Predecessor, reload } from "./internal/handover.ts"
import { Placed } from "./internal/placed.ts"
import { tolerate } from "./internal/report.ts"
import { currentRun, currentStore } from "./internal/run.ts"

const From = Schema.declare((input): input is Predecessor => input === "latest" || Predicate.isFunction(input), {
  expected: '"latest", or a function from a session id to the id before it'
})

const Options = Schema.Struct({
  directory: Schema.NonEmptyString,
  /**
   * The session that a new one carries on from. By default a session sees only the files of its own id. `latest` shows
   * it those of whichever session ran last, so use that only for a directory with one user and one piece of work.
   */
  from: Schema.optional(From)
})
export type Options = typeof Options.Type

const BEGIN_TIMEOUT = "20 seconds"

interface State {
  /** Two first calls at once take turns, so that they agree. */
  readonly lock: Semaphore.Semaphore
  /** `loaded` is enough to look at a request. A session has `begun` after its first user's turn in this run. */
  stage: "new" | "loaded" | "begun"
  placed?: Placed | undefined
}

const State = Session.slot<State>(
  "pleat/Orient",
  () => ({ lock: Semaphore.makeUnsafe(1), stage: "new" }),
  ({ placed }) => 256 + (placed?.bytes ?? 0)
)

const begins = ({ attempt, purpose }: Call, { stage }: State, { content }: Prompt.Prompt) =>
  purpose === "turn" && attempt === 1 && content.at(-1)?.role === "user" && (stage !== "begun" || isOpening(content))

const update = Effect.fnUntraced(function* (handover: Handover, call: Call, state: State, prompt: Prompt.Prompt) {
  const { emit, id } = handover
  const beginning = begins(call, state, prompt)
  if (!beginning && state.stage !== "new") return
  const body = prompt.content.slice(headLength(prompt.content))
  const orientation =
    (beginning ? yield* tolerate(emit, id, begin(handover, body), BEGIN_TIMEOUT) : undefined) ??
    (yield* reload(handover))
  state.placed = orientation && new Placed(orientation)
  state.stage = beginning ? "begun" : "loaded"
  call.session.set(State, state)
})

/** Put it before compaction, which must count what it adds. It does nothing for a conversation with no id. */
export const middleware = Effect.fnUntraced(function* (
  options: Options
): Effect.fn.Return<Middleware, InvalidOptions, FileSystem | Path | Pipeline | Session.Sessions> {
  const { directory, from } = yield* check("Orient.middleware", Options, options)
  const { emit, provided } = yield* Pipeline
  if (provided(Compactor)) {
    return yield* new InvalidOptions({
      message: "Orient.middleware must come before Compaction.middleware in the list."
    })
  }
  const folder = yield* Folder.make(directory)
  const tools = { builder: yield* Builder, count: (yield* TokenEstimator).count }
  const setting = { emit, folder, from, tools, run: yield* currentRun, store: yield* currentStore }

  const beforeModel = (request: Request, call: Call): Effect.Effect<Request> => {
    const { id } = call.session
    if (id === undefined || call.purpose === "summary") return Effect.succeed(request)
    const state = call.session.get(State)
    const oriented = Effect.sync(() => ({ ...request, prompt: state.placed?.into(request.prompt) ?? request.prompt }))
    if (state.stage !== "new" && !begins(call, state, request.prompt)) return oriented
    const handover = { ...setting, id, compactor: provided(Compactor), session: call.session }
    return state.lock.withPermit(Effect.andThen(update(handover, call, state, request.prompt), oriented))
  }

  return { name: "orient", beforeModel, onForget: folder.remove, render }
})
