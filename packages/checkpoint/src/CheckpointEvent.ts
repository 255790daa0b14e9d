/** What checkpoints, orientation and pruning tell the pipeline, and how a front end shows it. */
import type { Block, Event } from "@pleat/core/Middleware"
import * as Schema from "effect/Schema"

/** Every file of one compaction is on disk. */
export class CheckpointWritten extends Schema.TaggedClass<CheckpointWritten>()("CheckpointWritten", {
  sessionId: Schema.String,
  artifactId: Schema.String,
  /** The session's own folder. */
  path: Schema.String
}) {}

/** A file could not be written or read, or pruning failed. No call failed because of it. */
export class CheckpointFailed extends Schema.TaggedClass<CheckpointFailed>()("CheckpointFailed", {
  sessionId: Schema.String,
  message: Schema.String
}) {}

export class Oriented extends Schema.TaggedClass<Oriented>()("Oriented", {
  sessionId: Schema.String,
  /** The session that made the checkpoint. Absent when there were only intents to bring back. */
  from: Schema.optional(Schema.String),
  /** Ids of the pending intents that came back. */
  intents: Schema.Array(Schema.String),
  /** A context reset's manifest was consumed. */
  reset: Schema.Boolean,
  /** Messages that the reset keeps from the model. */
  hidden: Schema.Int
}) {}

export class SessionPruned extends Schema.TaggedClass<SessionPruned>()("SessionPruned", {
  sessionId: Schema.String
}) {}

export const CheckpointEvent = Schema.Union([CheckpointWritten, CheckpointFailed, Oriented, SessionPruned])
export type CheckpointEvent = typeof CheckpointEvent.Type

const group = "checkpoint"

export const render = (event: Event): Block | undefined => {
  if (event instanceof Oriented) {
    const text = event.reset ? "context reset to the checkpoint" : "resumed from a checkpoint"
    return { id: `oriented:${event.sessionId}`, group, text, tone: "neutral" }
  }
  if (event instanceof CheckpointFailed) {
    return { id: `checkpoint:${event.sessionId}`, group, text: event.message, tone: "warning" }
  }
  return undefined
}
