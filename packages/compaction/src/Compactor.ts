/**
 * Compaction by hand. Each method takes the whole history, so it works right after a restart, and acts on the
 * conversation that `Session.withId` names.
 */
import type * as AiError from "effect/ai/AiError"
import type * as Prompt from "effect/ai/Prompt"
import type * as Toolkit from "effect/ai/Toolkit"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Artifact } from "./Artifact.ts"
import type { StoreError } from "./ArtifactStore.ts"
import type { InvalidOptions, NeedsSession, NoSuchMessage, PinsTooLarge } from "./CompactionError.ts"
import type { Wishes } from "./internal/summary/note.ts"
import type { Notes, Steering } from "./Notes.ts"
import type { SummaryError } from "./Summarizer.ts"
import type { Suppression } from "./Suppression.ts"

export interface Options extends Wishes {
  /** The tools to count. Default: those of the conversation's last call. */
  readonly toolkit?: Toolkit.Any | undefined
}

export type Result =
  /** There was nothing to gain, and no model was called. */
  | { readonly _tag: "AlreadyCompact" }
  /** `prompt` is the view that the model gets from now on. */
  | { readonly _tag: "Compacted"; readonly artifact: Artifact; readonly prompt: Prompt.Prompt }

/** Sizes are in the model's tokens. A window that is not known is `Infinity`. */
export interface Status {
  readonly tokens: number
  readonly trigger: number
  readonly limit: number
  readonly window: number
  readonly suppression: Suppression
  /** An undo is holding the trigger off. */
  readonly held: boolean
  /** The artifact in force. */
  readonly artifact: Artifact | undefined
  /** Indexes into the history's content. */
  readonly pins: ReadonlyArray<number>
  readonly steering: Steering
  /** What the model would get now. */
  readonly prompt: Prompt.Prompt
}

/** An `AiError` comes from a middleware that stands before compaction, which the history passes through first. */
type Compacting = Effect.Effect<Result, SummaryError | InvalidOptions | AiError.AiError>
type Stored<A, E = never> = Effect.Effect<A, E | NeedsSession | StoreError>

export class Compactor extends Context.Service<
  Compactor,
  {
    readonly compact: (history: Prompt.RawInput, options?: Options) => Compacting
    readonly preview: (history: Prompt.RawInput, options?: Options) => Compacting
    readonly undo: (history: Prompt.RawInput) => Effect.Effect<Artifact | undefined, StoreError | AiError.AiError>
    readonly pin: (
      history: Prompt.RawInput,
      index: number
    ) => Stored<void, NoSuchMessage | PinsTooLarge | AiError.AiError>
    readonly unpin: (history: Prompt.RawInput, index: number) => Stored<void, NoSuchMessage | AiError.AiError>
    readonly status: (
      history: Prompt.RawInput,
      options?: Pick<Options, "toolkit">
    ) => Effect.Effect<Status, AiError.AiError>
    readonly steer: (change: Partial<Steering>) => Stored<Steering, InvalidOptions>
    readonly note: (notes: Notes) => Stored<void, InvalidOptions>
    readonly compactSoon: Effect.Effect<void, NeedsSession>
  }
>()("pleat/Compactor") {}

/** Compacts now, whatever the floor and the suppression say. */
export const compact = (history: Prompt.RawInput, options?: Options) =>
  Compactor.use((c) => c.compact(history, options))

/** Writes the summary and shows the outcome, but commits nothing. */
export const preview = (history: Prompt.RawInput, options?: Options) =>
  Compactor.use((c) => c.preview(history, options))

/** Takes back the compaction in force, and holds the trigger off until a request would not fit. Returns it, if any. */
export const undo = (history: Prompt.RawInput) => Compactor.use((c) => c.undo(history))

/** Keeps a message word for word through every compaction. `index` is into the history's content; -1 is the last. */
export const pin = (history: Prompt.RawInput, index: number) => Compactor.use((c) => c.pin(history, index))

/** The message is treated like any other from the next compaction on. */
export const unpin = (history: Prompt.RawInput, index: number) => Compactor.use((c) => c.unpin(history, index))

export const status = (history: Prompt.RawInput, options?: Pick<Options, "toolkit">) =>
  Compactor.use((c) => c.status(history, options))

/** Adds pending intents to the next envelope, and takes applied ones out of this one. Returns all that is then known. */
export const steer = (change: Partial<Steering>) => Compactor.use((c) => c.steer(change))

/** Sets the given fields for the next envelope, and leaves the others. */
export const note = (notes: Notes) => Compactor.use((c) => c.note(notes))

/** Asks for a compaction at the user's next turn, and never inside a tool loop. */
export const compactSoon = Compactor.use((c) => c.compactSoon)
