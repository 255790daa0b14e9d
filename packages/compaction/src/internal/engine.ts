/** The services and settings that one compaction middleware runs on. */
import type { Middleware } from "@pleat/core/Middleware"
import type { ModelProfile } from "@pleat/core/ModelProfile"
import { NativeCompactor } from "@pleat/core/NativeCompactor"
import { Pipeline } from "@pleat/core/Pipeline"
import { Sessions } from "@pleat/core/Session"
import * as Size from "@pleat/core/Size"
import { TokenEstimator } from "@pleat/core/TokenEstimator"
import * as Effect from "effect/Effect"
import * as Function from "effect/Function"
import * as Option from "effect/Option"
import * as Semaphore from "effect/Semaphore"
import * as ArtifactStore from "../ArtifactStore.ts"
import * as Envelope from "../Envelope.ts"
import { Summarizer } from "../Summarizer.ts"
import * as Trigger from "../Trigger.ts"
import type { Options } from "./options.ts"
import { instruction } from "./summary/wording.ts"

/** What pipelines that share their sessions share as well. Models are named by `ModelProfile.key`. */
export const commonTo = Function.memoize((_: Sessions["Service"]) => ({
  store: ArtifactStore.makeMemory(),
  /** Windows that providers have stated in an error. */
  windows: new Map<string, number>(),
  /** Models that have refused reasoning after a rewrite. */
  bound: new Set<string>(),
  /** Models that were out of quota or refused the key, and have not answered since. */
  denied: new Set<string>(),
  runs: 0
}))

/** The one provided, or else the one in memory. */
export const currentStore = Effect.zipWith(
  Effect.serviceOption(ArtifactStore.ArtifactStore),
  Sessions,
  (provided, sessions) => Option.getOrElse(provided, () => commonTo(sessions).store)
)

/** Shared by every pipeline that is built from one call of `Compaction.middleware`. */
export interface Builds {
  /** How many had to pay for a summary at their first call. */
  beganPaying: number
}

export const make = Effect.fnUntraced(function* (options: Options, middleware: () => Middleware, builds: Builds) {
  const sessions = yield* Sessions
  const common = commonTo(sessions)
  const estimator = yield* TokenEstimator
  const store = yield* currentStore
  const wording = { prompt: options.summary?.prompt, instructions: [options.summary?.instructions] }
  return {
    options,
    sessions,
    common,
    middleware,
    builds,
    services: yield* Effect.context<never>(),
    warned: new Set<string>(),
    wording,
    instructionTokens: estimator.count(instruction(wording, Infinity)) + 16,
    pipeline: yield* Pipeline,
    store,
    /** It is the store in memory that a pipeline gets when it is given none. */
    hasDefaultStore: store === common.store,
    /** After a failure the store is left alone until this time, so that an outage delays one call and not all. */
    outage: { until: 0 },
    trigger: (yield* Trigger.Trigger) ?? (options.policy === "economy" ? Trigger.economy : Trigger.fit),
    summarizer: yield* Summarizer,
    native: Option.getOrUndefined(yield* Effect.serviceOption(NativeCompactor)),
    envelope: yield* Envelope.Builder,
    ruler: Function.memoize((profile: ModelProfile) => Size.ruler(estimator, profile)),
    summaryPermits: Semaphore.makeUnsafe(options.maxConcurrentSummaries ?? 16)
  }
})

export interface Engine extends Effect.Success<ReturnType<typeof make>> {}
