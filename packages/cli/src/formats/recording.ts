/** From a file's bytes to a conversation and the points at which its model was called. */
import * as Content from "@pleat/core/Content"
import type { Body, Request } from "@pleat/providers/codecs/Codec"
import type * as Prompt from "effect/ai/Prompt"
import type * as Tool from "effect/ai/Tool"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as SchemaIssue from "effect/SchemaIssue"
import * as Bodies from "./bodies.ts"
import { claudeCode } from "./claudeCode.ts"
import { codex } from "./codex.ts"
import { type Line, Unreadable } from "./log.ts"
import { pi } from "./pi.ts"

export interface Recording {
  readonly format: string
  readonly messages: ReadonlyArray<Prompt.Message>
  readonly tools: ReadonlyArray<Tool.Any>
  /** For each model turn, how many messages came before it. */
  readonly turns: ReadonlyArray<number>
  /** A request in the file's format. For a log, that is the format of the requests that its agent sends. */
  readonly encode: (request: Request) => Body
  /** What was left out of a log. Each completes "FILE ...". */
  readonly warnings: ReadonlyArray<string>
}

const LOGS = [pi, codex, claudeCode]

const refuse = (message: string) => new Unreadable({ message })

const BROKEN = "is not valid JSON: it is cut short, or has a syntax error."
const UNKNOWN =
  "is in no known format. Give an Anthropic Messages, OpenAI Responses or Chat Completions request body, " +
  "an exported Chat, or a log of Claude Code, Codex or pi."

const parseJson = Option.liftThrowable((text: string): unknown => JSON.parse(text))

/** A turn is a reply, or a run of replies, that follows some other message. */
export const turnsOf = (messages: ReadonlyArray<Prompt.Message>): ReadonlyArray<number> =>
  messages.flatMap(({ role }, at) =>
    at > 0 && role === "assistant" && messages[at - 1]!.role !== "assistant" ? at : []
  )

/** `JSON.parse` takes any depth, but `JSON.stringify` overflows the stack after a few thousand levels. */
const MAX_DEPTH = 200
const TOO_DEEP = `nests JSON more than ${MAX_DEPTH} levels deep.`

const isTooDeep = (value: unknown, depth = 0): boolean =>
  Predicate.isObjectKeyword(value) && (depth >= MAX_DEPTH || Object.values(value).some((v) => isTooDeep(v, depth + 1)))

const describeIssue = SchemaIssue.makeFormatterStandardSchemaV1()

const fromBody = Effect.fnUntraced(function* (format: Bodies.BodyFormat, body: unknown, name = format.name) {
  const { model, prompt, tools } = yield* format.decodeRequest(body).pipe(
    Effect.mapError(({ issue }) => {
      // Each member of a union complains. The one that got furthest is the one that was meant.
      const paths = describeIssue(issue).issues.map((each) => each.path ?? [])
      const path = paths
        .reduce((best, each) => (each.length > best.length ? each : best), [])
        .map(String)
        .join(".")
      return refuse(`is not a valid ${name}: ${path || "its content"} is missing or has the wrong shape.`)
    }),
    Effect.catchDefect((thrown) => (thrown instanceof RangeError ? refuse(TOO_DEEP) : Effect.die(thrown)))
  )
  const messages = prompt.content
  // Some formats hold a call's arguments as text, which only the codec has parsed.
  const params = messages.flatMap(Content.partsOf).map((part) => part.type === "tool-call" && part.params)
  if (isTooDeep([body, params])) return yield* refuse(TOO_DEEP)
  const turns = turnsOf(messages)
  if (turns.length === 0) return yield* refuse("has no model turn to replay: no reply follows another message.")
  const encode = (request: Request) => format.encodeRequest({ ...request, model })
  return { format: name, messages, tools, turns, encode, warnings: [] }
})

const fromLines = Effect.fnUntraced(function* (text: string) {
  const lines: Array<Line> = []
  const rows = text.trimEnd().split("\n")
  for (const [index, row] of rows.entries()) {
    if (row.trim() === "") continue
    const value = Option.getOrUndefined(parseJson(row))
    if (Predicate.isObject(value)) lines.push({ number: index + 1, value })
    else if (lines.length === 0) return yield* refuse(text.trimStart().startsWith("{") ? BROKEN : UNKNOWN)
    else if (index === rows.length - 1)
      return yield* refuse(`ends in a line (${index + 1}) that is cut short or no JSON. Remove it.`)
    else return yield* refuse(`is not valid JSON Lines: line ${index + 1} is no JSON object. Mend or remove it.`)
  }
  const log = LOGS.find(({ recognises }) => lines.some(({ value }) => recognises(value)))
  if (log === undefined) return yield* refuse(UNKNOWN)
  const warnings: Array<string> = []
  const body = yield* Effect.catchDefect(
    Effect.sync(() => log.toBody(lines, (warning) => void warnings.push(warning))),
    (thrown) => (thrown instanceof Unreadable ? thrown : Effect.die(thrown))
  )
  return { ...(yield* fromBody(log.format, body, log.name)), warnings }
})

export const parse = Effect.fnUntraced(function* (bytes: Uint8Array): Effect.fn.Return<Recording, Unreadable> {
  const text = yield* Effect.try({
    // As a stream, so that a file that ends inside a character counts as cut short.
    try: () => new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true }),
    catch: () => refuse("is not UTF-8 text. Save it as UTF-8.")
  })
  if (text.trim() === "") return yield* refuse("is empty.")
  const whole = Option.getOrUndefined(parseJson(text))
  const format = Bodies.detect(whole)
  if (format !== undefined) return yield* fromBody(format, whole)
  // A log of one line is valid JSON too.
  return yield* whole === undefined || !text.trim().includes("\n") ? fromLines(text) : refuse(UNKNOWN)
})
