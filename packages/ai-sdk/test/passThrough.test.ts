/** With nothing to compact, neither the provider nor the caller can tell that Pleat is there. */
import { generateText, jsonSchema, Output, streamText, tool, wrapLanguageModel } from "ai"
import { convertReadableStreamToArray, MockLanguageModelV4 } from "ai/test"
import { Effect, Schema } from "effect"
import { Prompt } from "effect/ai"
import { Middleware } from "pleat"
import { type PleatOptions, pleatMiddleware } from "pleat/ai-sdk"
import { describe, expect, it } from "vitest"
import * as Arbitrary from "./arbitrary.ts"
import { wrap } from "./agent.ts"
import {
  type Generated,
  type Params,
  type StreamPart,
  streamOf,
  strictModel,
  text,
  toolCall,
  usage
} from "./strictModel.ts"

const seeds = Array.from({ length: 100 }, (_, seed) => seed)

const rewriting = (change: (prompt: Prompt.Prompt) => Prompt.Prompt): PleatOptions => ({
  after: [
    Middleware.make({
      name: "rewrite",
      beforeModel: (request) => Effect.succeed({ ...request, prompt: change(request.prompt) })
    })
  ]
})

const throughJson = (edit: (json: string) => string) =>
  rewriting((prompt) => Prompt.make(JSON.parse(edit(JSON.stringify(Schema.encodeSync(Prompt.Prompt)(prompt).content)))))

describe("the request", () => {
  it("reaches the provider as it was made, in 100 seeded calls", async () => {
    const model = strictModel()
    const wrapped = wrap(model, { contextWindow: 1_000_000 })
    for (const seed of seeds) {
      await (seed % 2 ? wrapped.doGenerate(Arbitrary.call(seed)) : wrapped.doStream(Arbitrary.call(seed)))
      expect(model.turns.at(-1), `seed ${seed}`).toStrictEqual(Arbitrary.call(seed))
    }
  })

  it("is rebuilt in full when a middleware has copied every part through JSON", async () => {
    const model = strictModel()
    const wrapped = wrap(
      model,
      throughJson((json) => json)
    )
    for (const seed of seeds) {
      await wrapped.doGenerate(Arbitrary.call(seed))
      expect(model.turns.at(-1), `seed ${seed}`).toStrictEqual(Arbitrary.call(seed))
    }
  })

  it("holds a middleware's edit, and never the original", async () => {
    const model = strictModel()
    const redact = (value: unknown) => JSON.parse(JSON.stringify(value).replaceAll("hunter2", "***"))
    const edit = (part: Prompt.Part): Prompt.Part => ({ ...redact(part), options: part.options })
    const wrapped = wrap(
      model,
      rewriting(({ content }) =>
        Prompt.fromMessages(
          content.map((m) => (m.role === "system" ? m : ({ ...m, content: m.content.map(edit) } as typeof m)))
        )
      )
    )
    const id = (toolCallId: string) => ({ toolCallId, toolName: "read" })
    const secret = { type: "text", text: "hunter2", providerOptions: { vendor: { mark: 1 } } } as const
    const prompt = [
      {
        role: "user",
        content: [secret, { type: "file", mediaType: "text/plain", data: { type: "text", text: "hunter2" } }]
      },
      {
        role: "assistant",
        content: ["1", "2"].map((n) => ({ type: "tool-call", ...id(n), input: { key: "hunter2" } }))
      },
      {
        role: "tool",
        content: [
          {
            type: "tool-result",
            ...id("1"),
            output: { type: "json", value: ["hunter2"], providerOptions: { vendor: {} } }
          },
          { type: "tool-result", ...id("2"), output: { type: "content", value: [secret] } }
        ]
      }
    ] satisfies Params["prompt"]
    await wrapped.doGenerate({ prompt })
    expect(model.turns[0]?.prompt).toStrictEqual(redact(prompt))
  })

  it("holds the tools and the choice that a middleware leaves", async () => {
    const model = strictModel()
    const narrow = Middleware.make({
      name: "narrow",
      beforeModel: (request) => Effect.succeed({ ...request, tools: request.tools.slice(1), toolChoice: "required" })
    })
    const tools = ["a", "b"].map((name) => ({ type: "function", name, inputSchema: {}, strict: true }) as const)
    await wrap(model, { before: [narrow] }).doGenerate({ ...Arbitrary.call(0), tools })
    expect(model.turns[0]).toMatchObject({ tools: [tools[1]], toolChoice: { type: "required" } })
  })

  it("is the same from generateText with and without Pleat, and the session id is not in it", async () => {
    const reply = (turn: number) => (turn === 0 ? [toolCall("1", "read")] : [text('{"ok":true}')])
    const [bare, behind] = [strictModel({ reply }), strictModel({ reply })]
    const call = {
      instructions: "Be brief.",
      prompt: "Read it.",
      tools: { read: tool({ inputSchema: jsonSchema({ type: "object" }), execute: () => ({ lines: 3 }) }) },
      output: Output.object({ schema: jsonSchema<{ ok: boolean }>({ type: "object" }) }),
      stopWhen: () => false
    }
    await generateText({ ...call, model: bare })
    const { output } = await generateText({
      ...call,
      model: wrap(behind),
      providerOptions: { pleat: { sessionId: "s" } }
    })
    expect(output).toEqual({ ok: true })
    expect(behind.turns).toHaveLength(2)
    expect(behind.turns).toStrictEqual(bare.turns)
  })
})

