import { describe, expect, it } from "@effect/vitest"
import { Config, ConfigProvider, Deferred, Effect, Fiber, Layer, Logger, Redacted, Stream, Tracer } from "effect"
import { AiError, LanguageModel } from "effect/ai"
import { FetchHttpClient } from "effect/http"
import { TestClock } from "effect/testing"
import type { ServerResponse } from "node:http"
import { inspect } from "node:util"
import { Failure } from "pleat"
import { Anthropic, OpenAi } from "pleat/providers"
import { ask, pages } from "./agent.ts"
import * as Claude from "./anthropic.ts"
import { sendEvents, sendJson, serve, sse } from "./loopback.ts"
import * as Gpt from "./openai.ts"

const claude = Claude.message([
  { type: "thinking", thinking: "想一想 🤔", signature: "sealed" },
  Claude.text("naïve 日本語 🎉\n\ndata: x"),
  { type: "tool_use", id: "call_1", name: "read", input: { page: 7 } }
])
const gpt = Gpt.reply([
  {
    type: "reasoning",
    id: "rs_1",
    encrypted_content: "sealed",
    summary: ["想一想", "🤔"].map((text) => ({ type: "summary_text", text }))
  },
  Gpt.said("naïve 日本語 🎉\n\ndata: x"),
  { type: "function_call", id: "fc_1", call_id: "call_1", name: "read", arguments: '{"page":7}' }
])

const vendors = [
  {
    name: "Anthropic",
    layer: Anthropic.layer,
    variable: "ANTHROPIC_API_KEY",
    header: "x-api-key",
    url: "https://api.anthropic.com/v1/messages",
    reply: claude,
    events: Claude.eventsOf(claude),
    errors: [[{ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }, "Transient"]]
  },
  {
    name: "OpenAi",
    layer: OpenAi.layer,
    variable: "OPENAI_API_KEY",
    header: "authorization",
    url: "https://api.openai.com/v1/responses",
    reply: gpt,
    events: Gpt.eventsOf(gpt),
    errors: [
      [{ type: "error", code: "rate_limit_exceeded", message: "Slow down" }, "Transient"],
      [{ type: "error", error: { type: "insufficient_quota", message: "No credit" } }, "Denied"],
      [{ type: "response.failed", response: { error: { code: "context_length_exceeded" } } }, "Overflow"]
    ]
  }
] as const

const KEY = "sk-test-0123456789"
const environment = (values: object) => ConfigProvider.layer(ConfigProvider.fromUnknown(values))
const failureOf = <A, E, R>(call: Effect.Effect<A, E, R>) =>
  Effect.map(Effect.flip(call), (error) => (AiError.isAiError(error) ? Failure.classify(error) : error))

/** A socket joins what was written apart, so exact splits are made in place of `fetch`. */
const answering = (...chunks: ReadonlyArray<Uint8Array>) =>
  Effect.provideService(FetchHttpClient.Fetch, async () => {
    const body = new ReadableStream({
      start: (controller) => (chunks.forEach((chunk) => controller.enqueue(chunk)), controller.close())
    })
    return new Response(body, { headers: { "content-type": "text/event-stream" } })
  })

