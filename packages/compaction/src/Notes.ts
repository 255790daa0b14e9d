/** What the host application tells Pleat about a conversation. It is carried in the envelope. */
import * as Schema from "effect/Schema"

const Strings = Schema.Array(Schema.String)

/** Something the host wants the agent to do, and has not yet seen done. */
export const Intent = Schema.Struct({ id: Schema.String, text: Schema.String })
export type Intent = typeof Intent.Type

export const Steering = Schema.Struct({
  pending: Schema.Array(Intent),
  /** Ids of intents that were carried out. They never become pending again. */
  applied: Strings
})
export type Steering = typeof Steering.Type

export const Fact = Schema.Struct({ text: Schema.String, source: Schema.String })
export type Fact = typeof Fact.Type

export const Notes = Schema.Struct({
  /** Default: the user's first request. */
  objective: Schema.optionalKey(Schema.String),
  constraints: Schema.optionalKey(Strings),
  filesRead: Schema.optionalKey(Strings),
  filesChanged: Schema.optionalKey(Strings),
  facts: Schema.optionalKey(Schema.Array(Fact)),
  openQuestions: Schema.optionalKey(Strings),
  toVerify: Schema.optionalKey(Strings)
})
export type Notes = typeof Notes.Type

/** Adds pending intents and applied ids. An intent that was ever applied is not pending. */
export const steered = ({ pending, applied }: Steering, change: Partial<Steering>): Steering => {
  const done = new Set([...applied, ...(change.applied ?? [])])
  const intents = new Map([...pending, ...(change.pending ?? [])].map((intent) => [intent.id, intent]))
  return { pending: [...intents.values()].filter(({ id }) => !done.has(id)), applied: [...done] }
}