describe("the reply", () => {
  const finishReason = { unified: "stop", raw: "end_turn" } as const
  const warnings = [{ type: "other" as const, message: "mind this" }]
  const exchange = { request: { body: "sent" }, response: { headers: { "x-request-id": "1" } } }

  it("is the provider's own object", async () => {
    const content = [text("Hi"), { type: "hologram" } as never, { ...toolCall("1", "undeclared"), input: "{" }]
    const result: Generated = { content, finishReason, usage: usage(), warnings, ...exchange }
    expect(await wrap(new MockLanguageModelV4({ doGenerate: result })).doGenerate(Arbitrary.call(1))).toBe(result)
  })

  const start: StreamPart = { type: "stream-start", warnings }
  const raw: StreamPart = { type: "raw", rawValue: 1 }
  const error: StreamPart = { type: "error", error: { message: "Overloaded" } }
  const finish: StreamPart = {
    type: "finish",
    finishReason,
    usage: usage(),
    providerMetadata: { vendor: { a: undefined } }
  }
  it.each<[string, Array<StreamPart>]>([
    [
      "unknown parts",
      [start, raw, { type: "response-metadata", id: "r" }, { type: "ping" }, { type: "hologram" } as never, finish, raw]
    ],
    ["an error part at its start", [start, raw, error, finish]],
    ["an error part after output", [start, { type: "text-start", id: "1" }, error, finish]],
    ["no output", [start]],
    ["no parts", []]
  ])("is the provider's own stream, with %s", async (_, parts) => {
    const model = new MockLanguageModelV4({ doStream: async () => ({ stream: streamOf(parts), ...exchange }) })
    const { stream, ...rest } = await wrap(model).doStream(Arbitrary.call(2))
    expect(await convertReadableStreamToArray(stream)).toStrictEqual(parts)
    expect(rest).toStrictEqual(exchange)
    expect(model.doStreamCalls).toHaveLength(1)
  })

  it("streams each part as it comes, and then the error that broke the stream", async () => {
    const broken = new Error("socket hang up")
    let source!: ReadableStreamDefaultController<StreamPart>
    const stream = new ReadableStream<StreamPart>({ start: (controller) => void (source = controller) })
    source.enqueue({ type: "text-start", id: "1" })
    const reader = (
      await wrap(new MockLanguageModelV4({ doStream: { stream } })).doStream(Arbitrary.call(3))
    ).stream.getReader()
    expect((await reader.read()).value).toEqual({ type: "text-start", id: "1" })
    source.enqueue(raw)
    expect((await reader.read()).value).toBe(raw)
    source.error(broken)
    await expect(reader.read()).rejects.toBe(broken)
  })

  it("shows middleware the usage before the caller gets the finish part", async () => {
    const seen: Array<unknown> = []
    const meter = Middleware.make({
      name: "meter",
      afterModel: ({ usage, finishReason }) => Effect.sync(() => seen.push(usage?.outputTokens.total, finishReason))
    })
    const model = wrapLanguageModel({ model: strictModel(), middleware: pleatMiddleware({ after: [meter] }) })
    await streamText({ model, prompt: "Hello", onStepEnd: () => void seen.push("step") }).consumeStream()
    expect(seen).toEqual([1, "stop", "step"])
  })
})
