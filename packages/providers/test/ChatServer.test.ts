import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Redacted, Schedule, Schema, Stream } from "effect"
import { LanguageModel } from "effect/ai"
import { FetchHttpClient } from "effect/http"
import { TestClock } from "effect/testing"
import { CallSettings, Failure, ModelProfile, Pipeline, Retry } from "pleat"
import { ChatServer } from "pleat/providers"
import { refusals } from "../../core/test/refusals.ts"
import { compat, converse, routed } from "./chat/models.ts"
import { chatServer } from "./chat/server.ts"
import { serve } from "./vendors/loopback.ts"

const profile = Effect.flatMap(Effect.context<never>(), ModelProfile.fromContext)
const window = Effect.map(profile, ({ contextWindow }) => contextWindow)
const ask = LanguageModel.generateText({ prompt: "Task" })
const askStreaming = Stream.runCollect(LanguageModel.streamText({ prompt: "Task" }))
const props = (n_ctx: number) => ({ default_generation_settings: { n_ctx } })

const clients = [
  ["ai-openai-compat", (apiUrl: string) => compat(ChatServer.hosted, "any", { apiUrl })],
  ["ai-openrouter", (apiUrl: string) => routed("any/model", { apiUrl })]
] as const

describe("the window", () => {
  it.effect("is asked of llama.cpp with the key, once a minute", () =>
    Effect.gen(function* () {
      let size = 4096
      const { apiUrl, others } = yield* chatServer({ routes: { "/props": () => props(size) } })
      yield* Effect.gen(function* () {
        expect(yield* profile).toMatchObject({ provider: "llama.cpp", contextWindow: 4096, refusesOverflow: true })
        size = 8192
        yield* ask
        expect(yield* window).toBe(4096)
        expect(others).toEqual([{ path: "/props", authorization: "Bearer key" }])
        yield* TestClock.adjust("1 minute")
        expect(yield* window).toBe(8192)
      }).pipe(Effect.provide(compat(ChatServer.llamaCpp, "any", { apiUrl, apiKey: Redacted.make("key") })))
    })
  )

  it.effect("is the served model's own on vLLM, and not the catalogue's", () =>
    Effect.gen(function* () {
      const data = [
        { id: "adapter", max_model_len: null },
        { id: "deepseek-v4-pro", max_model_len: 32_768 }
      ]
      const { apiUrl } = yield* chatServer({ routes: { "/v1/models": () => ({ data }) } })
      const facts = yield* Effect.provide(profile, compat(ChatServer.vllm, "deepseek-v4-pro", { apiUrl }))
      expect(facts.contextWindow).toBe(32_768)
      expect(facts.prices).toBeUndefined()
    })
  )

  it.effect("is known before the first call to Ollama, by loading the model", () =>
    Effect.gen(function* () {
      const models = [{ name: "other:latest", context_length: 512 }]
      const load = (body: string) => models.push({ name: `${JSON.parse(body).model}:latest`, context_length: 4096 })
      const { apiUrl } = yield* chatServer({ routes: { "/api/ps": () => ({ models }), "/api/generate": load } })
      expect(yield* Effect.provide(window, compat(ChatServer.ollama, "qwen3", { apiUrl }))).toBe(4096)
      expect(yield* Effect.provide(window, compat(ChatServer.ollama, "qwen3:latest", { apiUrl }))).toBe(4096)
      expect(models).toHaveLength(2)
    })
  )

  it.effect("is OpenRouter's, or else the catalogue's", () =>
    Effect.gen(function* () {
      const routes = { "/v1/model/acme/small%3Afree": () => ({ data: { context_length: 8192 } }) }
      const { apiUrl } = yield* chatServer({ routes })
      expect(yield* Effect.provide(window, routed("acme/small:free", { apiUrl }))).toBe(8192)
      expect(yield* Effect.provide(window, routed("openai/gpt-4o", { apiUrl }))).toBe(128_000)
    })
  )

  it.effect("is asked again after the first reply of a server that had not told", () =>
    Effect.gen(function* () {
      const answers = [{}, props(4096)]
      const server = yield* chatServer({ routes: { "/props": () => answers.shift() } })
      const windows = Effect.all([window, ask, window])
      const [before, , after] = yield* Effect.provide(windows, compat(ChatServer.llamaCpp, "any", server))
      expect([before, after]).toEqual([undefined, 4096])
    })
  )

  it.effect("is not asked for on every call of a server that never tells", () =>
    Effect.gen(function* () {
      const server = yield* chatServer()
      const model = Layer.provide(Pipeline.layer([]), compat(ChatServer.vllm, "any", server))
      yield* Effect.provide(Effect.replicateEffect(ask, 6), model)
      expect(server.others).toHaveLength(2)
    })
  )

  it.effect("stays unknown while the server is down, and only the call fails", () =>
    Effect.gen(function* () {
      const closed = yield* Effect.scoped(chatServer())
      const attempt = Effect.all([window, Effect.flip(ask)])
      const [size, error] = yield* Effect.provide(attempt, compat(ChatServer.ollama, "qwen3", closed))
      expect(size).toBeUndefined()
      expect(Failure.classify(error)).toMatchObject({ _tag: "Transient", kind: "network" })
    })
  )
})

