/**
 * The record of one compaction. With the history, it is all that is needed to build the view again.
 *
 * Positions count the history's messages from 0, leaving out the system messages that it begins with.
 */
import * as Prompt from "effect/ai/Prompt"
import * as Schema from "effect/Schema"
import { Envelope } from "./Envelope.ts"

const Position = Schema.Int

/** Names a prefix of a history by its content. */
export const Stamp = Schema.Struct({ length: Position, hash: Schema.String })
export type Stamp = typeof Stamp.Type

export const Trigger = Schema.Literals(["auto", "manual", "overflow", "model-switch"])
export type Trigger = typeof Trigger.Type

/** The highest rung of the ladder that was needed, or `amend` when nothing new was folded, masked or clipped. */
export const Mode = Schema.Literals(["mask", "native", "summary", "envelope", "clip", "amend"])
export type Mode = typeof Mode.Type

/** One part, replaced by a stub or clipped to about `keep` characters. With `recall`, the clip names that tool. */
export const Edit = Schema.Union([
  Schema.Struct({ message: Position, part: Position, stub: Schema.String }),
  Schema.Struct({ message: Position, part: Position, keep: Schema.Int, recall: Schema.optional(Schema.Boolean) })
])
export type Edit = typeof Edit.Type

export const Usage = Schema.Struct({
  calls: Schema.Int,
  /** Cached tokens included. */
  inputTokens: Schema.Number,
  cacheReadTokens: Schema.Number,
  cacheWriteTokens: Schema.Number,
  outputTokens: Schema.Number
})
export type Usage = typeof Usage.Type

export const Extent = Schema.Struct({ messages: Schema.Int, tokens: Schema.Number })
export type Extent = typeof Extent.Type

/** How the view differs from the history. It builds on no other artifact. */
export const Shape = Schema.Struct({
  /** Messages before this position are folded away. */
  cut: Position,
  /**
   * It covers the messages before `through`, which falls short of the cut when no newer summary could be had. Where
   * there is no room for all of it, about `keep` characters are sent.
   */
  summary: Schema.optional(
    Schema.Struct({ text: Schema.String, through: Position, keep: Schema.optional(Schema.Int) })
  ),
  /** Sent in place of the summary. */
  native: Schema.optional(Schema.Struct({ format: Schema.String, messages: Schema.Array(Prompt.Message) })),
  /** Stands before the message at `at`, or before the summary. It has read the history up to `through`. */
  envelope: Schema.optional(
    Schema.Struct({
      content: Envelope,
      at: Schema.Union([Position, Schema.Literals(["start", "nowhere"])]),
      through: Position,
      /** Folded messages that it carries word for word. Their media follows its text. */
      quoted: Schema.Array(Position)
    })
  ),
  /** Folded messages that are still sent as they are: the live user request. */
  kept: Schema.Array(Position),
  edits: Schema.Array(Edit),
  /** Reasoning before this position was produced under another view. */
  staleReasoning: Position
})
export type Shape = typeof Shape.Type

export const Artifact = Schema.Struct({
  id: Schema.String,
  /** Artifacts of a conversation with no id are never stored, and have an empty one here. */
  sessionId: Schema.String,
  /** From 1 in each session. Of two artifacts with the same number, a store takes the first. */
  sequence: Schema.Int,
  parentId: Schema.optional(Schema.String),
  /** Milliseconds since the epoch. */
  time: Schema.Number,
  trigger: Trigger,
  mode: Mode,
  model: Schema.String,
  /** The window that the options or the model's profile declared, if either did. */
  window: Schema.optional(Schema.Number),
  /** The half-open range of messages that it folds and its parent did not. */
  replaces: Schema.Struct({ from: Position, to: Position }),
  /** The history as far as the summariser or the envelope saw it. The artifact is valid only where this is a prefix. */
  seen: Stamp,
  ...Shape.fields,
  before: Extent,
  after: Extent,
  usage: Usage
})
export type Artifact = typeof Artifact.Type

export const noUsage: Usage = { calls: 0, inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }
