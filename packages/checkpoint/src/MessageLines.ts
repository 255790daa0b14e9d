/**
 * Messages as JSON Lines, without loss: the format of the archive and of `pleat restore`. A line is a message in
 * `Prompt`'s own encoding. A value that JSON cannot hold, such as a tool result of `undefined`, is written as
 * `{ "$pleat": kind, "value": ... }`.
 */
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { pack, unpack } from "./internal/exactJson.ts"

export class LineError extends Schema.TaggedError<LineError>()("LineError", {
  /** From 1. */
  line: Schema.Int
}) {
  override get message() {
    return `Line ${this.line} is not a message. The text is damaged, or was not written by Pleat.`
  }
}

const UNTYPED = ["options", "params", "result"]
const NESTED = ["content", "modelOutput"]

/** Changes the fields of a message and its parts that can hold any value. */
const mapUntyped = (node: object, change: (value: unknown) => unknown): unknown =>
  Object.fromEntries(
    Object.entries(node).map(([key, value]) => {
      if (UNTYPED.includes(key)) return [key, change(value)]
      return [key, NESTED.includes(key) && Array.isArray(value) ? value.map((part) => mapUntyped(part, change)) : value]
    })
  )

const encodeMessage = Schema.encodeUnknownSync(Prompt.Message)
const decodeMessage = Schema.decodeUnknownSync(Schema.fromJsonString(Prompt.Message))

/** One line for each message, each ending in a newline. The text holds no NUL and no lone surrogate. */
export const encode = (messages: ReadonlyArray<Prompt.Message>): string =>
  messages.map((message) => `${JSON.stringify(encodeMessage(mapUntyped(message, pack)))}\n`).join("")

export const decode = (text: string): Effect.Effect<ReadonlyArray<Prompt.Message>, LineError> =>
  Effect.forEach(text === "" ? [] : text.replace(/\n$/, "").split("\n"), (line, index) =>
    Effect.try({
      // Only fields of unknown type change, so it is still a message.
      try: () => mapUntyped(decodeMessage(line), unpack) as Prompt.Message,
      // The parser's own error would quote the line.
      catch: () => new LineError({ line: index + 1 })
    })
  )
