import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber, Schema, Stream } from "effect"
import { LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { TestClock } from "effect/testing"
import { CallSettings, Failure, Middleware } from "pleat"
import { Harness, ScriptedModel } from "pleat/testing"

const ask = LanguageModel.generateText({ prompt: "hi" })
const stream = LanguageModel.streamText({ prompt: "hi" })
const summarise = Effect.provideService(ask, CallSettings.CallSettings, { purpose: "summary", maxOutputTokens: 50 })

describe("ScriptedModel", () => {
  it.effect("gives a stream the same reply as a whole response", () =>
    Effect.gen(function* () {
      const reply = {
        reasoning: "Let me look at it.",
        text: "I will read the file now.",
        toolCalls: [{ name: "read", params: { path: "a" }, id: "c1" }],
        usage: { input: 100, cacheRead: 60, output: 9, reasoning: 4 }
      }
      const toolkit = Toolkit.make(Tool.make("read", { parameters: Schema.Struct({ path: Schema.String }) }))
      const options = { prompt: "hi", toolkit, disableToolCallResolution: true } as const
      const [whole, parts] = yield* Effect.zip(
        LanguageModel.generateText(options),
        Stream.runCollect(LanguageModel.streamText(options))
      ).pipe(Effect.provide(ScriptedModel.make(() => reply).layer))
      expect(Prompt.fromResponseParts(parts).content[0]!.content).toEqual(
        Prompt.fromResponseParts(whole.content).content[0]!.content
      )
      expect([whole.text, whole.reasoningText, whole.finishReason]).toEqual([reply.text, reply.reasoning, "tool-calls"])
      expect(whole.usage).toMatchObject({ inputTokens: { total: 100, uncached: 40 }, outputTokens: { text: 5 } })
    })
  )

  it.effect("answers summary calls without using up the turns, and records each purpose", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make({ turns: ["one", "two"], summaries: ["brief"] })
      const replies = yield* Effect.all([ask, summarise, summarise, ask]).pipe(Effect.provide(model.layer))
      expect(replies.map(({ text }) => text)).toEqual(["one", "brief", ScriptedModel.summary, "two"])
      expect(model.turns).toHaveLength(2)
      expect(model.summaries).toMatchObject([{ maxOutputTokens: 50 }, { maxOutputTokens: 50 }])
    })
  )

  it.effect("says which turn its script lacks", () =>
    Effect.gen(function* () {
      const defect = yield* Effect.andThen(ask, ask).pipe(
        Effect.catchDefect(Effect.succeed),
        Effect.provide(ScriptedModel.make(["one"]).layer)
      )
      expect(String(defect)).toContain("turn 2")
    })
  )

  it.effect.each([
    new Failure.Overflow({ unit: "tokens", limit: 10, size: 20 }),
    new Failure.Transient({ kind: "rate-limit", retryAfterMillis: 5000 }),
    new Failure.Denied({ kind: "quota" }),
    new Failure.StaleReasoning({}),
    new Failure.Invalid({}),
    new Failure.Unknown({})
  ])("injects $_tag, at once or in the middle of a stream", (failure) =>
    Effect.gen(function* () {
      const seen: Array<string> = []
      const errors = yield* Effect.all([
        Effect.flip(ask),
        Effect.flip(Stream.runForEach(stream, ({ type }) => Effect.sync(() => seen.push(type))))
      ]).pipe(Effect.provide(ScriptedModel.make([failure, { text: "half", fail: failure }]).layer))
      expect(errors.map(Failure.classify)).toEqual([failure, failure])
      expect(seen).toContain("text-delta")
      expect(seen).not.toContain("finish")
    })
  )

  it.effect("waits on the Clock, with the request already recorded", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make([{ text: "late", delay: "1 minute" }])
      const fiber = yield* Effect.forkChild(Effect.provide(ask, model.layer))
      yield* TestClock.adjust("59 seconds")
      expect([model.requests.length, fiber.pollUnsafe()]).toEqual([1, undefined])
      yield* TestClock.adjust("1 second")
      expect((yield* Fiber.join(fiber)).text).toBe("late")
    })
  )

  it.effect("can refuse all but streams", () =>
    Effect.gen(function* () {
      expect(Failure.classify(yield* Effect.flip(ask))._tag).toBe("Invalid")
      expect((yield* Stream.runCollect(stream)).at(-1)?.type).toBe("finish")
    }).pipe(Effect.provide(ScriptedModel.make({ streamingOnly: true }).layer))
  )

  it.effect("hands requests to onRequest instead of keeping them", () =>
    Effect.gen(function* () {
      const heard: Array<unknown> = []
      const model = ScriptedModel.make({
        turns: [{ text: "one", usage: { input: 7 } }],
        onRequest: ({ purpose, usage }) => void heard.push(purpose, usage?.input)
      })
      yield* Effect.provide(ask, model.layer)
      expect([heard, model.requests]).toEqual([["turn", 7], []])
    })
  )
})

describe("Harness", () => {
  class Noted extends Schema.TaggedClass<Noted>()("Noted", { text: Schema.String }) {}
  const noting = Middleware.make({
    name: "noting",
    afterModel: ({ request }, call) =>
      Effect.flatMap(call.send(request), ({ text }) => call.emit(new Noted({ text }))).pipe(
        call.fork,
        Effect.andThen(call.emit({ _tag: "Other" }))
      )
  })

  it.effect("runs one middleware and waits for its background work", () =>
    Effect.gen(function* () {
      const { response, requests, events } = yield* Harness.run(noting, "hi")
      expect([response.text, ...requests.map(({ purpose }) => purpose)]).toEqual(["OK", "turn", "summary"])
      expect(events.map(({ _tag }) => _tag)).toEqual(["Other", "Noted"])
    })
  )

  it.effect("picks out the events of one class", () =>
    Effect.gen(function* () {
      const { layer, recorder } = Harness.make(noting, ScriptedModel.make({ summaries: ["brief"] }))
      expect(yield* Effect.andThen(ask, recorder.of(Noted)).pipe(Effect.provide(layer))).toEqual([
        new Noted({ text: "brief" })
      ])
    })
  )
})
