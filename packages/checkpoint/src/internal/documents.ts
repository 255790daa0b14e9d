/** The JSON files in a session's folder. Each begins with `{"pleat":1`, which marks it as Pleat's and gives its format. */
import { Envelope } from "@pleat/compaction/Envelope"
import { Steering } from "@pleat/compaction/Notes"
import * as Schema from "effect/Schema"

export const MARK = '{"pleat":1,'

export interface Document<A> {
  readonly name: string
  readonly schema: Schema.Codec<A, unknown>
}

const document = <A, I>(name: string, schema: Schema.Codec<A, I>): Document<A> => ({ name, schema })

/** What one compaction leaves for whoever carries on. */
export const Snapshot = Schema.Struct({
  sessionId: Schema.String,
  artifactId: Schema.String,
  parentId: Schema.optional(Schema.String),
  time: Schema.Number,
  /** The size of the compacted view. */
  tokens: Schema.Number,
  summary: Schema.optional(Schema.String),
  /** The provider compacted, and may be the only one that can read the summary. */
  native: Schema.Boolean,
  envelope: Schema.optional(Envelope)
})
export type Snapshot = typeof Snapshot.Type

/** What a session was started with, kept so that a restart sends the same. */
const Orientation = Schema.Struct({
  text: Schema.String,
  /** It stands before the message at this position, in place of all earlier ones. */
  at: Schema.Int,
  /** Of that message. Another history has no use for this orientation. */
  hash: Schema.String,
  inherited: Schema.optional(Snapshot)
})
export type Orientation = typeof Orientation.Type

export const session = document("session.json", Schema.Struct({ sessionId: Schema.String, usedAt: Schema.Number }))
export const snapshot = document("envelope.json", Snapshot)
export const steering = document("steering.json", Steering)
export const orientation = document("orientation.json", Orientation)

/** `run` tells the process that wrote the manifest from the ones that may consume it. */
export const manifest = document("reset.json", Schema.Struct({ run: Schema.String }))
