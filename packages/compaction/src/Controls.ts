/** What has been decided about a conversation by hand, and has to survive a restart. */
import * as Schema from "effect/Schema"
import { Stamp } from "./Artifact.ts"
import { Notes, Steering } from "./Notes.ts"

export const Controls = Schema.Struct({
  /** A pin holds for as long as the message at its position has this hash. */
  pins: Schema.Array(Schema.Struct({ position: Schema.Int, hash: Schema.String })),
  /** Ids of artifacts that were undone. */
  undone: Schema.Array(Schema.String),
  /** After an undo: while the session's last artifact has this sequence number, compact only what would not fit. */
  heldAt: Schema.optional(Schema.Int),
  notes: Notes,
  steering: Steering,
  /** Reasoning in this prefix was refused, or would be, so it is no longer sent. */
  staleReasoning: Schema.optional(Stamp)
})
export type Controls = typeof Controls.Type

export const empty: Controls = { pins: [], undone: [], notes: {}, steering: { pending: [], applied: [] } }
