import { OpenAiClient, OpenAiLanguageModel } from "@effect/ai-openai-compat"
import { beforeAll, describe, expect, it } from "@effect/vitest"
import { Effect, Layer, Schema, Stream } from "effect"
import { Chat, LanguageModel, type Prompt, type Response, Tool, Toolkit } from "effect/ai"
import { FetchHttpClient } from "effect/http"
import { Compaction, CompactionEvent, Failure, Middleware, ModelProfile, Pipeline, Session } from "pleat"
import { Anthropic, ChatServer, OpenAi } from "pleat/providers"
import { EventRecorder } from "pleat/testing"
import { type LlamaServer, startLlamaServer } from "../../../live/llamaServer.ts"

const WINDOW = 4096

let server: LlamaServer
beforeAll(async () => {
  server = await startLlamaServer({ contextWindow: WINDOW })
  return server.stop
})

type Route = (claimedWindow?: number) => Layer.Layer<LanguageModel.LanguageModel, unknown>

const own = (contextWindow = WINDOW) => ({
  model: "tiny",
  baseUrl: `${server.url}/v1`,
  contextWindow,
  maxOutputTokens: 512
})

const routes: ReadonlyArray<readonly [string, Route]> = [
  [
    "/v1/chat/completions",
    (contextWindow) => {
      const client = { apiUrl: `${server.url}/v1` }
      return OpenAiLanguageModel.model("tiny").pipe(
        Layer.provide(OpenAiClient.layer(client)),
        ChatServer.llamaCpp(client),
        Layer.provide(FetchHttpClient.layer),
        Layer.merge(ModelProfile.override(contextWindow ? { contextWindow } : {}))
      )
    }
  ],
  ["/v1/responses", (contextWindow) => OpenAi.layer(own(contextWindow))],
  ["/v1/messages", (contextWindow) => Anthropic.layer(own(contextWindow))]
]

/** With its reply, about 300 of this model's tokens. */
const message = (turn: number) => `Note ${turn}: ${`the crate in bay ${turn} holds spare bolts. `.repeat(6)}`

/** It differs from the first word on, so that no test reads what another left in the server's cache. */
const opening = (): Prompt.RawInput => [
  { role: "system", content: `${crypto.randomUUID()} is your name. Keep the stock list.` },
  { role: "user", content: "How many crates are there?" },
  { role: "assistant", content: [{ type: "tool-call", id: "call_1", name: "count", params: { item: "crate" } }] },
  { role: "tool", content: [{ type: "tool-result", id: "call_1", name: "count", result: "70", isFailure: false }] },
  { role: "assistant", content: "Seventy." }
]

const converse = Effect.fnUntraced(function* (model: ReturnType<Route>, streaming: boolean, windows: number) {
  const recorder = EventRecorder.make()
  const summaries: Array<Response.Usage["inputTokens"]> = []
  const refusals: Array<Failure.Failure> = []
  // Last in the list, so that it sees what the server answered before compaction does.
  const watcher = Middleware.make({
    name: "watcher",
    afterModel: ({ usage }, { purpose }) =>
      Effect.sync(() => void (purpose === "summary" && summaries.push(usage!.inputTokens))),
    onError: (error) => Effect.sync(() => (refusals.push(Failure.classify(error)), "pass"))
  })
  return yield* Effect.gen(function* () {
    const chat = yield* Chat.fromPrompt(opening())
    for (let turn = 0; turn < (windows * WINDOW) / 300; turn++) {
      const prompt = message(turn)
      const reply = streaming
        ? yield* Stream.mkString(
            Stream.map(chat.streamText({ prompt }), (p) => (p.type === "text-delta" ? p.delta : ""))
          )
        : (yield* chat.generateText({ prompt })).text
      expect(reply).toMatch(/^[a-z]+$/)
    }
    const compactions = yield* recorder.of(CompactionEvent.Compacted)
    const learned = yield* recorder.of(CompactionEvent.WindowLearned)
    const failed = yield* recorder.of(CompactionEvent.CompactionFailed)
    return { compactions, learned, failed, summaries, refusals }
  }).pipe(
    Session.withId("live"),
    Effect.provide(Layer.provide(Pipeline.layer([Compaction.middleware(), recorder, watcher]), model))
  )
})

describe.each(routes)("llama-server on %s", (_, route) => {
  it.live("accepts a tool that has no description", () =>
    Effect.gen(function* () {
      const toolkit = Toolkit.make(Tool.make("count", { parameters: Schema.Struct({ item: Schema.String }) }))
      const { text } = yield* LanguageModel.generateText({ prompt: "Hi", toolkit, disableToolCallResolution: true })
      expect(text).toMatch(/^[a-z]+$/)
    }).pipe(Effect.provide(route()))
  )

  it.live("takes the 500 for an image that the model cannot see as invalid, and not as worth a retry", () =>
    Effect.gen(function* () {
      const image = { type: "file", mediaType: "image/png", data: Uint8Array.of(1) } as const
      const error = yield* Effect.flip(LanguageModel.generateText({ prompt: [{ role: "user", content: [image] }] }))
      expect(Failure.classify(error)).toMatchObject({ _tag: "Invalid", detail: expect.stringContaining("no images") })
    }).pipe(Effect.provide(route()))
  )

  describe.each([false, true])("streaming: %s", (streaming) => {
    it.live("holds five windows of conversation with no refusal, and summarises from the cache", () =>
      Effect.gen(function* () {
        const { compactions, failed, summaries, refusals } = yield* converse(route(), streaming, 5)
        expect(refusals).toEqual([])
        expect(failed).toEqual([])
        expect(compactions.length).toBeGreaterThanOrEqual(5)
        expect(summaries.length).toBeGreaterThanOrEqual(compactions.length)
        // The first few may not fit as forks, while Pleat is learning how many tokens this model spends.
        const fromCache = summaries.filter(({ cacheRead, total }) => cacheRead! > total! * 0.7)
        expect(fromCache.length).toBeGreaterThan(summaries.length / 2)
      })
    )

    it.live("learns the real window from one overflow error when it was set too high", () =>
      Effect.gen(function* () {
        const { compactions, learned, refusals } = yield* converse(route(32_000), streaming, 3)
        expect(refusals).toMatchObject([{ _tag: "Overflow", limit: WINDOW }])
        expect(learned).toMatchObject([{ from: "overflow", limit: WINDOW }])
        expect(compactions[0]).toMatchObject({ trigger: "overflow" })
        expect(compactions.length).toBeGreaterThanOrEqual(3)
      })
    )
  })
})
