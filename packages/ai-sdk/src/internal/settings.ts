/** The settings of a call that Pleat makes on the side, such as a summary. */
import type { CallSettings } from "@pleat/core/CallSettings"
import * as Record from "effect/Record"
import * as Struct from "effect/Struct"
import type * as Sdk from "./sdk.ts"

export type Settings = Omit<Sdk.Params, "prompt" | "tools" | "toolChoice" | "responseFormat" | "abortSignal">

/** Compatible servers are given the wire's own names. */
const plain = (name: string) => name.replaceAll("_", "").toLowerCase()

/** Provider options that tie a call to a conversation that the server holds. */
const HELD = new Set([
  "previousresponseid",
  "previousinteractionid",
  "conversation",
  "conversationid",
  "thread",
  "continuationtoken"
])

/** Then the prompt is only the end of what the model reads. */
export const continuesOnServer = ({ providerOptions = {} }: Settings): boolean =>
  Object.values(providerOptions).some((options) =>
    Object.entries(options ?? {}).some(([name, value]) => value && HELD.has(plain(name)))
  )

const FOR_THE_TURN_ONLY = new Set([
  // A summary would be added to that conversation.
  ...HELD,
  // These shape the reply, or ask for something else in its place.
  "compaction",
  "compactiontrigger",
  "responseformat",
  "responsemodalities",
  "jsonschema",
  "grammar",
  "prediction",
  "stop",
  "maxtokens",
  "maxcompletiontokens",
  "npredict"
])

/** All else stays, since much of it is part of the provider's cache key: reasoning, betas, tier, routing. */
const withoutTurn = (turn: Settings): Settings => ({
  ...Struct.omit(turn, ["maxOutputTokens", "stopSequences", "includeRawChunks"]),
  // Under the same key, a gateway would answer the turn with the summary.
  ...(turn.headers && { headers: Record.filter(turn.headers, (_, name) => !/idempotency-key$/i.test(name)) }),
  ...(turn.providerOptions && {
    providerOptions: Record.map(turn.providerOptions, (options) =>
      Record.filter(options ?? {}, (_, name) => !FOR_THE_TURN_ONLY.has(plain(name)))
    )
  })
})

export const ofTurn = (params: Sdk.Params): Settings =>
  withoutTurn(Struct.omit(params, ["prompt", "tools", "toolChoice", "responseFormat", "abortSignal"]))

export const tuned = (settings: Settings, { purpose, maxOutputTokens, reasoningEffort }: CallSettings): Settings => ({
  ...(purpose === "summary" ? withoutTurn(settings) : settings),
  ...(maxOutputTokens !== undefined && { maxOutputTokens }),
  ...(reasoningEffort !== undefined && { reasoning: reasoningEffort })
})
