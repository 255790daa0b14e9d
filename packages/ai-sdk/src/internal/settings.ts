/** The settings of a call that Pleat makes on the side, such as a summary. */
import type { CallSettings } from "@pleat/core/CallSettings"
import * as Record from "effect/Record"
import * as Struct from "effect/Struct"
import type * as Sdk from "./sdk.ts"

export type Settings = Omit<Sdk.Params, "prompt" | "tools" | "toolChoice" | "responseFormat" | "abortSignal">

/** In lower case and without underscores: compatible servers are given the wire's own names. */
const FOR_THE_TURN_ONLY = new Set([
  // These tie a call to a conversation that the server holds, which a summary would be added to.
  "previousresponseid",
  "previousinteractionid",
  "conversation",
  "conversationid",
  "thread",
  "continuationtoken",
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
      Record.filter(options ?? {}, (_, name) => !FOR_THE_TURN_ONLY.has(name.replaceAll("_", "").toLowerCase()))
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
