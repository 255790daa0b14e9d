import { APICallError } from "@ai-sdk/provider"
import { describe, expect, it } from "@effect/vitest"
import { MockLanguageModelV3, MockLanguageModelV4 } from "ai/test"
import { Effect, Fiber, Ref, Schema, Stream, Struct } from "effect"
import { Chat, LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { CallSettings, Failure, ModelProfile, Opaque } from "pleat"
import { AiSdkLanguageModel } from "pleat/ai-sdk"
import { hanging, refusal, streamOf, strictModel, text, toolCall, usage } from "./strictModel.ts"

const Weather = Tool.make("weather", {
  description: "Gives the weather",
  parameters: Schema.Struct({ city: Schema.String }),
  success: Schema.Struct({ degrees: Schema.Finite }),
  failureMode: "return"
})
const Tools = Toolkit.make(Weather, Tool.make("time", { success: Schema.String }))
const toolkit = Effect.provide(
  Tools,
  Tools.toLayer({ weather: () => Effect.succeed({ degrees: 21 }), time: () => Effect.succeed("noon") })
)

const stop = { unified: "stop", raw: "STOP" } as const

describe.each(["generateText", "streamText"] as const)("%s", (method) => {
  const say = (chat: Chat.Chat, prompt: Prompt.RawInput) =>
    method === "generateText"
      ? Effect.asVoid(chat.generateText({ prompt, toolkit }))
      : Stream.runDrain(chat.streamText({ prompt, toolkit }))

  it.effect("replays signatures, custom parts and reasoning files on the parts that they came on", () => {
    const signed = (thoughtSignature: string) => ({ google: { thoughtSignature } })
    const image = { mediaType: "image/png", data: { type: "data", data: "AQID" } } as const
    const model = strictModel({
      reply: (turn) =>
        turn > 0
          ? [text("Warm.")]
          : [
              {
                type: "reasoning",
                text: "Look it up.",
                providerMetadata: { google: { ...signed("r").google, no: undefined } }
              },
              { type: "reasoning-file", ...image },
              { type: "custom", kind: "google.marker", providerMetadata: signed("c") },
              { ...toolCall("1", "weather", { city: "Oslo" }), providerMetadata: signed("t") }
            ]
    })
    return Effect.gen(function* () {
      const first = yield* Chat.empty
      yield* say(first, "Weather in Oslo?")
      yield* say(yield* Chat.fromJson(yield* first.exportJson), [])
      expect(model.turns[1]?.prompt).toStrictEqual([
        { role: "user", content: [{ type: "text", text: "Weather in Oslo?" }] },
        {
          role: "assistant",
          content: [
            { type: "reasoning", text: "Look it up.", providerOptions: signed("r") },
            { type: "reasoning-file", ...image },
            { type: "custom", kind: "google.marker", providerOptions: signed("c") },
            {
              type: "tool-call",
              toolCallId: "1",
              toolName: "weather",
              input: { city: "Oslo" },
              providerOptions: signed("t")
            }
          ]
        },
        {
          role: "tool",
          content: [
            {
              type: "tool-result",
              toolCallId: "1",
              toolName: "weather",
              output: { type: "json", value: { degrees: 21 } }
            }
          ]
        }
      ])
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
  })

  it.effect("replays a call that the provider ran with a tool that the toolkit lacks", () => {
    const ran = { toolCallId: "1", toolName: "mcp.search" }
    const model = strictModel({
      reply: () => [
        { type: "tool-call", ...ran, input: '{"q":"x"}', providerExecuted: true },
        { type: "tool-result", ...ran, result: "searching", preliminary: true },
        { type: "tool-result", ...ran, result: ["found"] }
      ]
    })
    return Effect.gen(function* () {
      const chat = yield* Chat.empty
      yield* say(chat, "Search")
      yield* say(chat, "Again")
      expect(model.turns[1]?.prompt[1]?.content).toStrictEqual([
        { type: "tool-call", ...ran, input: { q: "x" }, providerExecuted: true },
        { type: "tool-result", ...ran, output: { type: "json", value: ["found"] } }
      ])
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
  })

  it.effect("runs a call with no arguments, and returns broken arguments to the model as a failure", () => {
    const calls = [
      { ...toolCall("1", "time"), input: "" },
      { ...toolCall("2", "weather"), input: '{"city":' }
    ]
    const model = strictModel({ reply: (turn) => (turn === 0 ? calls : [text("Noon.")]) })
    return Effect.gen(function* () {
      const chat = yield* Chat.empty
      yield* say(chat, "Go")
      yield* say(chat, [])
      expect(model.turns[1]?.prompt.at(-1)?.content).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ toolCallId: "1", output: { type: "text", value: "noon" } }),
          expect.objectContaining({ toolCallId: "2", output: expect.objectContaining({ type: "error-json" }) })
        ])
      )
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
  })

  it.effect("keeps a text's citations in the history, and sends them to no provider", () => {
    const source = { type: "source", sourceType: "url", id: "1", url: "https://example.com/oslo" } as const
    const citations = [{ source, citedText: "21 degrees" }]
    const model = strictModel({ reply: () => [{ type: "text", text: "Warm.", citations }] })
    return Effect.gen(function* () {
      const chat = yield* Chat.empty
      yield* say(chat, "Weather in Oslo?")
      const { content } = yield* Ref.get(chat.history)
      expect(content[1]?.content).toMatchObject([{ text: "Warm.", options: { "pleat/ai-sdk": { citations } } }])
      yield* say(chat, "Thanks.")
      expect(model.turns[1]?.prompt[1]?.content).toStrictEqual([{ type: "text", text: "Warm." }])
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
  })

  it.effect("aborts the request when it is interrupted", () => {
    const { started, reply } = hanging()
    return Effect.gen(function* () {
      const fiber = yield* Effect.forkChild(say(yield* Chat.empty, "Hello"))
      const { abortSignal } = yield* Effect.promise(() => started)
      expect(abortSignal?.aborted).toBe(false)
      yield* Fiber.interrupt(fiber)
      expect(abortSignal?.aborted).toBe(true)
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(strictModel({ reply: (_, params) => reply(params) }))))
  })

  const offline = new APICallError({ message: "Cannot connect", url: "", requestBodyValues: {}, isRetryable: true })
  const gateway = Object.assign(new Error("Gateway"), { statusCode: 500, cause: refusal(401, "Bad key") })
  it.effect.each([
    [refusal(400, "prompt is too long: 9 tokens > 8 maximum"), { _tag: "Overflow", size: 9, limit: 8 }],
    [refusal(429, "Slow down", { "retry-after": "3" }), { _tag: "Transient", retryAfterMillis: 3000 }],
    [offline, { _tag: "Transient", kind: "network" }],
    [gateway, { _tag: "Denied", kind: "authentication" }],
    [new TypeError("a bug"), { _tag: "Unknown" }]
  ] as const)("types the provider's error %#, and keeps the request out of it", ([thrown, failure]) =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(say(yield* Chat.empty, "Hello"))
      expect(Failure.classify(error)).toMatchObject(failure)
      expect(JSON.stringify(error)).not.toContain("the whole request")
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(strictModel({ reply: () => Promise.reject(thrown) }))))
  )
})

it.effect("gives text, sources, usage and the response's id", () => {
  const model = new MockLanguageModelV4({
    doGenerate: {
      content: [text("Hi"), { type: "source", sourceType: "url", id: "s", url: "https://example.com/" }],
      finishReason: stop,
      usage: { ...usage(), inputTokens: { total: 10, noCache: 2.5, cacheRead: 7, cacheWrite: Number.NaN } },
      response: { id: "r1", timestamp: new Date(0) },
      warnings: []
    }
  })
  return Effect.gen(function* () {
    const response = yield* LanguageModel.generateText({ prompt: "Hello" })
    expect(response.text).toBe("Hi")
    expect(response.usage.inputTokens).toEqual({ total: 10, uncached: 3, cacheRead: 7 })
    expect(response.content).toMatchObject([
      { id: "r1" },
      {},
      { url: new URL("https://example.com/") },
      { reason: "stop" }
    ])
    expect(model.doGenerateCalls[0]).not.toHaveProperty("toolChoice")
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
})

it.effect("asks for an object in draft 7, and reads it from the text that the provider selects", () => {
  const model = new MockLanguageModelV4({
    doGenerate: {
      content: [text("A draft"), text('{"at":[1,"a"]}')],
      structuredOutputText: '{"at":[1,"a"]}',
      finishReason: stop,
      usage: usage(),
      warnings: []
    }
  })
  return Effect.gen(function* () {
    const schema = Schema.Struct({ at: Schema.Tuple([Schema.Int, Schema.String]) })
    const { value } = yield* LanguageModel.generateObject({ prompt: "Where?", schema, objectName: "place" })
    expect(value).toEqual({ at: [1, "a"] })
    expect(model.doGenerateCalls[0]?.responseFormat).toMatchObject({
      type: "json",
      name: "place",
      schema: { properties: { at: { items: [{ type: "integer" }, { type: "string" }] } } }
    })
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
})

it.effect("sends tool definitions and the tool choice", () => {
  const model = strictModel()
  return Effect.gen(function* () {
    yield* LanguageModel.generateText({ prompt: "Go", toolkit, toolChoice: { tool: "time" } })
    yield* LanguageModel.generateText({ prompt: "Go", toolkit, toolChoice: { mode: "required", oneOf: ["weather"] } })
    expect(model.turns).toMatchObject([
      { toolChoice: { type: "tool", toolName: "time" }, tools: [{}, { inputSchema: { type: "object" } }] },
      {
        toolChoice: { type: "required" },
        tools: [{ name: "weather", description: "Gives the weather", inputSchema: { required: ["city"] } }]
      }
    ])
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
})

it.effect(
  "reads a file's string as base64, a data URL or an address, and leaves out another layer's opaque item",
  () => {
    const model = strictModel()
    const files = ["AQID", "data:image/png;base64,AQID", "https://example.com/a.png"].map((data) =>
      Prompt.filePart({ mediaType: "image/png", data })
    )
    const opaque = Opaque.part({ kind: "other", item: { type: "tool_search" } })
    const prompt = Prompt.fromMessages([Prompt.userMessage({ content: [...files, opaque] })])
    return Effect.gen(function* () {
      yield* LanguageModel.generateText({ prompt })
      expect(model.turns[0]?.prompt[0]?.content).toMatchObject([
        { data: { type: "data", data: "AQID" } },
        { data: { type: "data", data: "AQID" } },
        { data: { type: "url", url: new URL("https://example.com/a.png") } }
      ])
    }).pipe(Effect.provide(AiSdkLanguageModel.layer(model)))
  }
)

it.effect("fails a stream at an error part, after the text that came before it", () => {
  const stream = streamOf([
    { type: "text-start", id: "1" },
    { type: "text-delta", id: "1", delta: "Hel" },
    { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }
  ])
  return Effect.gen(function* () {
    const seen: Array<string> = []
    const parts = LanguageModel.streamText({ prompt: "Hello" })
    const error = yield* Effect.flip(Stream.runForEach(parts, ({ type }) => Effect.sync(() => seen.push(type))))
    expect(seen).toEqual(["text-start", "text-delta"])
    expect(Failure.classify(error)).toMatchObject({ _tag: "Transient", kind: "overload" })
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(new MockLanguageModelV4({ doStream: { stream } }))))
})

it.effect("sends its settings on a turn, and on a summary only those that are not the turn's alone", () => {
  const model = strictModel()
  const settings = {
    maxOutputTokens: 50,
    stopSequences: ["\n"],
    providerOptions: { openai: { conversation: "c", promptCacheKey: "k" } }
  }
  return Effect.gen(function* () {
    const call = LanguageModel.generateText({ prompt: "Hello" })
    yield* call
    yield* Effect.provideService(call, CallSettings.CallSettings, { purpose: "summary", reasoningEffort: "low" })
    const [turn, summary] = model.turns.map(Struct.omit(["prompt", "abortSignal"]))
    expect(turn).toEqual(settings)
    expect(summary).toEqual({ reasoning: "low", providerOptions: { openai: { promptCacheKey: "k" } } })
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(model, settings)))
})

it.effect("takes its profile from the catalogue, its output limit and the user's corrections", () => {
  const model = strictModel({ provider: "amazon-bedrock", modelId: "us.anthropic.claude-sonnet-4-20250514-v1:0" })
  return Effect.gen(function* () {
    const profile = yield* ModelProfile.fromContext(yield* Effect.context())
    expect(profile).toMatchObject({ provider: "amazon-bedrock", outputLimit: 900, imageTokens: 5 })
    expect(profile.contextWindow).toBeGreaterThanOrEqual(200_000)
  }).pipe(Effect.provide(AiSdkLanguageModel.layer(model, { maxOutputTokens: 900, profile: { imageTokens: 5 } })))
})

it("refuses a model of an older specification, and says how to upgrade it", () => {
  // @ts-expect-error The types refuse it too.
  expect(() => AiSdkLanguageModel.layer(new MockLanguageModelV3())).toThrow(/wrapLanguageModel/)
})
