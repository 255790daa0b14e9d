/** The options that both HTTP layers take, checked when the layer is built. */
import type { Facts } from "@pleat/core/ModelProfile"
import * as Config from "effect/Config"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import * as Catalogue from "../Catalogue.ts"

export interface Options {
  readonly model: string
  /** Default: the vendor's environment variable. That key goes only to the vendor, never to another `baseUrl`. */
  readonly apiKey?: Redacted.Redacted<string> | Config.Config<Redacted.Redacted<string>> | undefined
  /** Such as `http://localhost:8080/v1`. */
  readonly baseUrl?: string | undefined
  /** For a model that the catalogue does not know, or a server that runs it with less. */
  readonly contextWindow?: number | undefined
  /** Compaction keeps this much of the window free. Default: 16,384, and at most an eighth of the window. */
  readonly maxOutputTokens?: number | undefined
  /** The longest wait for a whole reply or, in a stream, for its next piece. Default: 5 minutes. */
  readonly timeout?: Duration.Input | undefined
  readonly headers?: Readonly<Record<string, string>> | undefined
  /** More fields for each request body, by the vendor's names. Those that the layer writes are refused. */
  readonly body?: Schema.JsonObject | undefined
}

export interface Vendor {
  readonly baseUrl: string
  readonly keyVariable: string
  /** The fields of a request that `body` may not hold, since they would be lost or would break it. */
  readonly ownFields: ReadonlyArray<string>
}

export interface Connection {
  readonly baseUrl: string
  /** The server is the vendor's own, so it is known to follow the vendor's rules. */
  readonly official: boolean
  readonly apiKey: Redacted.Redacted<string> | undefined
  readonly headers: Readonly<Record<string, string>>
  readonly timeout: Duration.Duration
  readonly facts: Facts
}

export const DEFAULT_OUTPUT_TOKENS = 16_384

export const Tokens = Schema.Int.check(Schema.isGreaterThan(0))

export const Timeout = Schema.Duration.annotate({ expected: "a duration" }).check(
  Schema.makeFilter(Duration.isPositive, { expected: "a positive duration" })
)

/** Null, for `Timeout` to refuse, if it is no duration. */
export const timeoutOf = (input: Duration.Input = "5 minutes") => Option.getOrNull(Duration.fromInput(input))

const where = (expected: string, holds: (text: string) => boolean) =>
  Schema.String.check(Schema.makeFilter(holds, { expected }))

const HeaderValue = where("printable ASCII", (text) => /^[ -~]*$/.test(text))

const Checked = Schema.Struct({
  model: Schema.NonEmptyString,
  apiKey: Schema.optional(
    Schema.Redacted(HeaderValue.check(Schema.isNonEmpty())).annotate({ expected: "Redacted.make(key), or a Config" })
  ),
  baseUrl: where("an http or https URL with no password in it", (text) => {
    const url = URL.parse(text)
    return url !== null && /^https?:$/.test(url.protocol) && url.username + url.password === ""
  }),
  contextWindow: Schema.optional(Tokens),
  maxOutputTokens: Schema.optional(Tokens),
  timeout: Timeout,
  headers: Schema.optional(
    Schema.Record(Schema.String, HeaderValue).check(
      Schema.makeFilter((headers) => Object.keys(headers).every((name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name)), {
        expected: "valid header names"
      })
    )
  ),
  body: Schema.optional(Schema.JsonObject)
})

const misconfigured = (message: string) => new Config.ConfigError(new ConfigProvider.SourceError({ message }))

/** The error names the option, and shows no value. */
export const check = <A>(
  schema: Schema.Codec<A, unknown>,
  options: unknown,
  onExcessProperty: "ignore" | "error" = "ignore"
): Effect.Effect<A, Config.ConfigError> =>
  Effect.mapError(Schema.decodeUnknownEffect(schema)(options, { onExcessProperty }), ({ message }) =>
    misconfigured(`Invalid provider options: ${message.replace(/\s+/g, " ")}`)
  )

const keyOf = Effect.fnUntraced(function* ({ keyVariable }: Vendor, given: Options["apiKey"], official: boolean) {
  if (given !== undefined || !official) return Config.isConfig(given) ? yield* given : given
  const key = yield* Config.option(Config.Redacted(keyVariable))
  if (Option.isSome(key)) return key.value
  return yield* Effect.fail(misconfigured(`There is no API key. Set ${keyVariable}, or pass apiKey.`))
})

const factsOf = (options: typeof Checked.Type): Facts => {
  const listed = Catalogue.lookup(options.model)
  const { contextWindow = listed.contextWindow } = options
  const most = Math.min(DEFAULT_OUTPUT_TOKENS, listed.maxOutputTokens ?? Infinity)
  // Without a window no limit is stated, so that compaction scales its reserve to the one that it learns.
  const outputLimit = options.maxOutputTokens ?? (contextWindow && Math.min(most, Math.ceil(contextWindow / 8)))
  const maxInputTokens = options.contextWindow === undefined ? listed.maxInputTokens : undefined
  return { ...listed, contextWindow, maxInputTokens, outputLimit }
}

export const connect = Effect.fnUntraced(function* (
  vendor: Vendor,
  options: Options
): Effect.fn.Return<Connection, Config.ConfigError> {
  const { baseUrl = vendor.baseUrl } = options
  const official = URL.parse(baseUrl)?.origin === new URL(vendor.baseUrl).origin
  const key = yield* keyOf(vendor, options.apiKey, official)
  const managed = vendor.ownFields.find((field) => options.body?.[field] !== undefined)
  if (managed !== undefined) {
    return yield* Effect.fail(misconfigured(`Take "${managed}" out of body: the layer manages that field.`))
  }
  if (Redacted.isRedacted(key) && typeof Redacted.value(key) !== "string") {
    return yield* Effect.fail(misconfigured("apiKey holds no text. Check that the variable it comes from is set."))
  }
  // A key read from a file often ends in a line break.
  const apiKey = Redacted.isRedacted(key) ? Redacted.make(Redacted.value(key).trim()) : key
  const checked = yield* check(Checked, { ...options, baseUrl, apiKey, timeout: timeoutOf(options.timeout) }, "error")
  const facts = { ...factsOf(checked), refusesOverflow: official }
  const room = Schema.Int.check(Schema.isLessThan(facts.contextWindow ?? Number.MAX_SAFE_INTEGER))
  yield* check(Schema.Struct({ maxOutputTokens: Schema.optional(room) }), checked)
  const { headers = {}, timeout } = checked
  return { baseUrl, official, apiKey, headers, timeout, facts }
})