describe("a request", () => {
  const asSummary = Effect.provideService(CallSettings.CallSettings, {
    purpose: "summary",
    maxOutputTokens: 300,
    reasoningEffort: "low"
  })

  it.effect("carries the output limit of a turn or of a summary, and the turn's is kept free", () =>
    Effect.gen(function* () {
      const { apiUrl, requests } = yield* chatServer()
      const limited = compat(ChatServer.hosted, "any", { apiUrl, maxOutputTokens: 900 })
      const [facts] = yield* Effect.provide(Effect.all([profile, ask, asSummary(ask)]), limited)
      expect(facts.outputLimit).toBe(900)
      expect(requests.map((body) => body.max_tokens)).toEqual([900, 300])
    })
  )

  it.effect("keeps the client's own output limit, in the field that it chose", () =>
    Effect.gen(function* () {
      const { apiUrl, requests } = yield* chatServer()
      const model = compat(ChatServer.hosted, "any", { apiUrl }, { max_completion_tokens: 700 })
      const [, , facts] = yield* Effect.provide(Effect.all([ask, asSummary(ask), profile]), model)
      expect(facts.outputLimit).toBe(700)
      expect(requests.map((body) => [body.max_completion_tokens, body.max_tokens])).toEqual([
        [700, undefined],
        [300, undefined]
      ])
    })
  )

  it.effect("tells OpenRouter to cut nothing, and to cache for Claude, unless the user said otherwise", () =>
    Effect.gen(function* () {
      const server = yield* chatServer()
      const own = { plugins: [{ id: "context-compression" }], cache_control: { type: "ephemeral", ttl: "1h" } }
      yield* Effect.provide(asSummary(ask), routed("anthropic/claude-opus-5.6", server, { plugins: [{ id: "web" }] }))
      yield* Effect.provide(ask, routed("anthropic/claude-opus-5.6", server, own))
      yield* Effect.provide(ask, routed("openai/gpt-5", server))
      expect(server.requests[0]).toMatchObject({
        plugins: [{ id: "web" }, { id: "context-compression", enabled: false }],
        cache_control: { type: "ephemeral" },
        reasoning: { effort: "low" }
      })
      expect(server.requests[1]).toMatchObject(own)
      expect(server.requests[2]).not.toHaveProperty("cache_control")
    })
  )

  it.effect("gives DeepSeek its reasoning back, and an empty one where another model spoke", () =>
    Effect.gen(function* () {
      const server = yield* chatServer({ decorate: (reply) => ({ ...reply, reasoning_content: "Hm." }) })
      const earlier = [
        { role: "user", content: "Task" },
        { role: "assistant", content: "Done." }
      ] as const
      yield* Effect.provide(converse(1, true, earlier), compat(ChatServer.deepSeek, "deepseek-v4-pro", server))
      const replies = server.requests[1]!.messages.filter(({ role }) => role === "assistant")
      expect(replies.map((message) => message.reasoning_content)).toEqual(["", "Hm."])
    })
  )
})

it.effect.each([{ maxOutputTokens: 0 }, { timeout: -1 }])("fails to build with %o, naming the option", (options) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(Layer.build(compat(ChatServer.hosted, "any", { apiUrl: "", ...options })))
    expect(error.message).toContain(Object.keys(options)[0])
  })
)

