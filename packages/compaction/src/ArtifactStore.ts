/** Where artifacts and controls are kept. Without one, each `Sessions` gets a store in memory. */
import { refuseUnknown } from "@pleat/core/internal/known"
import type * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { Artifact } from "./Artifact.ts"
import type { Controls } from "./Controls.ts"
import { memoryStore } from "./internal/memoryStore.ts"
import { StoreNearby } from "./internal/storeNearby.ts"

export class StoreError extends Schema.TaggedError<StoreError>()("StoreError", {
  operation: Schema.String,
  /** Holds no message text. */
  description: Schema.String
}) {
  override get message() {
    return `The artifact store failed in ${this.operation}: ${this.description}`
  }
}

/** Sequence numbers, both exclusive. */
export interface Range {
  readonly after?: number | undefined
  readonly before?: number | undefined
  /** Rows, counted from the newest, unreadable ones included. */
  readonly limit?: number | undefined
}

export interface Page {
  /** Newest first. */
  readonly artifacts: ReadonlyArray<Artifact>
  /** Rows in the range that are corrupt or from a newer version. They stay, and their numbers stay taken. */
  readonly skipped: ReadonlyArray<{ readonly sequence: number; readonly reason: string }>
}

export interface SessionInfo {
  readonly sessionId: string
  readonly artifacts: number
  /** The last write, in milliseconds since the epoch. */
  readonly updatedAt: number
}

export class ArtifactStore extends Context.Service<
  ArtifactStore,
  {
    /** Never reads replaced messages. */
    readonly list: (sessionId: string, range?: Range) => Effect.Effect<Page, StoreError>
    /** Returns false, and stores nothing, if the session already has this sequence number. */
    readonly insert: (artifact: Artifact, replaced: ReadonlyArray<Prompt.Message>) => Effect.Effect<boolean, StoreError>
    /** Undefined if there is no such artifact, or its messages were not kept. */
    readonly replaced: (
      sessionId: string,
      artifactId: string
    ) => Effect.Effect<ReadonlyArray<Prompt.Message> | undefined, StoreError>
    readonly controls: (sessionId: string) => Effect.Effect<Controls, StoreError>
    /** Atomic. `change` is pure, and may be called more than once. */
    readonly updateControls: (
      sessionId: string,
      change: (controls: Controls) => Controls
    ) => Effect.Effect<Controls, StoreError>
    /** The most recently written first. */
    readonly sessions: Effect.Effect<ReadonlyArray<SessionInfo>, StoreError>
    readonly forget: (sessionId: string) => Effect.Effect<void, StoreError>
  }
>()("pleat/ArtifactStore") {}

/** Makes a store's layer. Unlike `Layer.effect`, it lets a pipeline notice when it was provided out of its reach. */
export const layer = <E, R>(
  make: Effect.Effect<ArtifactStore["Service"], E, R>
): Layer.Layer<ArtifactStore, E, Exclude<R, Scope.Scope>> =>
  Layer.effectContext(Effect.map(make, (store) => Context.add(Context.make(ArtifactStore, store), StoreNearby, true)))

export interface MemoryOptions {
  /** Past this, the sessions least recently written are dropped. Default: 128 MiB. */
  readonly maxBytes?: number | undefined
  /** Default: true. */
  readonly keepReplaced?: boolean | undefined
}

export const makeMemory = (options: MemoryOptions = {}): ArtifactStore["Service"] => {
  refuseUnknown("The store in memory", Object.keys(options), ["maxBytes", "keepReplaced"])
  return memoryStore(options.maxBytes ?? 128 * 2 ** 20, options.keepReplaced ?? true)
}

export const layerMemory = (options?: MemoryOptions): Layer.Layer<ArtifactStore> =>
  layer(Effect.sync(() => makeMemory(options)))
