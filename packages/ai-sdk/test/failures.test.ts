/** Errors, aborts and closing. */
import { generateText, wrapLanguageModel } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { Effect, Exit, Layer } from "effect"
import { CompactionError, Middleware } from "pleat"
import { describe, expect, it } from "vitest"
import { asking, methods, pleat, session, wrap } from "./agent.ts"
import { hanging, refusal, type StreamPart, strictModel, text, SUMMARY } from "./strictModel.ts"

const contextWindow = 4096
const prompt = [{ role: "user" as const, content: [{ type: "text" as const, text: "Hello" }] }]

describe.each(Object.entries(methods))("%s", (_, run) => {
  it.each([refusal(401, "Bad key"), new TypeError("a bug"), "a string"])(
    "throws the provider's own error: %s",
    async (error) => {
      const model = wrap(strictModel({ reply: () => Promise.reject(error) }))
      await expect(run({ model, prompt: "Hello" })).rejects.toBe(error)
    }
  )

  it("lets the AI SDK retry a rate limit, with no second summary", async () => {
    const limited = refusal(429, "Slow down", { "retry-after-ms": "0" })
    const model = strictModel({ reply: (turn) => (turn === 0 ? Promise.reject(limited) : [text("Done.")]) })
    const once = strictModel()
    await run({ model: wrap(once, { contextWindow }), messages: asking(20) })
    expect(await run({ model: wrap(model, { contextWindow }), messages: asking(20) })).toMatchObject({ text: "Done." })
    expect(model.turns).toHaveLength(2)
    expect(model.summaries).toHaveLength(once.summaries.length)
  })

  it("throws the provider's refusal when compacting cannot mend it", async () => {
    const error = refusal(400, "This model's maximum context length was exceeded")
    const model = wrap(strictModel({ reply: () => Promise.reject(error) }))
    await expect(run({ model, prompt: "Hello" })).rejects.toBe(error)
  })

  it.each(["reply", "summary"] as const)("aborts a %s that is under way, with the caller's reason", async (stage) => {
    const { started, reply } = hanging()
    const model = strictModel(stage === "reply" ? { reply: (_, params) => reply(params) } : { summary: reply })
    const caller = new AbortController()
    const call = run({ model: wrap(model, { contextWindow }), messages: asking(20), abortSignal: caller.signal })
    const { abortSignal } = await started
    caller.abort()
    await expect(call).rejects.toBe(caller.signal.reason)
    await expect.poll(() => abortSignal?.aborted).toBe(true)
    expect(model.turns).toHaveLength(stage === "reply" ? 1 : 0)
  })

  it("rejects a summary whose reply broke off", async () => {
    const [model, summaryModel] = [strictModel(), strictModel({ finish: "interrupted" })]
    const events: Array<Middleware.Event> = []
    const middleware = pleat({ contextWindow, summaryModel, onEvent: (event) => events.push(event) })
    await run({ model: wrapLanguageModel({ model, middleware }), messages: asking(20) })
    await middleware.settled()
    expect(events).toContainEqual(expect.objectContaining({ _tag: "CompactionFailed", cause: "SummaryRejected" }))
    expect(JSON.stringify(model.turns)).not.toContain(SUMMARY)
  })

  it("ends a call that is under way when it is closed, and refuses the next", async () => {
    const { started, reply } = hanging()
    const middleware = pleat({ contextWindow })
    const call = {
      model: wrapLanguageModel({ model: strictModel({ summary: reply }), middleware }),
      messages: asking(20)
    }
    const ended = run(call).catch((error) => error)
    const { abortSignal } = await started
    await middleware.close()
    expect(abortSignal?.aborted).toBe(true)
    expect(await ended).toMatchObject({ _tag: "UsageError", reason: "closed" })
    await expect(run(call)).rejects.toMatchObject({ reason: "closed" })
  })
})

