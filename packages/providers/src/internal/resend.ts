/**
 * A server may close a kept-alive connection just as the next request is written to it. llama-server closes one after
 * every stream.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as HttpClient from "effect/http/HttpClient"

/** A closed connection fails within a round trip. After longer, the model may have been paid for. */
const AT_ONCE_MILLIS = 1_000
/** A turn and a background summary can each have left one in the pool. */
const RESENDS = 2

/** Sends a request again when its connection failed at once, with no byte of a reply. */
export const withResend = (client: HttpClient.HttpClient): HttpClient.HttpClient =>
  HttpClient.transformResponse(client, (send) =>
    Effect.flatMap(Clock.currentTimeMillis, (start) =>
      Effect.retry(send, {
        times: RESENDS,
        while: ({ reason }) =>
          Effect.map(Clock.currentTimeMillis, (now) => reason._tag === "TransportError" && now - start < AT_ONCE_MILLIS)
      })
    )
  )
