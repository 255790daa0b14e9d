/**
 * Profiles for servers that speak Chat Completions. The clients are Effect's own, `@effect/ai-openai-compat` and
 * `@effect/ai-openrouter`. A profile wraps such a model layer before it is given its `HttpClient`: it learns the
 * window, and adds to each request what that server needs and the client does not send.
 */
import type { CallSettings } from "@pleat/core/CallSettings"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as Model from "effect/ai/Model"
import type * as Config from "effect/Config"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as HttpClient from "effect/http/HttpClient"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as Layer from "effect/Layer"
import type * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import * as Catalogue from "./Catalogue.ts"
import { type ChatBody, chatTransport } from "./internal/chatTransport.ts"
import { check, Timeout, timeoutOf, Tokens } from "./internal/connection.ts"
import { withResend } from "./internal/resend.ts"
import * as ServerWindow from "./internal/serverWindow.ts"

/** The object given to the client's layer will do. */
export interface Options {
  /** Where to ask for the window. Without it nothing is asked. */
  readonly apiUrl?: string | undefined
  readonly apiKey?: Redacted.Redacted<string> | undefined
  /** Sent with each turn, and kept free in the window. A limit set on the client is seen only from the second call. */
  readonly maxOutputTokens?: number | undefined
  /** The longest wait for a whole reply or, in a stream, for its next piece. Default: 5 minutes. */
  readonly timeout?: Duration.Input | undefined
}

/** Wraps a model layer that names its model and still needs its `HttpClient`. */
export type Profile = <Provides, E, Needs>(
  model: Layer.Layer<Provides | Model.ModelName, E, Needs> &
    (HttpClient.HttpClient extends Needs ? unknown : "Provide the HttpClient after the profile")
) => Layer.Layer<Provides | Model.ModelName, E | Config.ConfigError, Needs | HttpClient.HttpClient>

interface Server {
  readonly facts: (model: string) => Partial<ModelProfile.ModelProfile>
  readonly window?: ServerWindow.WindowQuery
  readonly amend?: (body: ChatBody, settings: CallSettings) => Partial<ChatBody>
}

const Checked = Schema.Struct({
  apiUrl: Schema.optional(Schema.String),
  apiKey: Schema.optional(Schema.Redacted(Schema.String)),
  maxOutputTokens: Schema.optional(Tokens),
  timeout: Timeout
})

/** A server can be restarted with another window. */
const WINDOW_TTL = "1 minute"

/** The compatible client writes null for a tool with no description. OpenAI's types allow none, and llama.cpp fails. */
const withoutNullDescription = (tool: NonNullable<ChatBody["tools"]>[number]) =>
  tool.function?.description === null ? { ...tool, function: { ...tool.function, description: undefined } } : tool

const rootClient = (client: HttpClient.HttpClient, apiUrl: string, apiKey: Options["apiKey"]) =>
  client.pipe(
    HttpClient.mapRequest(HttpClientRequest.prependUrl(apiUrl.replace(/\/v1\/?$/, ""))),
    HttpClient.mapRequest((request) => (apiKey ? HttpClientRequest.bearerToken(request, apiKey) : request)),
    HttpClient.filterStatusOk
  )

