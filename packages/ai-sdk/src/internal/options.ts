/** Provider options in both directions, and the notes that ride among them where `Prompt` has no field. */
import type * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"
import type * as Schema from "effect/Schema"
import type * as Sdk from "./sdk.ts"

const NOTES = "pleat/ai-sdk"

/** Never the content itself, which middleware must be free to edit. */
export interface Notes {
  /** This text is a file that was given as text. */
  readonly document?: { readonly mediaType: string; readonly filename?: string | undefined }
  /** This file is part of the model's reasoning. */
  readonly reasoning?: true
  /** A URL as it was written, before it was normalised. */
  readonly originalUrl?: string
  /** The provider options of a tool result's output, as opposed to those of the result. */
  readonly outputOptions?: Sdk.ProviderOptions
  /** What supports a text of the reply. */
  readonly citations?: ReadonlyArray<unknown>
  /** The part's opaque item is an AI SDK part. */
  readonly foreign?: true
}

/** The AI SDK's JSON may hold `undefined`, which Effect refuses to decode or store. */
export const json = (value: object): Schema.JsonObject => JSON.parse(JSON.stringify(value))

export const fromSdk = (options: Sdk.ProviderOptions | undefined, notes?: Notes): Prompt.ProviderOptions =>
  notes ? json({ ...options, [NOTES]: notes }) : options ? json(options) : {}

// Only `fromSdk` writes under this key.
export const notesOf = (options: Prompt.ProviderOptions) => (options[NOTES] ?? {}) as Notes

/** To be spread into a part or a message. Effect's and Pleat's own keys are for no provider. */
export const toSdk = (options: Prompt.ProviderOptions): { providerOptions?: Sdk.ProviderOptions } => {
  const entries = Object.entries(options).filter(
    (entry): entry is [string, Schema.JsonObject] => Predicate.isObject(entry[1]) && !/^(effect|pleat)\//.test(entry[0])
  )
  return entries.length === 0 ? {} : { providerOptions: Object.fromEntries(entries) }
}
