/** JSON and server-sent events over `HttpClient`. Whatever goes wrong becomes an error that holds no key and no text. */
import * as Failure from "@pleat/core/Failure"
import type * as AiError from "effect/ai/AiError"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Sse from "effect/encoding/Sse"
import * as FetchHttpClient from "effect/http/FetchHttpClient"
import * as HttpClient from "effect/http/HttpClient"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import type * as HttpClientResponse from "effect/http/HttpClientResponse"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Connection } from "./connection.ts"
import { fieldsOf } from "./parts.ts"
import { withResend } from "./resend.ts"

export interface Post {
  readonly path: string
  readonly headers?: Readonly<Record<string, string | undefined>>
  readonly body: object
}

export interface Http {
  readonly json: <A>(post: Post, reply: Schema.Codec<A, unknown>) => Effect.Effect<A, AiError.AiError>
  /** A refusal fails the effect, so that it can be told from a stream that breaks. */
  readonly events: <A>(
    post: Post,
    event: Schema.Codec<A, unknown>
  ) => Effect.Effect<Stream.Stream<A, AiError.AiError>, AiError.AiError, Scope.Scope>
}

export const unusable = (detail: string) => Failure.toAiError(new Failure.Unknown({ detail }))
export const disconnected = () => Failure.toAiError(new Failure.Transient({ kind: "network" }))
export const foreign = (option = "baseUrl") => unusable(`it is not in this API's format; check ${option}`)
const timedOut = () => Failure.toAiError(new Failure.Transient({ kind: "timeout" }))

/** The system's code for what went wrong, such as `ECONNREFUSED`. `fetch` keeps it one cause further down. */
const codeOf = (error: unknown): string | undefined =>
  [error, fieldsOf(error).cause].map((each) => String(fieldsOf(each).code)).find((code) => /^[A-Z_]{1,60}$/.test(code))

const unreachable = ({ host }: URL, cause: unknown) => {
  const detail = [host, codeOf(cause)].filter(Boolean).join(", ")
  return Failure.toAiError(new Failure.Transient({ kind: "network", detail }))
}

/** Half a surrogate pair is valid in JavaScript, and refused by providers. */
const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value)

const parse = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

const reportsError = (body: unknown) =>
  Predicate.isObject(body) &&
  (body.error != null || body.type === "error" || body.type === "response.failed" || body.status === "failed")

const reader = <A>(schema: Schema.Codec<A, unknown>, { headers }: HttpClientResponse.HttpClientResponse) => {
  const decode = Schema.decodeUnknownOption(schema)
  return (text: string): Effect.Effect<A, AiError.AiError> => {
    const body = Option.getOrUndefined(parse(text))
    if (reportsError(body)) return Effect.fail(Failure.fromResponse({ headers, body }))
    return Option.match(decode(body), {
      onSome: Effect.succeed,
      onNone: () => Effect.fail(foreign())
    })
  }
}

/** The data of each event. Unlike `Sse.decode`, this takes no notice of a `retry` field. */
const eventData = (text: Stream.Stream<string, AiError.AiError>) => {
  const data: Array<string> = []
  const parser = Sse.makeParser((event) => {
    if (event._tag === "Event" && event.data !== "[DONE]") data.push(event.data)
  })
  return Stream.flatMap(text, (chunk) =>
    parser.feed(chunk) === undefined ? Stream.fromArray(data.splice(0)) : Stream.fail(unusable("an event is too large"))
  )
}

/**
 * The client's own span would keep a failed request, with its key and text. A followed redirect would take `x-api-key`
 * to another host.
 */
const guarded = (services: Context.Context<Scope.Scope>) =>
  services.pipe(
    Context.add(HttpClient.TracerDisabledWhen, () => true),
    Context.add(FetchHttpClient.RequestInit, {
      ...Context.getOrUndefined(services, FetchHttpClient.RequestInit),
      redirect: "manual"
    })
  )

/** Uses the `HttpClient` that is provided to the layer, or else `fetch`. */
export const make = Effect.fnUntraced(function* (connection: Connection, headers: () => Post["headers"]) {
  const provided = yield* Effect.serviceOption(HttpClient.HttpClient)
  const client = HttpClient.withScope(
    withResend(
      Option.isSome(provided) ? provided.value : yield* Effect.provide(HttpClient.HttpClient, FetchHttpClient.layer)
    )
  )
  const duration = connection.timeout
  const inTime = Effect.timeoutOrElse({ duration, orElse: () => Effect.fail(timedOut()) })
  const textOf = (response: HttpClientResponse.HttpClientResponse) => Effect.mapError(response.text, disconnected)

  const send = Effect.fnUntraced(function* (post: Post) {
    const url = new URL(connection.baseUrl)
    url.pathname = url.pathname.replace(/\/?$/, post.path)
    const response = yield* HttpClientRequest.post(url).pipe(
      HttpClientRequest.setHeaders({ ...headers(), ...connection.headers }),
      HttpClientRequest.setHeaders(post.headers ?? {}),
      HttpClientRequest.bodyText(JSON.stringify(post.body, wellFormed), "application/json"),
      client.execute,
      Effect.updateContext(guarded),
      // A client that filters on status fails with the response.
      Effect.catch(({ reason, response }) =>
        response ? Effect.succeed(response) : Effect.fail(unreachable(url, reason.cause))
      )
    )
    if (response.status >= 200 && response.status < 300) return response
    const body = yield* Effect.orElseSucceed(response.text, () => "")
    return yield* Failure.fromResponse({ status: response.status, headers: response.headers, body })
  })

  const http: Http = {
    json: (post, reply) =>
      send(post).pipe(
        Effect.flatMap((response) => Effect.flatMap(textOf(response), reader(reply, response))),
        inTime,
        Effect.scoped
      ),
    events: (post, event) =>
      Effect.map(inTime(send(post)), (response) => {
        const text = response.stream.pipe(
          Stream.mapError(disconnected),
          Stream.timeoutOrElse({ duration, orElse: () => Stream.fail(timedOut()) }),
          Stream.decodeText
        )
        const type = response.headers["content-type"] ?? ""
        // A gateway may answer a streaming request with an error that is plain JSON. No other JSON is a stream.
        if (type.startsWith("application/json")) {
          return Stream.fromEffect(Effect.flatMap(Stream.mkString(text), reader(Schema.Never, response)))
        }
        const events = Stream.mapEffect(eventData(text), reader(event, response))
        // What has no event, and does not claim to be a stream, was not merely cut short.
        return type.startsWith("text/event-stream")
          ? events
          : Stream.orElseIfEmpty(events, () => Stream.fail(foreign()))
      })
  }
  return http
})
