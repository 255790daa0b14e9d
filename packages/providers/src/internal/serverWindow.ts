/** How each Chat Completions server tells the window that it is running a model with. */
import * as Effect from "effect/Effect"
import type * as HttpClient from "effect/http/HttpClient"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as HttpClientResponse from "effect/http/HttpClientResponse"
import * as Schema from "effect/Schema"

/** `client` is rooted above `/v1`, and fails on any status but 2xx. */
export type WindowQuery = (client: HttpClient.HttpClient, model: string) => Effect.Effect<number | undefined, unknown>

const Window = Schema.optional(Schema.NullOr(Schema.Int))

const read = <A, I>(client: HttpClient.HttpClient, path: string, schema: Schema.Codec<A, I>) =>
  client.get(path).pipe(Effect.flatMap(HttpClientResponse.schemaBodyJson(schema)), Effect.timeout("2 seconds"))

const Props = Schema.Struct({ default_generation_settings: Schema.Struct({ n_ctx: Schema.Int }) })

/** The window of one slot, which is less than the model was trained for. A router needs the model's name. */
export const llamaCpp: WindowQuery = (client, model) =>
  Effect.map(
    read(client, `/props?${new URLSearchParams({ model })}`, Props),
    (props) => props.default_generation_settings.n_ctx
  )

const Served = Schema.Struct({ data: Schema.Array(Schema.Struct({ id: Schema.String, max_model_len: Window })) })

export const vllm: WindowQuery = (client, model) =>
  Effect.map(
    read(client, "/v1/models", Served),
    ({ data }) => data.find(({ id }) => id === model)?.max_model_len ?? undefined
  )

const Routed = Schema.Struct({ data: Schema.Struct({ context_length: Window }) })

export const openRouter: WindowQuery = (client, model) =>
  Effect.map(
    read(client, `/v1/model/${model.split("/", 2).map(encodeURIComponent).join("/")}`, Routed),
    ({ data }) => data.context_length ?? undefined
  )

const Loaded = Schema.Struct({ models: Schema.Array(Schema.Struct({ name: Schema.String, context_length: Window })) })

const tagged = (name: string) => name.toLowerCase().replace(/:latest$/, "")

/**
 * Ollama lists only loaded models, and cuts a long prompt without a word, so the first call must not go out blind.
 * A request with no prompt loads the model, as that call would have.
 */
export const ollama: WindowQuery = Effect.fnUntraced(function* (client, model) {
  const find = Effect.map(read(client, "/api/ps", Loaded), ({ models }) =>
    models.find(({ name }) => tagged(name) === tagged(model))
  )
  const load = HttpClientRequest.post("/api/generate").pipe(
    HttpClientRequest.bodyJsonUnsafe({ model, stream: false }),
    client.execute,
    Effect.flatMap((response) => response.text),
    Effect.timeout("5 minutes")
  )
  const loaded = (yield* find) ?? (yield* Effect.andThen(load, find))
  return loaded?.context_length ?? undefined
})