const make = Effect.fnUntraced(function* <Provides, E, Needs>(
  server: Server,
  options: Options,
  layer: Layer.Layer<Provides | Model.ModelName, E, Needs>
) {
  const { apiKey, apiUrl, maxOutputTokens, timeout } = yield* check(Checked, {
    ...options,
    timeout: timeoutOf(options.timeout)
  })
  const client = withResend(yield* HttpClient.HttpClient)
  let profile: Partial<ModelProfile.ModelProfile> = {}
  let told = false
  let answered = false
  const learn = (fact: "contextWindow" | "outputLimit", value: number | undefined) => {
    if (value !== undefined && value > 0 && value !== profile[fact]) profile = { ...profile, [fact]: value }
  }

  const ask: Effect.Effect<void, unknown> = Effect.gen(function* () {
    if (server.window === undefined || apiUrl === undefined) return
    const window = yield* server.window(rootClient(client, apiUrl, apiKey), model)
    told ||= window !== undefined
    learn("contextWindow", window)
  })
  // A server that is down or does not tell leaves the window as it was: the call itself will report any fault.
  const [refresh, forget] = yield* Effect.cachedInvalidateWithTTL(Effect.ignore(ask), WINDOW_TTL)
  const onReply = Effect.suspend(() => (told || answered ? Effect.void : ((answered = true), forget)))

  const amend = (body: ChatBody, settings: CallSettings): ChatBody => {
    const field = body.max_completion_tokens === undefined ? "max_tokens" : "max_completion_tokens"
    const usual = maxOutputTokens ?? body[field]
    learn("outputLimit", usual)
    const tools = body.tools?.map(withoutNullDescription)
    return { ...body, tools, [field]: settings.maxOutputTokens ?? usual, ...server.amend?.(body, settings) }
  }

  const transport = Layer.succeed(HttpClient.HttpClient, chatTransport(client, { amend, onReply, timeout }))
  // Fresh, so that a client layer shared with another model is built again on this transport.
  const services = yield* Layer.build(Layer.provide(Layer.fresh(layer), transport))
  const model: string = Context.get(services, Model.ModelName)
  profile = { tuning: ["maxOutputTokens"], outputLimit: maxOutputTokens, ...server.facts(model) }
  return Layer.merge(Layer.succeedContext(services), ModelProfile.layer(Effect.map(refresh, () => profile)))
})

const profileOf =
  (server: Server, options: Options): Profile =>
  (model) =>
    Layer.unwrap(make(server, options, model))

/** Ollama shortens a long prompt silently. Its window is set on the server, by `OLLAMA_CONTEXT_LENGTH`. */
export const ollama = (options: Options & { readonly apiUrl: string }): Profile =>
  profileOf({ facts: () => ({ provider: "ollama" }), window: ServerWindow.ollama }, options)

const llamaCppServer: Server = {
  facts: () => ({ provider: "llama.cpp", refusesOverflow: true }),
  window: ServerWindow.llamaCpp
}

export const llamaCpp = (options: Options & { readonly apiUrl: string }): Profile => profileOf(llamaCppServer, options)

export const vllm = (options: Options & { readonly apiUrl: string }): Profile =>
  profileOf({ facts: () => ({ provider: "vllm", refusesOverflow: true }), window: ServerWindow.vllm }, options)

const deepSeekServer: Server = {
  facts: (model) => ({ ...Catalogue.lookup(model), provider: "deepseek", refusesOverflow: true }),
  // With tools, every assistant message must have this field, even one that another model wrote.
  amend: ({ messages, tools }) => ({
    messages: messages.map((each) => (tools && each.role === "assistant" ? { reasoning_content: "", ...each } : each))
  })
}

export const deepSeek = (options: Options = {}): Profile => profileOf(deepSeekServer, options)

const openRouterServer: Server = {
  facts: (model) => ({
    ...Catalogue.lookup(model),
    provider: "openrouter",
    refusesOverflow: true,
    tuning: ["maxOutputTokens", "reasoningEffort"]
  }),
  window: ServerWindow.openRouter,
  amend: ({ model, plugins = [], cache_control, reasoning }, { reasoningEffort }) => ({
    // Left on, it cuts the middle out of a long prompt on small endpoints.
    plugins: plugins.some(({ id }) => id === "context-compression")
      ? plugins
      : [...plugins, { id: "context-compression", enabled: false }],
    // Claude caches nothing unless asked.
    cache_control: cache_control ?? (model.includes("claude") ? { type: "ephemeral" } : undefined),
    reasoning: reasoningEffort === undefined ? reasoning : { effort: reasoningEffort }
  })
}

/** For `@effect/ai-openrouter`, which replays `reasoning_details`; `@effect/ai-openai-compat` drops them. */
export const openRouter = (options: Options = {}): Profile =>
  profileOf(openRouterServer, { ...options, apiUrl: options.apiUrl ?? "https://openrouter.ai/api/v1" })

/** Any other service, such as Gemini's compatible endpoint, described by the catalogue. */
export const hosted = (options: Options = {}): Profile => profileOf({ facts: Catalogue.lookup }, options)
