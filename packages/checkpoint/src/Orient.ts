/** Starts a new session from the checkpoint files of an earlier one. */
import { InvalidOptions } from "@pleat/compaction/CompactionError"
import { Compactor } from "@pleat/compaction/Compactor"
import { Builder } from "@pleat/compaction/Envelope"
import { currentStore } from "@pleat/compaction/internal/engine"
import { headLength } from "@pleat/compaction/internal/history"
import { check } from "@pleat/compaction/internal/options"
import { sameMessage } from "@pleat/compaction/internal/sameness"
import type { Call, Middleware, Request } from "@pleat/core/Middleware"
import { Pipeline } from "@pleat/core/Pipeline"
import * as Session from "@pleat/core/Session"
import { TokenEstimator } from "@pleat/core/TokenEstimator"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import type { Path } from "effect/Path"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { render } from "./CheckpointEvent.ts"
import { type Body, Conversation, shiftOf } from "./internal/conversation.ts"
import * as Folder from "./internal/folder.ts"
import { goOn, type Handover, open, type Predecessor } from "./internal/handover.ts"
import * as Pins from "./internal/pins.ts"
import { optional, tolerate } from "./internal/report.ts"
import { reset } from "./internal/reset.ts"
import { currentRun } from "./internal/run.ts"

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
/** In memory. Any other is read from the files again. */
const MAX_CONVERSATIONS = 4

/** The most recently used first. */
const Conversations = Session.slot<ReadonlyArray<Conversation>>(
  "pleat/Orient",
  () => [],
  (all) => all.reduce((bytes, each) => bytes + each.bytes, 256)
)

const conversationOf = (handover: Handover, first: Prompt.Message): Conversation => {
  const all = handover.session.get(Conversations)
  const found = all.find((each) => sameMessage(each.first, first)) ?? new Conversation(handover, first)
  if (found !== all[0]) handover.session.set(Conversations, [...new Set([found, ...all])].slice(0, MAX_CONVERSATIONS))
  return found
}

const orient = Effect.fnUntraced(function* (handover: Handover, call: Call, conversation: Conversation, body: Body) {
  const { emit, id, session } = handover
  const replied = body.some(({ role }) => role === "assistant")
  yield* conversation.load()
  if (replied) yield* conversation.follow(body)
  const isUsersTurn = call.purpose === "turn" && call.attempt === 1 && body.at(-1)?.role === "user"
  if (isUsersTurn && (!replied || body.length >= conversation.resetFrom)) {
    yield* tolerate(emit, id, (replied ? reset : open)(handover, conversation, body), BEGIN_TIMEOUT)
  }
  const placed = yield* conversation.placed(body)
  if (replied && placed) yield* goOn(handover, placed)
  if (replied && conversation.wasReset && (isUsersTurn || call.purpose === "inspect")) {
    yield* optional(handover, Pins.align(handover, body, shiftOf(placed), conversation.shifts))
  }
  // Counts what it now holds against the cap.
  session.set(Conversations, session.get(Conversations))
  return placed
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
    const { content } = request.prompt
    const head = headLength(content)
    if (id === undefined || call.purpose === "summary" || head === content.length) return Effect.succeed(request)
    const handover = { ...setting, id, compactor: provided(Compactor), session: call.session }
    const conversation = conversationOf(handover, content[head]!)
    return Effect.map(
      conversation.lock.withPermit(orient(handover, call, conversation, content.slice(head))),
      (placed) => {
        if (placed === undefined) return request
        const system = content.slice(0, head + placed.at).filter(({ role }) => role === "system")
        const messages = [...system, placed.briefing.message, ...content.slice(head + placed.at)]
        return { ...request, prompt: Prompt.fromMessages(messages) }
      }
    )
  }

  return { name: "orient", beforeModel, onForget: folder.remove, render }
})
