/** A session is one conversation. Different ids share nothing. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { dual } from "effect/Function"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { CurrentId, SessionTable } from "./internal/sessionTable.ts"

export interface Session {
  /** Without an id, the state lasts for one call. */
  readonly id: string | undefined
  readonly get: <A>(slot: Slot<A>) => A
  readonly set: <A>(slot: Slot<A>, value: A) => void
  readonly isForgotten: boolean
  /** Runs a write to a store or a file, unless the session has been forgotten. */
  readonly unlessForgotten: <E, R>(write: Effect.Effect<void, E, R>) => Effect.Effect<void, E, R>
}

/** A middleware's state in each session. It starts afresh when the session is evicted or forgotten. */
export interface Slot<A> {
  readonly key: string
  readonly initial: () => A
  readonly bytes: (value: A) => number
}

/** Give `bytes` for state that can grow, so that it counts against the cap. */
export const slot = <A>(key: string, initial: () => A, bytes: (value: A) => number = () => 256): Slot<A> => ({
  key,
  initial,
  bytes
})

/** Holds session state. Each pipeline makes its own unless one is provided to it. */
export class Sessions extends Context.Service<Sessions, SessionTable>()("pleat/Sessions") {}

export interface Options {
  /** Past this, the least recently used sessions are evicted. Default: 256 MiB. */
  readonly maxBytes?: number | undefined
}

export const make = ({ maxBytes = 256 * 2 ** 20 }: Options = {}): Sessions["Service"] => {
  if (!(maxBytes >= 0)) throw new RangeError(`The session option maxBytes must be zero or more, and is ${maxBytes}.`)
  return new SessionTable(maxBytes)
}

/** Provide this once, above several pipelines, and a conversation keeps its state when it changes model. */
export const layer = (options?: Options): Layer.Layer<Sessions> => Layer.sync(Sessions, () => make(options))

type Program = Effect.Effect<unknown, unknown, unknown> | Stream.Stream<unknown, unknown, unknown>

type Named<Self> =
  Self extends Effect.Effect<infer A, infer E, infer R>
    ? Effect.Effect<A, E, R>
    : Self extends Stream.Stream<infer A, infer E, infer R>
      ? Stream.Stream<A, E, R>
      : never

/** Names the conversation that the model calls in an Effect or a Stream belong to. */
export const withId: {
  (id: string): <Self extends Program>(self: Self) => Named<Self>
  <Self extends Program>(self: Self, id: string): Named<Self>
} = dual(2, (self: Program, id: string) => {
  // `header ?? ""` would put every such caller in one conversation.
  if (typeof id !== "string" || id === "") throw new TypeError("A session id must be a string that is not empty.")
  return Effect.isEffect(self) ? Effect.provideService(self, CurrentId, id) : Stream.provideService(self, CurrentId, id)
})

/** Inside a tool handler there is none, so that a sub-agent does not disturb its parent. */
export const currentId: Effect.Effect<string | undefined> = Effect.service(CurrentId)

export class ForgetError extends Schema.TaggedError<ForgetError>()("ForgetError", {
  sessionId: Schema.String,
  cause: Schema.Defect()
}) {
  override get message() {
    return `Session "${this.sessionId}" was not wholly deleted, so call Session.forget again. ${this.cause}`
  }
}

/** Deletes all that is held on a conversation, in memory, store and files, and stops its background work. It needs an open pipeline. */
export const forget = Effect.fn("Session.forget")(function* (sessionId: string) {
  const sessions = yield* Sessions
  if (sessions.forgetters.size === 0) {
    return yield* new ForgetError({
      sessionId,
      cause: "No pipeline is open to delete it: call it where one is provided."
    })
  }
  yield* sessions.close(sessionId)
  yield* Effect.validate([...sessions.forgetters], (forgetter) => forgetter(sessionId)).pipe(
    Effect.mapError(([cause]) => new ForgetError({ sessionId, cause }))
  )
})
