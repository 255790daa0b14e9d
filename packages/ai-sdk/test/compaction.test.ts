import { mkdtemp, readFile, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { NodeServices } from "@effect/platform-node"
import { generateText, isStepCount, jsonSchema, type ModelMessage, Output, wrapLanguageModel } from "ai"
import { Effect, Layer, Logger } from "effect"
import { Chat } from "effect/ai"
import { Checkpoint, Compaction, Failure, type Middleware, Pipeline } from "pleat"
import { AiSdkLanguageModel } from "pleat/ai-sdk"
import { SqliteStore } from "pleat/sqlite"
import { describe, expect, it, onTestFinished } from "vitest"
import { asking, compactions, history, methods, pleat, reader, session, wrap } from "./agent.ts"
import * as Arbitrary from "./arbitrary.ts"
import { type Params, prose, strictModel, SUMMARY, text, tokensOf, toolCall } from "./strictModel.ts"

const contextWindow = 4096
const sent = (params: Params | undefined) => JSON.stringify(params?.prompt)
const reading = (files: number) => (turn: number) =>
  turn < files ? [text(prose(turn, 60)), toolCall(`call_${turn}`, "read", { file: turn })] : [text("All read.")]

describe.each(Object.entries(methods))("%s", (_, run) => {
  it.each([
    ["with a session id", session("s")],
    ["with none", {}]
  ])("runs a long tool loop inside the window, %s", async (_, named) => {
    const model = strictModel({ contextWindow, reply: reading(60) })
    const { tools, runs } = reader(300)
    const events: Array<Middleware.Event> = []
    const middleware = pleat({ contextWindow, onEvent: (event) => events.push(event) })
    const { text, responseMessages } = await run({
      model: wrapLanguageModel({ model, middleware }),
      instructions: "You read files.",
      prompt: "Read all sixty files.",
      tools,
      stopWhen: isStepCount(100),
      ...named
    })
    await middleware.settled()

    expect(text).toBe("All read.")
    expect(model.refusals).toEqual([])
    expect(runs).toEqual([...Array(60).keys()])
    expect(responseMessages).toHaveLength(121)
    expect(JSON.stringify(responseMessages)).toContain(prose(0, 300))
    expect(compactions(events).filter(({ mode }) => mode === "summary").length).toBeGreaterThan(2)
    expect(model.turns.every((turn) => sent(turn).includes("Read all sixty files."))).toBe(true)
    const rewrites = model.turns.filter(
      (turn, i) => i > 0 && !sent(turn).startsWith(sent(model.turns[i - 1]).slice(0, -1))
    )
    expect(rewrites).toHaveLength(compactions(events).length)
  })

  it.each([false, true])(
    "learns the window from a refusal and retries unseen (in the stream: %s)",
    async (refusesInStream) => {
      const model = strictModel({ contextWindow, refusesInStream })
      const { text } = await run({ model: wrap(model), messages: asking(20), maxRetries: 0 })
      expect(text).toBe("Done.")
      expect(model.refusals).toHaveLength(1)
      expect(sent(model.turns[0])).toContain(SUMMARY)
    }
  )

  it("fails with the sizes, and sends nothing, when the user's message cannot fit", async () => {
    const model = strictModel()
    const error = await run({ model: wrap(model, { contextWindow }), prompt: prose(1, 5000) }).catch((error) => error)
    expect(error).toBeInstanceOf(Failure.RequestTooLarge)
    expect(error.message).toMatch(/user message \d{4}/)
    expect([...model.turns, ...model.summaries]).toEqual([])
  })

  it.each([false, true])("gives a summary call only what the cache needs (background: %s)", async (background) => {
    const model = strictModel({ contextWindow, reply: reading(25) })
    const turn = new AbortController()
    const chained = { previousResponseId: "r", conversation: "c" }
    await run({
      model: wrap(model, { contextWindow, background, mask: false }),
      prompt: "Read.",
      tools: reader(150).tools,
      stopWhen: isStepCount(100),
      abortSignal: turn.signal,
      maxOutputTokens: 20,
      stopSequences: ["\n"],
      reasoning: "high",
      headers: { "anthropic-beta": "b", "Idempotency-Key": "once" },
      providerOptions: {
        pleat: { sessionId: "s" },
        openai: { ...chained, promptCacheKey: "k" },
        anthropic: { thread: { type: "create" }, thinking: { type: "adaptive" } },
        local: { max_tokens: 20 }
      }
    })
    const { prompt, abortSignal, headers, providerOptions, ...rest } = model.summaries[0]!
    expect(model.turns.map(sent)).toContain(JSON.stringify(prompt.slice(0, -1)))
    expect(abortSignal).not.toBe(model.turns[0]?.abortSignal)
    expect(headers).toMatchObject({ "anthropic-beta": "b" })
    expect(JSON.stringify(headers)).not.toContain("once")
    expect(providerOptions).toEqual({
      openai: { promptCacheKey: "k" },
      anthropic: { thinking: { type: "adaptive" } },
      local: {}
    })
    expect(rest).toEqual({ reasoning: "high", tools: model.turns[0]?.tools, toolChoice: { type: "auto" } })
  })
})

it("keeps structured output for the turn and away from the summary, and counts its schema", async () => {
  const model = strictModel({ contextWindow, reply: () => [text('{"ok":true}')] })
  const schema = jsonSchema<{ ok: boolean }>({ type: "object", description: prose(0, 1700) })
  const call = { messages: asking(10), output: Output.object({ schema }) }
  const { output } = await generateText({ ...call, model: wrap(model, { contextWindow }) })
  expect(output).toEqual({ ok: true })
  expect(model.refusals).toEqual([])
  expect(new Set(model.summaries.map(({ responseFormat }) => responseFormat))).toEqual(new Set([undefined]))
})

it("finishes a background summary after the turn that started it has been aborted", async () => {
  const release = Promise.withResolvers<void>()
  const model = strictModel({ summary: () => release.promise.then(() => [text(SUMMARY)]) })
  const events: Array<Middleware.Event> = []
  const middleware = pleat({ contextWindow, onEvent: (event) => events.push(event) })
  const call = { model: wrapLanguageModel({ model, middleware }), ...session("s") }
  let turns = 8
  for (; model.summaries.length === 0; turns++) {
    const turn = new AbortController()
    await generateText({
      ...call,
      messages: asking(turns).with(-1, history(turns + 1).at(-2)!),
      abortSignal: turn.signal
    })
    await new Promise((resolve) => setImmediate(resolve))
    turn.abort()
  }
  expect(model.summaries[0]?.abortSignal?.aborted).toBe(false)
  release.resolve()
  await middleware.settled()
  await generateText({ ...call, messages: asking(turns + 2) })
  await middleware.settled()
  expect(compactions(events)).toMatchObject([{ prepared: true }])
})

it("leaves an approved tool to the AI SDK, which runs it once across an overflow and a summary", async () => {
  const model = strictModel({ contextWindow, reply: reading(1) })
  const { tools, runs } = reader(1500)
  const call = { model: wrap(model), tools, toolApproval: { read: "user-approval" as const }, ...session("s") }
  const messages = asking(13)
  const asked = await generateText({ ...call, messages })
  const { approvalId } = asked.content.find((part) => part.type === "tool-approval-request")!
  expect(runs).toEqual([])
  messages.push(...asked.responseMessages, {
    role: "tool",
    content: [{ type: "tool-approval-response", approvalId, approved: true }]
  })
  expect((await generateText({ ...call, messages })).text).toBe("All read.")
  expect(model.refusals).toHaveLength(1)
  expect(runs).toEqual([0])
})

it("keeps seeded histories of every kind of part well formed through compactions", async () => {
  const model = strictModel({ contextWindow })
  const wrapped = wrap(model, { contextWindow: 3000, profile: { imageTokens: 20 } })
  for (let seed = 0; seed < 20; seed++) {
    const prompt: Params["prompt"] = []
    for (let part = 0; part < 6; part++) {
      prompt.push(...Arbitrary.call(seed * 6 + part).prompt, {
        role: "assistant",
        content: [{ type: "text", text: prose(part, 500) }]
      })
      await wrapped.doGenerate({ prompt: [...prompt, ...Arbitrary.call(seed * 6 + part + 1).prompt] })
    }
  }
  expect(model.refusals).toEqual([])
  expect(model.summaries.length).toBeGreaterThan(20)
})

it("sends an asynchronous tool's late result with a call of its own once the first has been folded away", async () => {
  const model = strictModel({ contextWindow })
  const named = (toolCallId: string) => ({ toolCallId, toolName: "read" })
  const result = (id: string, value: string) =>
    ({ type: "tool-result", ...named(id), output: { type: "text", value } }) as const
  const step = (id: string): ModelMessage => ({
    role: "assistant",
    content: [{ type: "tool-call", ...named(id), input: {} }]
  })
  const messages: Array<ModelMessage> = [
    { role: "user", content: "Start." },
    step("slow"),
    {
      role: "tool",
      content: [{ ...result("slow", "running"), providerOptions: { vendor: { pending: true } } }]
    },
    ...asking(20),
    step("wait"),
    { role: "tool", content: [result("wait", "A result arrived."), result("slow", "the late result")] }
  ]
  await generateText({ model: wrap(model, { contextWindow }), messages })
  expect(model.refusals).toEqual([])
  expect(model.turns[0]?.prompt.at(-1)?.content).toMatchObject([{}, { output: { value: "the late result" } }])
})

it.each([
  ["anthropic.messages", 0],
  ["google.generative-ai", 1]
])("counts what precedes Anthropic's compaction block only for another provider (%s)", async (provider, compacted) => {
  const model = strictModel({ provider })
  const block = { type: "text", text: "So far.", providerOptions: { anthropic: { type: "compaction" } } } as const
  const messages: Array<ModelMessage> = [
    ...asking(20),
    { role: "assistant", content: [block] },
    { role: "user", content: "Go on." }
  ]
  await generateText({ model: wrap(model, { contextWindow }), messages })
  expect(Math.sign(model.summaries.length)).toBe(compacted)
  expect(model.turns[0]?.prompt).toContainEqual({ role: "assistant", content: [block] })
})

describe("several models", () => {
  it("share a session's summary, each within its own window", async () => {
    const [first, second, wide] = ["first", "second", "wide"].map((modelId) => strictModel({ modelId }))
    const middleware = pleat({
      profile: ({ modelId }) => ({ contextWindow: modelId === "wide" ? 100_000 : contextWindow })
    })
    for (const model of [first!, second!, wide!]) {
      await generateText({ model: wrapLanguageModel({ model, middleware }), messages: asking(20), ...session("s") })
    }
    expect(sent(second?.turns[0])).toContain(SUMMARY)
    expect(second?.summaries).toEqual([])
    expect(wide?.turns[0]?.prompt).toHaveLength(41)
  })

  it("get their own calls, and each session its own summary, when all run at once", async () => {
    const middleware = pleat({ contextWindow })
    const models = ["a", "b", "c"].map((modelId) =>
      strictModel({ modelId, summary: () => [text(`Summary by ${modelId}.`)] })
    )
    await Promise.all(
      models.map((model) =>
        methods.streamText({
          model: wrapLanguageModel({ model, middleware }),
          messages: asking(20),
          ...session(model.modelId)
        })
      )
    )
    expect(models.map(({ turns }) => sent(turns[0]).match(/Summary by \w/g))).toEqual([
      ["Summary by a"],
      ["Summary by b"],
      ["Summary by c"]
    ])
  })

  it("leave summaries to summaryModel, which gets none of the turn's headers", async () => {
    const [model, summaryModel] = [strictModel(), strictModel({ modelId: "cheap" })]
    await generateText({
      model: wrap(model, { contextWindow, summaryModel }),
      messages: asking(20),
      headers: { "x-key": "k" }
    })
    expect(model.summaries).toEqual([])
    expect(summaryModel.summaries.map(({ headers }) => headers)).toEqual([undefined])
  })
})

it("takes the window from the catalogue, and the reserve from the call's output limit", async () => {
  const middleware = pleat()
  const model = wrapLanguageModel({ model: strictModel({ modelId: "gpt-4o" }), middleware })
  const status = await middleware.status({ model, messages: asking(1), maxOutputTokens: 3000 })
  expect(status).toMatchObject({ window: 128_000, limit: 125_000 })
})

it.each(Object.entries(methods))("learns no sizes from a conversation that the provider holds (%s)", async (_, run) => {
  let held = 0
  const strict = strictModel({ inputTokens: (params) => (held += tokensOf(params)) })
  const model = wrap(strict, { contextWindow: 40_000 })
  const say = (turn: number, words: number) =>
    run({
      model,
      prompt: prose(turn, words),
      providerOptions: { pleat: { sessionId: "s" }, openai: { previousResponseId: `${turn}` } }
    })
  for (let turn = 0; turn < 60; turn++) await say(turn, 500)
  await say(60, 20_000)
  expect(strict.turns).toHaveLength(61)
})

it("shows blocks, and goes on when a callback throws", async () => {
  const blocks: Array<Middleware.Block> = []
  const onEvent = () => Promise.reject(new Error("a bug in the app"))
  const middleware = pleat({
    contextWindow,
    onEvent,
    onBlock: (block) => blocks.push(block),
    layers: [Logger.layer([])]
  })
  await generateText({ model: wrapLanguageModel({ model: strictModel(), middleware }), messages: asking(20) })
  await middleware.close()
  expect(blocks).toMatchObject([{ pending: true }, { id: blocks[0]?.id, text: "context compacted" }])
})

it("resumes from a store after a restart, writes checkpoints, and forgets both", async () => {
  const directory = await mkdtemp(join(tmpdir(), "pleat-ai-sdk-"))
  onTestFinished(() => rm(directory, { recursive: true }))
  const odd = {
    role: "assistant",
    content: [{ type: "text", text: "Hm.", providerOptions: { openai: { itemId: undefined } } }]
  }
  const messages = asking(20).with(1, odd as ModelMessage)
  const start = async () => {
    const model = strictModel()
    const middleware = pleat({
      contextWindow,
      after: [Checkpoint.middleware({ directory })],
      layers: [SqliteStore.layer(join(directory, "pleat.db")), NodeServices.layer]
    })
    await generateText({ model: wrapLanguageModel({ model, middleware }), messages, ...session("s") })
    return { model, middleware }
  }
  await (await start()).middleware.close()
  expect(await readFile(join(directory, "progress.md"), "utf8")).toContain(SUMMARY)

  const { model, middleware } = await start()
  expect(model.summaries).toEqual([])
  expect(sent(model.turns[0])).toContain(SUMMARY)

  await middleware.forget("s")
  await expect(readFile(join(directory, "progress.md"))).rejects.toThrow("ENOENT")
  expect((await start()).model.summaries).not.toEqual([])
})

it("refuses at compile time a middleware whose services no layer provides", () => {
  // @ts-expect-error Checkpoint needs a file system.
  expect(pleat({ after: [Checkpoint.middleware({ directory: "memories" })] })).toHaveProperty("wrapGenerate")
})

it("compacts an Effect chat that runs on an AI SDK model", async () => {
  const model = strictModel({ contextWindow, reply: (turn) => [text(prose(turn, 300))] })
  const Model = Pipeline.layer([Compaction.middleware({ contextWindow })]).pipe(
    Layer.provide(AiSdkLanguageModel.layer(model))
  )
  const talk = Effect.flatMap(Chat.empty, (chat) => Effect.replicateEffect(chat.generateText({ prompt: "More." }), 30))
  await Effect.runPromise(Effect.provide(talk, Model))
  expect(model.refusals).toEqual([])
  expect(sent(model.turns.at(-1))).toContain(SUMMARY)
  expect(Math.max(...model.turns.map(tokensOf))).toBeGreaterThan(contextWindow / 2)
})