describe.each(clients)("through %s", (_, modelAt) => {
  it.effect("cached tokens are counted once, inside the prompt's total", () =>
    Effect.gen(function* () {
      const { apiUrl } = yield* chatServer()
      const [whole, parts] = yield* Effect.provide(Effect.all([ask, askStreaming]), modelAt(apiUrl))
      for (const { usage } of [whole, parts.find((part) => part.type === "finish")!]) {
        expect(usage.inputTokens).toMatchObject({ total: 9, cacheRead: 4, uncached: 5 })
      }
    })
  )

  it.effect("every refusal means what it means to Pleat's own layers", () =>
    Effect.gen(function* () {
      const cases = refusals.flatMap(({ status, ...rest }) => (status === undefined ? [] : [{ status, ...rest }]))
      const { apiUrl } = yield* chatServer({ refuse: (_, index) => cases[index] })
      const errors = yield* Effect.provide(Effect.replicateEffect(Effect.flip(ask), cases.length), modelAt(apiUrl))
      const found = errors.map((error) => Schema.encodeSync(Failure.Failure)(Failure.classify(error)))
      cases.forEach(({ name, failure }, i) => expect.soft({ ...found[i], detail: undefined }, name).toEqual(failure))
    })
  )

  it.effect("a stream that ends anywhere before its last line is a network failure", () =>
    Effect.gen(function* () {
      let share = 0
      const { apiUrl } = yield* chatServer({ deliver: (bytes, to) => to.end(bytes.subarray(0, bytes.length * share)) })
      yield* Effect.gen(function* () {
        for (share of [0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99]) {
          expect(Failure.classify(yield* Effect.flip(askStreaming))).toMatchObject({ kind: "network" })
        }
      }).pipe(Effect.provide(modelAt(apiUrl)))
    })
  )

  it.effect("a connection that breaks inside a reply is a network failure", () =>
    Effect.gen(function* () {
      const { apiUrl } = yield* chatServer({
        deliver: (bytes, to) => to.write(bytes.subarray(0, 9), () => to.destroy())
      })
      const errors = yield* Effect.provide(Effect.all([Effect.flip(ask), Effect.flip(askStreaming)]), modelAt(apiUrl))
      expect(errors.map(Failure.classify)).toMatchObject([{ kind: "network" }, { kind: "network" }])
    })
  )

  it.effect("a stream that arrives a byte at a time gives the same text", () =>
    Effect.gen(function* () {
      const content = "naïve 日本語 🎉"
      const { apiUrl } = yield* chatServer({ decorate: (reply) => ({ ...reply, content }) })
      const byBytes: typeof fetch = async (...request) => {
        const bytes = await (await fetch(...request)).bytes()
        return new Response(Stream.toReadableStream(Stream.fromArray([...bytes].map((byte) => Uint8Array.of(byte)))))
      }
      const parts = yield* askStreaming.pipe(
        Effect.provide(modelAt(apiUrl)),
        Effect.provideService(FetchHttpClient.Fetch, byBytes)
      )
      expect(parts.map((part) => (part.type === "text-delta" ? part.delta : "")).join("")).toBe(content)
    })
  )

  it.effect.each([
    { streaming: true, sent: 0 },
    { streaming: true, sent: 200 },
    { streaming: false, sent: 9 }
  ])("a server that stalls is a timeout (%o)", ({ sent, streaming }) =>
    Effect.gen(function* () {
      const stalled = Promise.withResolvers<void>()
      const { apiUrl } = yield* chatServer({
        deliver: (bytes, to) => {
          const { url } = to.req
          if (!url?.endsWith("/chat/completions")) return to.end(bytes)
          if (sent > 0) to.write(bytes.subarray(0, sent))
          stalled.resolve()
        }
      })
      const call = yield* Effect.forkChild(
        Effect.provide(Effect.flip(streaming ? Effect.asVoid(askStreaming) : ask), modelAt(apiUrl))
      )
      yield* Effect.promise(() => stalled.promise)
      while (call.pollUnsafe() === undefined) yield* TestClock.adjust("10 seconds")
      expect(Failure.classify(yield* Fiber.join(call))).toMatchObject({ _tag: "Transient", kind: "timeout" })
    })
  )

  it.effect("a request is sent again when a kept connection turns out closed", () =>
    Effect.gen(function* () {
      const server = yield* chatServer({
        deliver: (bytes, to) => (server.requests.length === 2 ? to.destroy() : to.end(bytes))
      })
      yield* Effect.provide(Effect.all([askStreaming, ask]), modelAt(server.apiUrl))
      expect(server.requests).toHaveLength(3)
    })
  )

  it.effect.each([false, true])("an error inside a 200 is retried (streaming: %s)", (streaming) =>
    Effect.gen(function* () {
      const busy = { status: 200, body: { error: { code: 429, message: "Busy." } } }
      const { apiUrl, requests } = yield* chatServer({ refuse: (_, index) => (index === 0 ? busy : undefined) })
      const pipeline = Pipeline.layer([Retry.middleware({ schedule: Schedule.recurs(1) })])
      yield* Effect.provide(converse(1, streaming), Layer.provide(pipeline, modelAt(apiUrl)))
      expect(requests.map(({ messages }) => messages.at(-1)!.role)).toEqual(["user", "user", "tool"])
    })
  )
})

it.effect.each([
  ["apiKey", Redacted.make(undefined)],
  ["apiUrl", new URL("http://127.0.0.1:1/v1")]
] as const)("fails to build with an %s that is no text", ([name, value]) =>
  Effect.gen(function* () {
    const model = compat(ChatServer.vllm, "m", { apiUrl: "http://127.0.0.1:1/v1", [name]: value })
    expect((yield* Effect.flip(Layer.build(model))).message).toContain(name)
  })
)

it.effect.each(["text/html", "application/json"])("does not take %s for a stream that was cut short", (type) =>
  Effect.gen(function* () {
    const { baseUrl } = yield* serve((_, response) => response.writeHead(200, { "content-type": type }).end("{}"))
    const call = Stream.runDrain(LanguageModel.streamText({ prompt: "Hi" }))
    const error = yield* Effect.flip(Effect.provide(call, compat(ChatServer.hosted, "m", { apiUrl: baseUrl })))
    expect(error.message).toContain("check apiUrl")
  })
)
