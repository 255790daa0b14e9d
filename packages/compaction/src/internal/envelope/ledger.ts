/** What the envelope remembers of the history. It holds more than is printed, since what is in view now will leave it. */
import * as Schema from "effect/Schema"
import { Fact } from "../../Notes.ts"

const Strings = Schema.Array(Schema.String)

/** A message's position in the history. It is also the clock by which entries age. */
const At = Schema.Int

const Request = Schema.Struct({
  text: Schema.String,
  /** Of the original. `text` is shorter only when no envelope could hold it. */
  length: Schema.Int,
  at: At,
  /** Said before the model's first reply. */
  opening: Schema.Boolean
})
export type Request = typeof Request.Type

const File = Schema.Struct({ path: Schema.String, changed: Schema.Boolean, at: At })
export type File = typeof File.Type

const Call = Schema.Struct({
  text: Schema.String,
  failed: Schema.Boolean,
  /** What went wrong, or what came back. Empty for a command that succeeded. */
  outcome: Schema.String,
  /** Characters of output, by which to tell whether it is still in view. */
  size: Schema.Int,
  uses: Schema.Int,
  at: At
})
export type Call = typeof Call.Type

/** A tuple, as there are thousands: the name, how much it has been used, and when last. */
const Name = Schema.Tuple([Schema.String, Schema.Number, At])

/** Lists run from the least to the most recently used. */
export const Ledger = Schema.Struct({
  /** How many messages have been read. */
  read: Schema.Int,
  /** A plain-text command in the last of them, whose output is yet to come. */
  proposed: Schema.optional(Schema.String),
  replied: Schema.Boolean,
  /** In characters. Each list is bounded by a multiple of it. */
  capacity: Schema.Number,
  requests: Schema.Array(Request),
  files: Schema.Array(File),
  calls: Schema.Array(Call),
  names: Schema.Array(Schema.Struct({ source: Schema.String, names: Schema.Array(Name) })),
  /** From extractors. */
  facts: Schema.Array(Fact),
  /** From the sections of summaries. */
  summarised: Schema.Struct({ constraints: Strings, facts: Strings, openQuestions: Strings, toVerify: Strings })
})
export type Ledger = typeof Ledger.Type

export const empty: Ledger = {
  read: 0,
  replied: false,
  capacity: 2_500,
  requests: [],
  files: [],
  calls: [],
  names: [],
  facts: [],
  summarised: { constraints: [], facts: [], openQuestions: [], toVerify: [] }
}

/** What an entry takes beside its text, in characters. */
const OVERHEAD = 20

/** More characters than a budget can print, even of plain prose. A small budget may pass, so it never shrinks. */
export const capacityFor = (ledger: Ledger, budget: number): number => Math.max(ledger.capacity, 5 * Math.ceil(budget))

/** The last entries that fit in so many characters. One that could never fit does not push out the others. */
export const newest = <A>(entries: Iterable<A>, characters: number, size: (entry: A) => number): Array<A> => {
  const all = [...entries].filter((entry) => size(entry) + OVERHEAD <= characters)
  let left = characters
  return all.slice(all.findLastIndex((entry) => (left -= size(entry) + OVERHEAD) < 0) + 1)
}

/** How likely something is to be used again, from how much it was used and how many messages ago. */
export const likelihood = (use: number, age: number): number => use / (1 + age / 100)