describe("a stream", () => {
  const endless = (...parts: Array<StreamPart>) => {
    const cancelled = Promise.withResolvers<true>()
    const stream = new ReadableStream<StreamPart>({
      start: (controller) => parts.forEach((part) => controller.enqueue(part)),
      cancel: () => cancelled.resolve(true)
    })
    return { stream, cancelled: cancelled.promise }
  }
  const watched = (stream: ReadableStream<StreamPart>) => {
    const exit = Promise.withResolvers<boolean>()
    const onExit = (each: Exit.Exit<unknown, unknown>) => Effect.sync(() => exit.resolve(Exit.hasInterrupts(each)))
    const model = wrap(new MockLanguageModelV4({ doStream: { stream } }), {
      after: [Middleware.make({ name: "watch", onExit })]
    })
    return { model, interrupted: exit.promise }
  }

  it("is cancelled at the provider when its reader cancels", async () => {
    const { stream, cancelled } = endless({ type: "text-start", id: "1" })
    const { model, interrupted } = watched(stream)
    await (await model.doStream({ prompt })).stream.cancel()
    expect(await Promise.all([cancelled, interrupted])).toEqual([true, true])
  })

  it("fails with the reason of an abort, even if the provider ignores the signal", async () => {
    const { stream, cancelled } = endless({ type: "text-start", id: "1" })
    const { model, interrupted } = watched(stream)
    const caller = new AbortController()
    const reader = (await model.doStream({ prompt, abortSignal: caller.signal })).stream.getReader()
    await reader.read()
    caller.abort()
    await expect(reader.read()).rejects.toBe(caller.signal.reason)
    expect(await Promise.all([cancelled, interrupted])).toEqual([true, true])
  })

  it("that failed before any output is cancelled for a retry, and the caller sees the second one alone", async () => {
    const overloaded = { type: "error", error: { message: "Overloaded" } } as const
    const first = endless({ type: "stream-start", warnings: [] }, { type: "ping" }, overloaded)
    const second = { stream: endless({ type: "text-start", id: "1" }).stream, response: { headers: { attempt: "2" } } }
    const again = Middleware.make({ name: "again", onError: () => Effect.succeed("retry") })
    const result = await wrap(new MockLanguageModelV4({ doStream: [first, second] }), { after: [again] }).doStream({
      prompt
    })
    expect(result.response).toBe(second.response)
    expect((await result.stream.getReader().read()).value).toEqual({ type: "text-start", id: "1" })
    expect(await first.cancelled).toBe(true)
  })
})

it("sends nothing for a call that was already aborted", async () => {
  const model = new MockLanguageModelV4()
  await expect(wrap(model).doGenerate({ prompt, abortSignal: AbortSignal.abort("no") })).rejects.toBe("no")
  expect(model.doGenerateCalls).toEqual([])
})

it("names an invalid option at the first call", async () => {
  const error = await generateText({ model: wrap(strictModel(), { contextWindow: -1 }), prompt: "Hi" }).catch(
    (error) => error
  )
  expect(error).toBeInstanceOf(CompactionError.InvalidOptions)
  expect(error.message).toContain("contextWindow")
})

it.each([
  [{ sessionId: "" }, "bad-session-id"],
  [{ sessionId: 7 }, "bad-session-id"],
  [{ sessionID: "s" }, "unknown-call-option"]
])("refuses providerOptions.pleat of %j", async (options, reason) => {
  const call = generateText({ model: wrap(strictModel()), prompt: "Hi", providerOptions: { pleat: options } })
  await expect(call).rejects.toMatchObject({ _tag: "UsageError", reason })
})

it("builds its layer again after a failure, and releases it when closed", async () => {
  const log: Array<string> = []
  const down = new Error("the database is down")
  const connect = Effect.suspend(() => (log.push("connect") === 1 ? Effect.fail(down) : Effect.void))
  const layer = Layer.effectDiscard(Effect.acquireRelease(connect, () => Effect.sync(() => log.push("release"))))
  const middleware = pleat({ layers: [layer] })
  const call = { model: wrapLanguageModel({ model: strictModel(), middleware }), prompt: "Hi", ...session("s") }
  await Promise.all([1, 2].map(() => expect(generateText(call)).rejects.toBe(down)))
  await generateText(call)
  await generateText(call)
  await middleware.close()
  expect(log).toEqual(["connect", "connect", "release"])
})
