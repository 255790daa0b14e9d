/** What the agents' JSON Lines logs have in common. Each is turned into the request body that it amounts to. */
import * as Data from "effect/Data"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { BodyFormat } from "./bodies.ts"

/** Why a file cannot be replayed. `message` completes "FILE ...", and holds none of its text. */
export class Unreadable extends Data.TaggedError("Unreadable")<{ readonly message: string }> {}

export interface Line {
  /** From 1. */
  readonly number: number
  readonly value: { readonly [key: string]: unknown }
}

export interface LogFormat {
  readonly name: string
  readonly format: BodyFormat
  readonly recognises: (line: Line["value"]) => boolean
  /** Throws `Unreadable`. */
  readonly toBody: (lines: ReadonlyArray<Line>, warn: Warn) => object
}

/** Tells what the body lacks. `warning` completes "FILE ...", and holds none of its text. */
export type Warn = (warning: string) => void

export const leftOut = (warn: Warn, what: string, lines: ReadonlyArray<Pick<Line, "number">>): void => {
  if (lines[0]) warn(`has ${what}, from line ${lines[0].number}. Left out: ${lines.length}.`)
}

/** Reads a line that a format has a use for. Lines of other types are passed over, since agents keep adding them. */
export const decoder = <A>(what: string, schema: Schema.Codec<A, unknown>) => {
  const decode = Schema.decodeUnknownResult(schema)
  return (line: Line): A =>
    Result.getOrThrowWith(
      decode(line.value),
      () => new Unreadable({ message: `has a malformed ${what} on line ${line.number}. Mend or remove that line.` })
    )
}

/** An object that keeps the keys that its schema does not name. */
export const open = <const Fields extends Schema.Struct.Fields>(fields: Fields) =>
  Schema.StructWithRest(Schema.Struct(fields), [Schema.Record(Schema.String, Schema.Unknown)])

export interface Link {
  readonly id: string
  readonly parent: string | null
}

/**
 * The ids on the way from the last link to its root: the branch that the user ended on. A parent that is not earlier
 * in the file was lost or rewritten, and the link before stands in for it.
 */
export const lastBranch = (links: ReadonlyArray<Link>): ReadonlySet<string> => {
  const positions = new Map(links.map((link, position) => [link.id, position]))
  const branch = new Set<string>()
  for (let at = links.length - 1; at >= 0;) {
    const { id, parent } = links[at]!
    branch.add(id)
    at = parent === null ? -1 : Math.min(positions.get(parent) ?? at, at - 1)
  }
  return branch
}
