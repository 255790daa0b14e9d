/** Anthropic's Messages API as a `LanguageModel`, with its profile and its native compaction. */
import type { Facts } from "@pleat/core/ModelProfile"
import { toCodecAnthropic } from "effect/ai/AnthropicStructuredOutput"
import type * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Headers from "effect/http/Headers"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { format } from "./internal/anthropic/blocks.ts"
import { compactor } from "./internal/anthropic/compact.ts"
import * as Replies from "./internal/anthropic/reply.ts"
import { request, type Settings } from "./internal/anthropic/request.ts"
import * as Connection from "./internal/connection.ts"
import { compactionFormOf, isRecentClaude } from "./internal/families.ts"
import * as Http from "./internal/http.ts"
import * as Provider from "./internal/provider.ts"

export interface Options extends Connection.Options {
  /** A number is a budget in tokens, for models that need one. Default: the model's own behaviour. */
  readonly thinking?: "adaptive" | "disabled" | number | undefined
  readonly reasoningEffort?: "low" | "medium" | "high" | "xhigh" | "max" | undefined
  /** How long the prompt stays cached. `false` leaves only the prompt's own marks. Default: `"5m"`. */
  readonly cache?: "5m" | "1h" | false | undefined
  /** Default: on Anthropic's own server, the best form that the model has; on any other, `false`. */
  readonly nativeCompaction?: "on-demand" | "threshold" | false | undefined
  /** Beta features to ask for. Those that compaction needs are added. */
  readonly betas?: ReadonlyArray<string> | undefined
}

const VENDOR: Connection.Vendor = {
  baseUrl: "https://api.anthropic.com/v1",
  keyVariable: "ANTHROPIC_API_KEY",
  ownFields: [
    "model",
    "system",
    "messages",
    "tools",
    "tool_choice",
    "max_tokens",
    "stream",
    "compaction",
    "cache_control"
  ]
}
const API_VERSION = "2026-10-21"

const checked = (maxTokens: number) =>
  Schema.Struct({
    thinking: Schema.optional(
      Schema.Union([
        Schema.Literals(["adaptive", "disabled"]),
        Schema.Int.check(
          Schema.makeFilter((budget) => budget >= 1024 && budget < maxTokens, {
            expected: `a budget of at least 1024, and less than maxOutputTokens (${maxTokens})`
          })
        )
      ])
    ),
    reasoningEffort: Schema.optional(Schema.Literals(["low", "medium", "high", "xhigh", "max"])),
    cache: Schema.optional(Schema.Literals(["5m", "1h", false])),
    nativeCompaction: Schema.optional(Schema.Literals(["on-demand", "threshold", false])),
    betas: Schema.optional(Schema.Array(Schema.String.check(Schema.isPattern(/^[\w.-]+$/))))
  })

/** A request's own `anthropic-beta` header replaces the caller's, so it has to carry theirs too. */
const betasIn = (headers: Connection.Connection["headers"]) =>
  Headers.fromInput(headers)["anthropic-beta"]?.match(/[^\s,]+/g) ?? []

const cacheFacts = ({ prices }: Facts, cache: Options["cache"]): Facts => {
  if (cache === false) return { cacheTtlMillis: 0 }
  if (cache === "1h")
    return { cacheTtlMillis: 3_600_000, prices: prices && { ...prices, cacheWrite: 2 * prices.input } }
  return {}
}

/** Sends through the `HttpClient` provided to it, or else through `fetch`. Fails if an option is invalid. */
export const layer = (options: Options): Layer.Layer<Provider.Services, Config.ConfigError> =>
  Layer.unwrap(
    Effect.gen(function* () {
      const shared = Struct.omit(options, Struct.keys(checked(Infinity).fields))
      const connection = yield* Connection.connect(VENDOR, shared)
      const { apiKey, facts, official } = connection
      const maxTokens = facts.outputLimit ?? Connection.DEFAULT_OUTPUT_TOKENS
      const own = yield* Connection.check(checked(maxTokens), options)
      const { model } = options
      const { cache = "5m", nativeCompaction: form = official && compactionFormOf(model), thinking } = own
      const settings: Settings = {
        model,
        maxTokens,
        contextWindow: facts.contextWindow,
        thinking:
          typeof thinking === "number" ? { type: "enabled", budgetTokens: thinking } : thinking && { type: thinking },
        effort: own.reasoningEffort,
        takesEffort: isRecentClaude(model) || own.reasoningEffort !== undefined,
        ttl: cache || undefined,
        betas: [...(own.betas ?? []), ...betasIn(connection.headers)],
        body: options.body ?? {}
      }
      // Anthropic's own SDK takes the address without its version, so both are understood.
      const baseUrl = connection.baseUrl.replace(/(?:\/v1)?\/?(?=\?|$)/, "/v1")
      const http = yield* Http.make({ ...connection, baseUrl }, () => ({
        "anthropic-version": API_VERSION,
        ...(apiKey && { "x-api-key": Redacted.value(apiKey) })
      }))
      return Provider.layer({
        ...Replies,
        provider: "anthropic",
        model,
        http,
        facts: {
          ...facts,
          ...cacheFacts(facts, cache),
          cacheSurvivesToolChoice: false,
          opaqueFormat: official || form ? format : undefined,
          tuning: settings.takesEffort ? ["maxOutputTokens", "reasoningEffort"] : ["maxOutputTokens"]
        },
        transformer: toCodecAnthropic,
        systemMessagesInHistory: false,
        outputLimit: {
          tokens: maxTokens,
          fixed: official || options.maxOutputTokens !== undefined,
          thinking: typeof thinking === "number" ? thinking : undefined
        },
        request: (call, limit = maxTokens) => request(call, { ...settings, maxTokens: limit }),
        compactor: form ? compactor(form, http, settings) : undefined
      })
    })
  )
