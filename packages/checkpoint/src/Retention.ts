/** Forgets the sessions that nobody has used for a while: whole, and in memory, store and files alike. */
import type { ArtifactStore, StoreError } from "@pleat/compaction/ArtifactStore"
import { InvalidOptions } from "@pleat/compaction/CompactionError"
import * as Controls from "@pleat/compaction/Controls"
import { currentStore } from "@pleat/compaction/internal/engine"
import type { Call, Middleware } from "@pleat/core/Middleware"
import { Pipeline } from "@pleat/core/Pipeline"
import * as Session from "@pleat/core/Session"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import { identity } from "effect/Function"
import * as Option from "effect/Option"
import type { PlatformError } from "effect/PlatformError"
import type { CheckpointError } from "./CheckpointError.ts"
import { render, SessionPruned } from "./CheckpointEvent.ts"
import { Folder } from "./internal/folder.ts"
import { tolerate } from "./internal/report.ts"

export interface Options {
  /** Counted from a session's last model call. At least a minute. */
  readonly maxAge: Duration.Input
}

export type PruneError = StoreError | CheckpointError | PlatformError | Session.ForgetError

export class Retention extends Context.Service<
  Retention,
  { readonly prune: Effect.Effect<ReadonlyArray<string>, PruneError> }
>()("pleat/Retention") {}

/** Prunes now, and gives the ids that were forgotten. The middleware also does it by itself, once an hour of use. */
export const prune: Effect.Effect<ReadonlyArray<string>, PruneError, Retention> = Retention.use((each) => each.prune)

const MINUTE = 60_000
const HOUR = 60 * MINUTE

const recordedAt = Session.slot("pleat/Retention", () => -Infinity)

/** A conversation can run for weeks with no compaction, and so with no write to show that it is alive. */
const touchStore = Effect.fnUntraced(function* (store: ArtifactStore["Service"], id: string) {
  const { artifacts } = yield* store.list(id, { limit: 1 })
  const holdsAny = artifacts.length > 0 || !Equal.equals(yield* store.controls(id), Controls.empty)
  if (holdsAny) yield* store.updateControls(id, identity)
})

/** Put it in every pipeline that serves these sessions, since it is also what records their use. */
export const middleware = Effect.fnUntraced(function* (
  options: Options
): Effect.fn.Return<Middleware<Retention>, InvalidOptions, Pipeline | Session.Sessions> {
  const maxAge = Duration.toMillis(Option.getOrElse(Duration.fromInput(options.maxAge), () => Duration.zero))
  // A bare 30 is 30 milliseconds, and would delete everything.
  if (maxAge < MINUTE) {
    return yield* new InvalidOptions({ message: 'maxAge must be a duration of at least a minute, such as "30 days".' })
  }
  /** Use is recorded this often, so a recorded time can be this much too early. */
  const interval = Math.min(HOUR, maxAge / 10)
  const pipeline = yield* Pipeline
  const sessions = yield* Session.Sessions
  const store = yield* currentStore

  const lastUses = Effect.gen(function* () {
    const stored = (yield* store.sessions).map((each) => ({ ...each, usedAt: each.updatedAt }))
    const filed = yield* pipeline.provided(Folder)?.sessions ?? Effect.succeed([])
    const oldestFirst = [...stored, ...filed].sort((a, b) => a.usedAt - b.usedAt)
    return new Map(oldestFirst.map(({ sessionId, usedAt }) => [sessionId, usedAt]))
  })

  const usedHereAt = (id: string) => {
    const session = sessions.acquire(id)
    sessions.release(session)
    return session.get(recordedAt)
  }

  const prune = Effect.gen(function* () {
    const cutoff = (yield* Clock.currentTimeMillis) - maxAge - interval
    const pruned: Array<string> = []
    const expired = [...(yield* lastUses)].filter(([, usedAt]) => usedAt < cutoff)
    const forget = Effect.fnUntraced(function* (sessionId: string) {
      if (usedHereAt(sessionId) >= cutoff) return
      yield* Effect.provideService(Session.forget(sessionId), Session.Sessions, sessions)
      yield* pipeline.emit(new SessionPruned({ sessionId }))
      pruned.push(sessionId)
    })
    // One session that cannot be deleted must not keep all the others.
    yield* Effect.mapError(
      Effect.validate(expired, ([id]) => forget(id)),
      ([first]) => first
    )
    return pruned
  }).pipe(Effect.withSpan("Retention.prune"))

  let prunedAt = -Infinity

  const upkeep = Effect.fnUntraced(function* ({ emit, fork, session }: Call, id: string) {
    const now = yield* Clock.currentTimeMillis
    const inBackground = (work: Effect.Effect<unknown, Error>) => fork(tolerate(emit, id, work))
    if (now - session.get(recordedAt) >= interval) {
      session.set(recordedAt, now)
      const folder = pipeline.provided(Folder)
      yield* inBackground(touchStore(store, id))
      if (folder) yield* inBackground(folder.touch(id))
    }
    if (now - prunedAt >= interval) {
      prunedAt = now
      yield* inBackground(prune)
    }
  })

  return {
    name: "retention",
    beforeModel: (request, call) =>
      call.session.id === undefined ? Effect.succeed(request) : Effect.as(upkeep(call, call.session.id), request),
    render,
    provides: Context.make(Retention, { prune })
  }
})
