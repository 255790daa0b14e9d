/** A real AI SDK provider against a real server. The model's text is noise; its counts, cache and refusals are real. */
import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import { APICallError, generateText, type ModelMessage, wrapLanguageModel } from "ai"
import { Effect, Layer, Stream } from "effect"
import { Chat, LanguageModel } from "effect/ai"
import { Compaction, Failure, type Middleware, Pipeline, Session } from "pleat"
import { AiSdkLanguageModel } from "pleat/ai-sdk"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { type LlamaServer, startLlamaServer } from "../../../live/llamaServer.ts"
import { compactions, methods, pleat, session } from "../test/agent.ts"
import { prose } from "../test/strictModel.ts"

const contextWindow = 4096
let server: LlamaServer
beforeAll(async () => void (server = await startLlamaServer({ contextWindow })))
afterAll(() => server.stop())

const connect = () => {
  const statuses: Array<number> = []
  const provider = createOpenAICompatible({
    name: "llama",
    baseURL: `${server.url}/v1`,
    includeUsage: true,
    // The server hangs up after a stream, although it promises keep-alive.
    headers: { connection: "close" },
    fetch: (...request) => fetch(...request).then((response) => (statuses.push(response.status), response))
  })
  return { model: provider("tiny"), refusals: () => statuses.filter((status) => status !== 200) }
}

describe.each(Object.entries(methods))("%s", (_, run) => {
  const talk = async (known: { contextWindow?: number }) => {
    const { model, refusals } = connect()
    const events: Array<Middleware.Event> = []
    const middleware = pleat({ ...known, onEvent: (event) => events.push(event) })
    const messages: Array<ModelMessage> = []
    for (let turn = 0; turn < 40; turn++) {
      messages.push({ role: "user", content: prose(turn, 50) })
      const call = { messages, maxOutputTokens: 64, maxRetries: 0, ...session("s") }
      messages.push(...(await run({ ...call, model: wrapLanguageModel({ model, middleware }) })).responseMessages)
    }
    await middleware.settled()
    return { refusals: refusals(), compacted: compactions(events) }
  }

  it("talks far past the window, and is never refused", async () => {
    const { refusals, compacted } = await talk({ contextWindow })
    expect(refusals).toEqual([])
    expect(compacted.filter(({ mode }) => mode === "summary").length).toBeGreaterThan(1)
    expect(compacted.some(({ usage }) => usage.cacheReadTokens > usage.inputTokens / 2)).toBe(true)
  })

  it("learns the window from one refusal", async () => {
    const { refusals, compacted } = await talk({})
    expect(refusals).toEqual([400])
    expect(compacted[0]?.trigger).toBe("overflow")
  })
})

it("hands the provider's refusal to the caller when compaction is off", async () => {
  const model = wrapLanguageModel({ model: connect().model, middleware: pleat({ enabled: false }) })
  await expect(generateText({ model, prompt: prose(1, 2000) })).rejects.toSatisfy(APICallError.isInstance)
})

describe("as a LanguageModel", () => {
  it("streams a chat far past the window", async () => {
    const { model, refusals } = connect()
    const Model = Pipeline.layer([Compaction.middleware()]).pipe(
      Layer.provide(AiSdkLanguageModel.layer(model, { maxOutputTokens: 64, profile: { contextWindow } }))
    )
    const talk = Effect.gen(function* () {
      const chat = yield* Chat.empty
      for (let turn = 0; turn < 40; turn++) yield* Stream.runDrain(chat.streamText({ prompt: prose(turn, 50) }))
      return yield* chat.generateText({ prompt: "Thanks." })
    })
    const { usage } = await Effect.runPromise(talk.pipe(Session.withId("s"), Effect.provide(Model)))
    expect(usage.inputTokens.total).toBeLessThan(contextWindow)
    expect(refusals()).toEqual([])
  })

  it("types the server's overflow, with its limit", async () => {
    const call = Effect.flip(LanguageModel.generateText({ prompt: prose(1, 2000) }))
    const error = await Effect.runPromise(Effect.provide(call, AiSdkLanguageModel.layer(connect().model)))
    expect(Failure.classify(error)).toMatchObject({ _tag: "Overflow", limit: contextWindow })
  })
})