describe.each(vendors)("$name", ({ errors, events, header, layer, reply, url, variable }) => {
  const at = (baseUrl: string, more = {}) => Effect.provide([layer({ model: "m", baseUrl, ...more }), pages()])
  const offline = at("http://127.0.0.1:1/v1")
  const bytes = Buffer.from(sse(events))

  it.effect("reads a stream as it reads the whole reply, however the bytes are split", () =>
    Effect.gen(function* () {
      const whole = yield* ask("Hi", false).pipe(answering(Buffer.from(JSON.stringify(reply))))
      expect(whole.said.content[0]?.content).toMatchObject([
        { type: "reasoning", text: expect.stringMatching(/^想一想\s+🤔$/u) },
        { type: "text", text: "naïve 日本語 🎉\n\ndata: x" },
        { type: "tool-call", id: "call_1", params: { page: 7 } }
      ])
      expect(JSON.stringify(whole.said)).toContain("sealed")
      const padded = Buffer.from(`retry: 5\n: hello\n\n${sse([{ type: "ping" }])}${bytes}`.replaceAll("\n", "\r\n"))
      for (const source of [bytes, padded]) {
        for (const size of [1, 2, 3, 7, 64, source.length]) {
          const count = Math.ceil(source.length / size)
          const chunks = Array.from({ length: count }, (_, n) => source.subarray(n * size, (n + 1) * size))
          expect((yield* ask("Hi", true).pipe(answering(...chunks))).said).toEqual(whole.said)
        }
      }
    }).pipe(offline)
  )

  it.effect("fails with a network error wherever a stream ends early", () =>
    Effect.gen(function* () {
      for (let end = bytes.length - 1; end >= 0; end -= 29) {
        const failure = yield* failureOf(ask("Hi", true).pipe(answering(bytes.subarray(0, end))))
        expect(failure).toMatchObject({ _tag: "Transient", kind: "network" })
      }
    }).pipe(offline)
  )

  it.effect.each([true, false])("fails with a network error when the socket breaks (streaming: %s)", (streaming) =>
    Effect.gen(function* () {
      const { baseUrl } = yield* serve((_, response) =>
        response.write(bytes.subarray(0, 900), () => response.destroy())
      )
      expect(yield* failureOf(ask("Hi", streaming).pipe(at(baseUrl)))).toMatchObject({ kind: "network" })
    })
  )

  it.effect.each([
    { streaming: true, sent: 0 },
    { streaming: true, sent: bytes.length - 20 },
    { streaming: false, sent: 0 }
  ])("times out and hangs up on a server that stalls (%o)", ({ sent, streaming }) =>
    Effect.gen(function* () {
      const [stalled, closed] = [yield* Deferred.make<void>(), yield* Deferred.make<void>()]
      const { baseUrl } = yield* serve((_, response) => {
        response.on("close", () => Deferred.doneUnsafe(closed, Effect.void))
        if (sent > 0) response.write(bytes.subarray(0, sent))
        Deferred.doneUnsafe(stalled, Effect.void)
      })
      const call = yield* Effect.forkChild(failureOf(ask("Hi", streaming).pipe(at(baseUrl, { timeout: "1 minute" }))))
      yield* Deferred.await(stalled)
      while (call.pollUnsafe() === undefined) yield* TestClock.adjust("1 second")
      expect(yield* Fiber.join(call)).toMatchObject({ _tag: "Transient", kind: "timeout" })
      yield* Deferred.await(closed)
    })
  )

  it.effect.each([true, false])("sends again when a kept connection turns out closed (streaming: %s)", (streaming) =>
    Effect.gen(function* () {
      const server = yield* serve((_, response) => {
        if (server.requests.length === 2) response.destroy()
        else if (streaming) sendEvents(response, events)
        else sendJson(response, reply)
      })
      const [first, second] = yield* Effect.replicateEffect(ask("Hi", streaming), 2).pipe(at(server.baseUrl))
      expect(second?.said).toEqual(first?.said)
      expect(server.requests).toHaveLength(3)
    })
  )

  it.effect("does not send again what the server may have worked on", () =>
    Effect.gen(function* () {
      const received = yield* Deferred.make<ServerResponse>()
      const server = yield* serve((_, response) => Deferred.doneUnsafe(received, Effect.succeed(response)))
      const call = yield* Effect.forkChild(failureOf(ask("Hi", false).pipe(at(server.baseUrl))))
      const response = yield* Deferred.await(received)
      yield* TestClock.adjust("2 seconds")
      response.destroy()
      expect(yield* Fiber.join(call)).toMatchObject({ kind: "network" })
      expect(server.requests).toHaveLength(1)
    })
  )

  it.effect("names the host and the cause when nothing listens there", () =>
    Effect.gen(function* () {
      const { baseUrl } = yield* Effect.scoped(serve(() => {}))
      const error = yield* Effect.flip(ask("Hi", false).pipe(at(baseUrl)))
      expect(error.message).toContain(`${new URL(baseUrl).host}, ECONNREFUSED`)
    })
  )

  it.effect("types an error inside a 200, and emits nothing for a block that was only announced", () =>
    Effect.gen(function* () {
      for (const [error, tag] of errors) {
        const inStream = yield* serve((_, response) => sendEvents(response, [...events.slice(0, 2), error]))
        const first = Stream.runHead(LanguageModel.streamText({ prompt: "Hi" }))
        expect(yield* failureOf(first.pipe(at(inStream.baseUrl)))).toMatchObject({ _tag: tag })
        const inBody = yield* serve((_, response) => sendJson(response, error))
        for (const streaming of [true, false]) {
          expect(yield* failureOf(ask("Hi", streaming).pipe(at(inBody.baseUrl)))).toMatchObject({ _tag: tag })
        }
      }
    })
  )

  it.effect("passes on a retry hint, and says so when the reply is in another format", () =>
    Effect.gen(function* () {
      const busy = yield* serve((_, response) => response.writeHead(429, { "retry-after": "7" }).end())
      expect(yield* failureOf(ask("Hi", true).pipe(at(busy.baseUrl)))).toMatchObject({ retryAfterMillis: 7000 })
      const page = yield* serve((_, response) => response.end("<html>"))
      const unstreamed = yield* serve((_, response) => sendJson(response, reply))
      for (const [{ baseUrl }, streaming] of [
        [page, false],
        [page, true],
        [unstreamed, true]
      ] as const) {
        const failure = yield* failureOf(ask("Hi", streaming).pipe(at(baseUrl)))
        expect(failure).toMatchObject({ _tag: "Unknown", detail: expect.stringContaining("check baseUrl") })
      }
    })
  )

  it.effect("keeps the key and the prompt out of errors, logs and spans, though the server echoes them", () =>
    Effect.gen(function* () {
      const seen: Array<unknown> = []
      const tracer = Tracer.make({
        span: (options) => {
          const span = new Tracer.NativeSpan(options)
          seen.push(span)
          return span
        }
      })
      const echo = yield* serve(({ body, headers }, response) =>
        sendJson(response, { error: { message: `Bad ${headers[header]} ${JSON.stringify(body)}` } }, 401)
      )
      const hangUp = yield* serve((_, response) => response.destroy())
      for (const { baseUrl } of [echo, hangUp]) {
        for (const apiKey of [Redacted.make(KEY), Redacted.make(`${KEY}\n${KEY}`), KEY]) {
          const call = ask("my private words", false).pipe(at(baseUrl, { apiKey }), Effect.withTracer(tracer))
          seen.push(yield* Effect.flip(call).pipe(Effect.provide(Logger.layer([Logger.make((log) => seen.push(log))]))))
        }
      }
      expect(echo.requests.map(({ headers }) => headers[header])).toEqual([expect.stringContaining(KEY)])
      const shown = inspect(seen, { depth: 20, showHidden: true, customInspect: false, maxStringLength: null })
      expect(shown).toContain("gen_ai.request.model")
      expect(shown).not.toMatch(/sk-test|private words/)
    })
  )

  it.effect("sends the environment's key to the vendor alone, and follows no redirect", () =>
    Effect.gen(function* () {
      const sent: Array<[string, string | null]> = []
      yield* ask("Hi", false).pipe(
        Effect.provide([layer({ model: "m" }), pages()]),
        Effect.provideService(FetchHttpClient.Fetch, async (to, init) => {
          sent.push([String(to), new Headers(init?.headers).get(header)])
          return Response.json(reply)
        })
      )
      expect(sent).toEqual([[url, expect.stringMatching(`${KEY}$`)]])

      const other = yield* serve((_, response) => sendJson(response, reply))
      yield* ask("Hi", false).pipe(at(other.baseUrl))
      expect(other.requests[0]?.headers[header]).toBeUndefined()

      const moved = yield* serve((_, response) => response.writeHead(307, { location: other.baseUrl }).end())
      yield* Effect.flip(ask("Hi", false).pipe(at(moved.baseUrl, { apiKey: Config.Redacted(variable) })))
      expect(moved.requests[0]?.headers[header]).toContain(KEY)
      expect(other.requests).toHaveLength(1)
    }).pipe(Effect.provide(environment({ [variable]: `${KEY}\n` })))
  )

  it.effect.each([
    [{}, variable],
    [{ baseUrl: "localhost:8080" }, "baseUrl"],
    [{ baseUrl: new URL("http://127.0.0.1:1/v1") }, "baseUrl"],
    [{ apiKey: Redacted.make(undefined) }, "apiKey holds no text"],
    [{ apiKey: Redacted.make(KEY), model: "" }, "model"],
    [{ apiKey: Redacted.make(KEY), maxOutputTokens: 0.5 }, "maxOutputTokens"],
    [{ apiKey: Redacted.make(KEY), contextWindow: 8000, maxOutputTokens: 8000 }, "maxOutputTokens"],
    [{ apiKey: Redacted.make(KEY), timeout: "soon" }, "timeout"],
    [{ apiKey: Redacted.make(KEY), body: { tools: [] } }, '"tools" out of body'],
    [{ apiKey: Redacted.make(KEY), headers: { "a b": "c" } }, "headers"],
    [{ apiKey: Redacted.make(KEY), maxTokens: 5 }, "maxTokens"],
    [{ apiKey: Redacted.make(KEY), reasoningEffort: "some" }, "reasoningEffort"]
  ] as const)("fails to build with %o, naming %s", ([options, name]) =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(Layer.build(layer({ model: "m", ...(options as object) })))
      expect(error.message).toContain(name)
    }).pipe(Effect.provide(environment({})))
  )
})
