/** What must stay exact across a compaction, gathered by code and not by the summariser. */
import type * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import * as Schema from "effect/Schema"
import { Fact, type Notes, Steering } from "./Notes.ts"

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
  steering: Steering
})
export type Envelope = typeof Envelope.Type

export interface Input {
  /** The envelope in force, to be merged with what follows. */
  readonly previous: Envelope | undefined
  /** The history that no earlier envelope has read, in order and whole. It runs to the newest message. */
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

export const Builder = Context.Reference<Builder>("pleat/Envelope", {
  defaultValue: () => ({
    build: ({ steering }) => ({
      text: "<context_envelope></context_envelope>",
      constraints: [],
      filesRead: [],
      filesChanged: [],
      facts: [],
      openQuestions: [],
      toVerify: [],
      steering
    })
  })
})
