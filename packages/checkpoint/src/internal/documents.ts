/** The JSON files in a session's folder. Each begins with `{"pleat":1`, which marks it as Pleat's and gives its format. */
import { Stamp } from "@pleat/compaction/Artifact"
import { Envelope } from "@pleat/compaction/Envelope"
import { Notes, Steering } from "@pleat/compaction/Notes"
import * as Schema from "effect/Schema"

export const MARK = '{"pleat":1,'

export interface Document<A> {
  readonly name: string
  /** The subfolder that it is in. */
  readonly shelf?: string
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
  envelope: Schema.optional(Envelope),
  /** The history that it was made from, as compaction got it: with the briefing, if there was one. */
  seen: Stamp,
  /** How many messages of that history both the summary and the envelope have read. */
  covers: Schema.Int
})
export type Snapshot = typeof Snapshot.Type

/** What a conversation was started with, kept so that a restart sends the same. */
const Briefing = Schema.Struct({ text: Schema.String, notes: Notes })
export type Briefing = typeof Briefing.Type

/** How a history that begins with `seen` is oriented. */
const Place = Schema.Struct({
  seen: Stamp,
  /** Its name. Absent for a history that goes without. */
  briefing: Schema.optional(Schema.String),
  /** The briefing stands before the message at this position, in place of all earlier ones. */
  at: Schema.Int
})
export type Place = typeof Place.Type

const Places = Schema.Struct({ places: Schema.Array(Place) })

/** Prints of the words of a call with no reply in it, and the name of the briefing that it got. The latest first. */
const Openings = Schema.Struct({
  openings: Schema.Array(Schema.Struct({ prints: Schema.Array(Schema.String), briefing: Schema.String }))
})

export const session = document("session.json", Schema.Struct({ sessionId: Schema.String, usedAt: Schema.Number }))
export const snapshot = document("envelope.json", Snapshot)
export const steering = document("steering.json", Steering)
/** The snapshot that the session took over from another. */
export const inherited = document("inherited.json", Snapshot)
export const openings = document("openings.json", Openings)
export const briefing = (name: string) => ({ ...document(`${name}.json`, Briefing), shelf: "briefings" })
/** Of the histories whose first message has this hash. */
export const places = (hash: string) => ({ ...document(`${hash}.json`, Places), shelf: "conversations" })

/** `run` tells the process that wrote the manifest from the ones that may consume it. */
export const manifest = document("reset.json", Schema.Struct({ run: Schema.String }))
