/** What compaction tells the pipeline, and how a front end shows it. */
import type { Block, Event } from "@pleat/core/Middleware"
import * as Prompt from "effect/ai/Prompt"
import * as Schema from "effect/Schema"
import * as Artifact from "./Artifact.ts"
import { Steering } from "./Notes.ts"

const sessionId = Schema.optional(Schema.String)

/** Why the trigger fired, with the figures that it compared. */
export const Reason = Schema.Struct({
  rule: Schema.String,
  figures: Schema.Record(Schema.String, Schema.Number)
})
export type Reason = typeof Reason.Type

/** A call is waiting for a summary. Its outcome follows, with the same `runId`. */
export class CompactionStarted extends Schema.TaggedClass<CompactionStarted>()("CompactionStarted", {
  sessionId,
  runId: Schema.String,
  trigger: Artifact.Trigger
}) {}

/** The boundary: from here on the model gets a new view. */
export class Compacted extends Schema.TaggedClass<Compacted>()("Compacted", {
  sessionId,
  runId: Schema.String,
  artifactId: Schema.String,
  trigger: Artifact.Trigger,
  reason: Reason,
  mode: Artifact.Mode,
  before: Artifact.Extent,
  after: Artifact.Extent,
  /** How long the call waited. */
  durationMillis: Schema.Number,
  /** The summary had been written in the background. */
  prepared: Schema.Boolean,
  /** Folded messages that no summariser has read. */
  skipped: Schema.Int,
  usage: Artifact.Usage,
  archivePath: Schema.optional(Schema.String),
  /** Redacted, so that logging an event does not log the conversation. */
  content: Schema.Redacted(Schema.Struct({ artifact: Artifact.Artifact, replaced: Schema.Array(Prompt.Message) }))
}) {}

/** Another process stored its compaction of this conversation first, and this one uses it. */
export class CompactionAdopted extends Schema.TaggedClass<CompactionAdopted>()("CompactionAdopted", {
  sessionId,
  runId: Schema.String,
  artifactId: Schema.String
}) {}

export const Suppressed = Schema.Literals(["none", "backing-off", "until-success", "sticky"])

/** No summary could be had, or it did no good. */
export class CompactionFailed extends Schema.TaggedClass<CompactionFailed>()("CompactionFailed", {
  sessionId,
  runId: Schema.String,
  /** The tag of the failure. */
  cause: Schema.String,
  message: Schema.String,
  suppression: Suppressed,
  background: Schema.Boolean
}) {}

export class CompactionUndone extends Schema.TaggedClass<CompactionUndone>()("CompactionUndone", {
  sessionId,
  artifactId: Schema.String
}) {}

export class SteeringChanged extends Schema.TaggedClass<SteeringChanged>()("SteeringChanged", {
  sessionId: Schema.String,
  steering: Schema.Redacted(Steering)
}) {}

/** The provider's limit turned out lower than Pleat was told: it refused a request, or shortened it silently. */
export class WindowLearned extends Schema.TaggedClass<WindowLearned>()("WindowLearned", {
  sessionId,
  from: Schema.Literals(["overflow", "truncation"]),
  unit: Schema.Literals(["tokens", "bytes"]),
  limit: Schema.Number
}) {}

/** The store failed, or holds a row that cannot be read. The call went on from memory. */
export class StoreFailed extends Schema.TaggedClass<StoreFailed>()("StoreFailed", {
  sessionId,
  message: Schema.String
}) {}

export const CompactionEvent = Schema.Union([
  CompactionStarted,
  Compacted,
  CompactionAdopted,
  CompactionFailed,
  CompactionUndone,
  SteeringChanged,
  WindowLearned,
  StoreFailed
])
export type CompactionEvent = typeof CompactionEvent.Type

const group = "compaction"

export const render = (event: Event): Block | undefined => {
  if (event instanceof CompactionStarted) {
    return { id: event.runId, group, text: "compacting context", tone: "neutral", pending: true }
  }
  if ((event instanceof Compacted && event.mode !== "amend") || event instanceof CompactionAdopted)
    return { id: event.runId, group, text: "context compacted", tone: "neutral" }
  if (event instanceof CompactionFailed && !event.background) {
    return { id: event.runId, group, text: `no summary: ${event.message}`, tone: "warning" }
  }
  return undefined
}
