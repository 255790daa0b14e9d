/** What must stay exact across a compaction, gathered by code and not by the summariser. */
import type * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { compose } from "./internal/envelope/compose.ts"
import { Ledger } from "./internal/envelope/ledger.ts"
import { type Extractor, record } from "./internal/envelope/record.ts"
import { openingOf } from "./internal/envelope/requests.ts"
import { Fact, type Notes, Steering } from "./Notes.ts"

export type { Findings } from "./internal/envelope/extract.ts"
export type { Extractor } from "./internal/envelope/record.ts"
export type { Exchange } from "./internal/envelope/steps.ts"

const Strings = Schema.Array(Schema.String)

export const Envelope = Schema.Struct({
  /** Exactly what the model reads, framing included. */
  text: Schema.String,
  objective: Schema.optionalKey(Schema.String),
  constraints: Strings,
  filesRead: Strings,
  filesChanged: Strings,
  facts: Schema.Array(Fact),
  openQuestions: Strings,
  toVerify: Strings,
  steering: Steering,
  /** What the default builder remembers for the next envelope. Another builder leaves it out. */
  ledger: Schema.optionalKey(Ledger)
})
export type Envelope = typeof Envelope.Type

export interface Input {
  /** The envelope in force, to be merged with what follows. */
  readonly previous: Envelope | undefined
  /** The history that no earlier envelope has read, in order and whole. It runs into the visible messages. */
  readonly unread: ReadonlyArray<Prompt.Message>
  /** The messages that the model will still see. The envelope need not repeat them. */
  readonly visible: ReadonlyArray<Prompt.Message>
  readonly summary: string | undefined
  /** Pinned messages that are not visible. Never evicted or shortened, whatever the budget. */
  readonly pins: ReadonlyArray<Prompt.Message>
  readonly notes: Notes
  readonly steering: Steering
  readonly sessionId: string | undefined
  /** Milliseconds since the epoch. */
  readonly time: number
  /** Where the archived history is. */
  readonly archive: string | undefined
  /** The agent has the recall tools. */
  readonly recall: boolean
  /** The most that `text` may take, by `count`. */
  readonly budget: number
  readonly count: (text: string) => number
  readonly userMessages: { readonly maxCount?: number | undefined; readonly maxTokens?: number | undefined }
}

export interface Builder {
  readonly build: (input: Input) => Envelope
}

export interface Options {
  /** Run on each call and its result, in order. Their names and facts add up; other fields replace what was found. */
  readonly extractors?: ReadonlyArray<Extractor> | undefined
}

const union = (...lists: ReadonlyArray<ReadonlyArray<string> | undefined>) => [
  ...new Set(lists.flatMap((list) => list ?? []))
]

export const make = ({ extractors = [] }: Options = {}): Builder => ({
  build: (input) => {
    const { notes } = input
    const applied = new Set(input.steering.applied)
    const steering = { ...input.steering, pending: input.steering.pending.filter(({ id }) => !applied.has(id)) }
    const { ledger, names } = record(input, extractors)
    const { files, summarised } = ledger
    const objective =
      notes.objective ??
      openingOf(ledger.requests)
        .map(({ text }) => text)
        .join("\n\n")
    const paths = (changed: boolean) => files.filter((file) => file.changed === changed).map(({ path }) => path)
    return {
      text: compose({ ...input, steering }, ledger, names),
      ...(objective === "" ? {} : { objective }),
      constraints: union(notes.constraints, summarised.constraints),
      filesRead: union(paths(false), notes.filesRead),
      filesChanged: union(paths(true), notes.filesChanged),
      facts: [
        ...(notes.facts ?? []),
        ...ledger.facts,
        ...summarised.facts.map((text) => ({ text, source: "summary" }))
      ],
      openQuestions: union(notes.openQuestions, summarised.openQuestions),
      toVerify: union(notes.toVerify, summarised.toVerify),
      steering,
      ledger
    }
  }
})

export const Builder = Context.Reference<Builder>("pleat/Envelope", { defaultValue: make })

export const layer = (options: Options): Layer.Layer<never> => Layer.succeed(Builder, make(options))
