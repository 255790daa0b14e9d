/** The `HttpClient` under a Chat Completions client: it amends each request, and brings out failures hidden in a 200. */
import { CallSettings } from "@pleat/core/CallSettings"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as HttpClient from "effect/http/HttpClient"
import * as HttpClientError from "effect/http/HttpClientError"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as HttpClientResponse from "effect/http/HttpClientResponse"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import { foreign } from "./http.ts"

/** The fields of a request that are read here. The rest pass through. */
export interface ChatBody {
  readonly [field: string]: unknown
  readonly model: string
  readonly messages: ReadonlyArray<{ readonly role: string }>
  readonly tools?:
    | ReadonlyArray<{ readonly function?: { readonly description?: string | null | undefined } }>
    | undefined
  readonly plugins?: ReadonlyArray<{ readonly id: string; readonly enabled?: boolean }>
  readonly max_tokens?: number | undefined
  readonly max_completion_tokens?: number | undefined
}

const decoder = new TextDecoder()

/** Effect's clients take such a body for a malformed reply, and drop what it says. */
const surfaceError = Effect.fnUntraced(function* (response: HttpClientResponse.HttpClientResponse) {
  if (response.status !== 200 || !response.headers["content-type"]?.includes("application/json")) return response
  const body = Option.getOrUndefined(yield* Effect.option(response.json))
  if (!Predicate.hasProperty(body, "error") || !body.error) return response
  const code = Predicate.hasProperty(body.error, "code") ? String(body.error.code) : ""
  const status = /^[45]\d\d$/.test(code) ? Number(code) : 502
  return HttpClientResponse.fromWeb(response.request, Response.json(body, { status, headers: response.headers }))
})

const broken = (request: HttpClientRequest.HttpClientRequest, description: string) =>
  new HttpClientError.HttpClientError({ reason: new HttpClientError.TransportError({ request, description }) })

/** The classifier reads these words as a timeout. */
const SILENCE = "The request timed out"

/**
 * The clients stop reading at `[DONE]`, so one that reaches the end of the body has been cut short. Left alone, it
 * would pass half a reply, or half a summary, for a whole one.
 */
const watched = (response: HttpClientResponse.HttpClientResponse, duration: Duration.Duration): typeof response => {
  // A page, or a reply that is not streamed, would be the same on every attempt. The clients pass an `AiError` on.
  if (/^(?:text\/html|application\/json)/.test(response.headers["content-type"] ?? "")) {
    return Object.create(response, { stream: { value: Stream.fail(foreign("apiUrl")) } })
  }
  const stream = response.stream.pipe(
    Stream.timeoutOrElse({ duration, orElse: () => Stream.fail(broken(response.request, SILENCE)) }),
    Stream.concat(Stream.fail(broken(response.request, "The stream ended early")))
  )
  return Object.create(response, { stream: { value: stream } })
}

interface Options {
  readonly amend: (body: ChatBody, settings: CallSettings) => ChatBody
  readonly onReply: Effect.Effect<void>
  readonly timeout: Duration.Duration
}

export const chatTransport = (
  client: HttpClient.HttpClient,
  { amend, onReply, timeout }: Options
): HttpClient.HttpClient =>
  HttpClient.transform(
    client,
    Effect.fnUntraced(function* (unchanged, request) {
      if (!request.url.endsWith("/chat/completions") || request.body._tag !== "Uint8Array") return yield* unchanged
      const body = amend(JSON.parse(decoder.decode(request.body.body)), yield* CallSettings)
      const response = yield* client.postprocess(Effect.succeed(HttpClientRequest.bodyJsonUnsafe(request, body))).pipe(
        Effect.tap(({ status }) => (status < 500 ? onReply : Effect.void)),
        Effect.flatMap(surfaceError),
        Effect.timeoutOrElse({ duration: timeout, orElse: () => Effect.fail(broken(request, SILENCE)) })
      )
      // Given a mere response, OpenRouter's client drops the status of any error that is not in its own shape.
      const ok = yield* HttpClientResponse.filterStatusOk(response)
      return body.stream ? watched(ok, timeout) : ok
    })
  )
