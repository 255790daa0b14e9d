/** What the SQL store's columns hold. */
import { Artifact } from "@pleat/compaction/Artifact"
import { Controls } from "@pleat/compaction/Controls"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as MessageLines from "../MessageLines.ts"
import { digest } from "./digest.ts"

/** Raise it when an older Pleat would misread a row, and keep reading the earlier formats. */
export const VERSION = 1

/** The PostgreSQL driver refuses to read a row of 16 MiB. */
const MAX_BODY_BYTES = 15 * 2 ** 20
const CHUNK_BYTES = 2 ** 20

/** A failure in Pleat's own words, which are safe to show. */
export class Refusal extends Schema.TaggedError<Refusal>()("Refusal", { reason: Schema.String }) {}

export const tooNew = (name: string, version: number) =>
  new Refusal({ reason: `the ${name} has format ${version}, from a newer version of Pleat` })

/** An id that any database can hold and index. An ordinary one stays as it is; JSON never writes `\#`. */
export const keyOf = (id: string): string => {
  const escaped = JSON.stringify(id).slice(1, -1)
  return escaped.length <= 256 ? escaped : `\\#${digest(id)}`
}

export interface Versioned {
  readonly version: number
  readonly body: string
}

const column = <A, I>(name: string, schema: Schema.Codec<A, I>) => {
  const json = Schema.fromJsonString(schema)
  const refuse = (reason: string) => new Refusal({ reason: `the ${name} ${reason}` })
  return {
    encode: (value: A) =>
      Schema.encodeEffect(json)(value).pipe(
        Effect.mapError(() => refuse("does not match its schema")),
        Effect.filterOrFail(
          (body) => new TextEncoder().encode(body).length <= MAX_BODY_BYTES,
          () => refuse("is over the limit of 15 MiB")
        )
      ),
    decode: ({ version, body }: Versioned) =>
      version > VERSION
        ? Effect.fail(tooNew(name, version))
        : Effect.mapError(Schema.decodeEffect(json)(body), () => refuse("is corrupt"))
  }
}

export const controls = column("controls row", Controls)

const artifactColumn = column(
  "artifact row",
  Schema.Struct({
    ...Artifact.fields,
    native: Schema.optional(Schema.Struct({ format: Schema.String, lines: Schema.String }))
  })
)

export const artifact = {
  encode: ({ native, ...rest }: Artifact) =>
    artifactColumn.encode(
      native ? { ...rest, native: { format: native.format, lines: MessageLines.encode(native.messages) } } : rest
    ),
  decode: Effect.fnUntraced(function* (row: Versioned): Effect.fn.Return<Artifact, Refusal> {
    const { native, ...rest } = yield* artifactColumn.decode(row)
    return native ? { ...rest, native: { format: native.format, messages: yield* messagesOf(native.lines) } } : rest
  })
}

export const damaged = () => new Refusal({ reason: "the stored messages are corrupt" })

const messagesOf = (lines: string) => Effect.mapError(MessageLines.decode(lines), damaged)

export const chunks = {
  encode: (messages: ReadonlyArray<Prompt.Message>): ReadonlyArray<Uint8Array> => {
    const bytes = new TextEncoder().encode(MessageLines.encode(messages))
    return Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) =>
      bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES)
    )
  },
  decode: (pieces: ReadonlyArray<Uint8Array>) => {
    const decoder = new TextDecoder()
    return messagesOf(pieces.map((piece) => decoder.decode(piece, { stream: true })).join(""))
  }
}
