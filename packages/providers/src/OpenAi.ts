/** OpenAI's Responses API as a `LanguageModel`, with its profile and its native compaction. */
import { toCodecOpenAI } from "effect/ai/OpenAiStructuredOutput"
import type * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import * as Connection from "./internal/connection.ts"
import { openAiTuningOf } from "./internal/families.ts"
import * as Http from "./internal/http.ts"
import { compactor } from "./internal/openai/compact.ts"
import { format } from "./internal/openai/items.ts"
import * as Replies from "./internal/openai/reply.ts"
import { request, type Settings } from "./internal/openai/request.ts"
import * as Provider from "./internal/provider.ts"

export interface Options extends Connection.Options {
  readonly reasoningEffort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | undefined
  readonly verbosity?: "low" | "medium" | "high" | undefined
  /** Offers `/responses/compact`. Default: on OpenAI's own server, and on no other. */
  readonly nativeCompaction?: boolean | undefined
}

const VENDOR: Connection.Vendor = {
  baseUrl: "https://api.openai.com/v1",
  keyVariable: "OPENAI_API_KEY",
  ownFields: [
    "model",
    "instructions",
    "input",
    "tools",
    "tool_choice",
    "max_output_tokens",
    "stream",
    "previous_response_id",
    "conversation"
  ]
}

const Checked = Schema.Struct({
  reasoningEffort: Schema.optional(Schema.Literals(["none", "minimal", "low", "medium", "high", "xhigh", "max"])),
  verbosity: Schema.optional(Schema.Literals(["low", "medium", "high"])),
  nativeCompaction: Schema.optional(Schema.Boolean)
})

/** Sends through the `HttpClient` provided to it, or else through `fetch`. Fails if an option is invalid. */
export const layer = (options: Options): Layer.Layer<Provider.Services, Config.ConfigError> =>
  Layer.unwrap(
    Effect.gen(function* () {
      const connection = yield* Connection.connect(VENDOR, Struct.omit(options, Struct.keys(Checked.fields)))
      const { apiKey, facts, official } = connection
      const { nativeCompaction = official, ...defaults } = yield* Connection.check(Checked, options)
      const { model } = options
      const settings: Settings = {
        model,
        official,
        defaults: { ...defaults, maxOutputTokens: facts.outputLimit },
        tuning: openAiTuningOf(model),
        body: options.body ?? {}
      }
      const http = yield* Http.make(connection, () => apiKey && { authorization: `Bearer ${Redacted.value(apiKey)}` })
      return Provider.layer({
        ...Replies,
        provider: "openai",
        model,
        http,
        facts: { ...facts, opaqueFormat: official || nativeCompaction ? format : undefined, tuning: settings.tuning },
        transformer: toCodecOpenAI,
        systemMessagesInHistory: true,
        outputLimit: { tokens: facts.outputLimit, fixed: official || options.maxOutputTokens !== undefined },
        request: (call, maxOutputTokens) => request(call, { ...settings, defaults: { ...defaults, maxOutputTokens } }),
        compactor: nativeCompaction ? compactor(http, settings) : undefined
      })
    })
  )
