import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { TestClock } from "effect/testing"
import { CallSettings, Failure, ModelProfile, NativeCompactor, Opaque } from "pleat"
import { SimulatedModel } from "pleat/testing"

const send = (model: SimulatedModel.SimulatedModel, prompt: unknown, options: object = {}) =>
  LanguageModel.generateText({ prompt: prompt as Prompt.RawInput, disableToolCallResolution: true, ...options }).pipe(
    Effect.provide(model.layer)
  )

const refusal = (...args: Parameters<typeof send>) => Effect.map(Effect.flip(send(...args)), Failure.classify)

/** That many tokens. */
const words = (count: number) => " word".repeat(count)
const user = (content: unknown) => ({ role: "user", content })
const assistant = (...content: Array<object>) => ({ role: "assistant", content })
const call = (id: string) => ({ type: "tool-call", id, name: "read", params: {} })
const result = (id: string, value: unknown = "ok") => ({
  role: "tool",
  content: [{ type: "tool-result", id, name: "read", result: value, isFailure: false }]
})
const hi = user("hi")

describe("shape", () => {
  it.effect.each([
    ["a call with no result", [hi, assistant(call("a"))], "without `tool_result`"],
    ["a result that comes late", [hi, assistant(call("a")), hi, result("a")], "without `tool_result`"],
    ["one of two parallel calls unanswered", [hi, assistant(call("a"), call("b")), result("a"), hi], "after: b"],
    ["a result with no call", [hi, result("a")], "unexpected `tool_use_id`"],
    ["a result given twice", [hi, assistant(call("a")), result("a"), result("a")], "unexpected `tool_use_id`"],
    ["one id for two calls", [hi, assistant(call("a"), call("a")), result("a")], "unique"],
    ["an empty message", [hi, assistant(), hi], "non-empty"],
    ["blank text", [user(" \n")], "non-whitespace"],
    ["a system prompt alone", [{ role: "system", content: "Be brief." }], "at least one"],
    ["a lone surrogate in text", [user("cut \ud83d")], "surrogate"],
    ["a lone surrogate inside a result", [hi, assistant(call("a")), result("a", { text: "\ude00" })], "surrogate"],
    ["reasoning that led to nothing", [hi, assistant({ type: "reasoning", text: "Hm." }), hi], "following item"]
  ] as const)("refuses %s, and takes no step", ([, prompt, wording]) =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ turns: ["first"] })
      const { reason } = yield* Effect.flip(send(model, prompt))
      expect(reason).toMatchObject({ _tag: "InvalidRequestError", description: expect.stringContaining(wording) })
      expect((yield* send(model, "hi")).text).toBe("first")
    })
  )

  it.effect("accepts results spread over tool messages, an emoji, and text about surrogates", () =>
    Effect.gen(function* () {
      const prompt = [hi, assistant(call("a"), call("b")), result("b", { code: "\\ud83d 😀" }), result("a", ""), hi]
      expect((yield* send(SimulatedModel.make(), prompt)).text).toBe("OK")
    })
  )
})

describe("limits", () => {
  it.effect("takes a prompt that just fits, and refuses one token more", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ contextWindow: 100 })
      expect((yield* send(model, words(96))).usage.inputTokens.total).toBe(100)
      expect(yield* refusal(model, words(97))).toMatchObject({
        _tag: "Overflow",
        unit: "tokens",
        limit: 100,
        size: 101
      })
    })
  )

  it.effect("counts the output limit of the call, or else of the profile, against the window", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ contextWindow: 100, profile: { outputLimit: 50 } })
      expect((yield* refusal(model, words(60)))._tag).toBe("Overflow")
      const modest = Effect.provideService(CallSettings.CallSettings, { purpose: "turn", maxOutputTokens: 10 })
      expect((yield* modest(send(model, words(60)))).text).toBe("OK")
    })
  )

  it.effect("counts tools, and multiplies text", () =>
    Effect.gen(function* () {
      const toolkit = Toolkit.make(Tool.make("read", { description: words(100) }))
      expect((yield* refusal(SimulatedModel.make({ contextWindow: 100 }), "hi", { toolkit }))._tag).toBe("Overflow")
      expect((yield* send(SimulatedModel.make({ tokenMultiplier: 4 }), words(100))).usage.inputTokens.total).toBe(404)
    })
  )

  it.effect("refuses too many bytes, though an image is few tokens", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ contextWindow: 2000, profile: { maxRequestBytes: 100_000 } })
      const image = (bytes: number) => [user([{ type: "file", mediaType: "image/png", data: new Uint8Array(bytes) }])]
      expect((yield* send(model, image(70_000))).text).toBe("OK")
      expect(yield* refusal(model, image(80_000))).toMatchObject({ _tag: "Overflow", unit: "bytes" })
    })
  )

  it.effect("can keep its limits out of the profile", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ contextWindow: 100, hideLimits: true })
      const profile = yield* Effect.flatMap(Layer.build(model.layer), ModelProfile.fromContext)
      expect(profile.contextWindow).toBeUndefined()
      expect(yield* refusal(model, words(200))).toMatchObject({ limit: 100 })
    })
  )

  it.effect("can drop the oldest messages and say nothing", () =>
    Effect.gen(function* () {
      const prompt = [{ role: "system", content: words(6) }, user(words(56)), user(words(36)), user(words(26))]
      const { usage } = yield* send(SimulatedModel.make({ contextWindow: 100, truncates: true }), prompt)
      expect(usage.inputTokens.total).toBe(80)
    })
  )

  it.each([{ contextWindow: 0 }, { contextWindow: Number.NaN }, { tokenMultiplier: -1 }])(
    "cannot be made with %o",
    (options) => {
      expect(() => SimulatedModel.make(options)).toThrow(Object.keys(options)[0])
    }
  )
})

describe("the prefix cache", () => {
  const system = { role: "system", content: words(96) }
  const [first, second] = [user(words(196)), user(words(46))]
  const cached = (...args: Parameters<typeof send>) =>
    Effect.map(send(...args), ({ usage: { inputTokens } }) => [inputTokens.cacheRead, inputTokens.cacheWrite])

  it.effect("reads the longest unchanged prefix, and writes the rest", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make()
      expect(yield* cached(model, [system, first])).toEqual([0, 300])
      expect(yield* cached(model, [system, first, second])).toEqual([300, 50])
      expect(yield* cached(model, [system, second, first])).toEqual([100, 250])
    })
  )

  it.effect("is refreshed by a read, and expires when idle", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make()
      const reads = yield* Effect.forEach([0, 4, 4, 5], (minutes) =>
        Effect.andThen(TestClock.adjust(minutes * 60_000), cached(model, [first]))
      )
      expect(reads.map(([read]) => read)).toEqual([0, 200, 200, 0])
    })
  )

  it.effect("loses everything with the tools, and the messages with the tool choice", () =>
    Effect.gen(function* () {
      const toolkit = Toolkit.make(Tool.make("read"))
      const written = Effect.fnUntraced(function* (change: object, profile = {}) {
        const model = SimulatedModel.make({ profile })
        yield* send(model, [system, first], { toolkit })
        return (yield* cached(model, [system, first], { toolkit, ...change }))[1]
      })
      expect(yield* written({ toolChoice: "none" })).toBe(200)
      expect(yield* written({ toolChoice: "none" }, { cacheSurvivesToolChoice: true })).toBe(0)
      expect(yield* written({ toolkit: Toolkit.make(Tool.make("write")) })).toBeGreaterThan(300)
      expect(yield* written({}, { cacheTtlMillis: 0 })).toBe(0)
    })
  )
})

it.effect("bound reasoning is refused after its prefix changes, unless only earlier reasoning was removed", () =>
  Effect.gen(function* () {
    const model = SimulatedModel.make({
      profile: { reasoning: "bound" },
      turns: () => ({ reasoning: "Hm.", text: "Yes." })
    })
    const reply = (prompt: Array<unknown>) =>
      Effect.map(send(model, prompt), ({ content }) => Prompt.fromResponseParts(content).content[0])
    const one = yield* reply([hi])
    const two = yield* reply([hi, one, hi])
    expect((yield* send(model, [hi, assistant({ type: "text", text: "Yes." }), hi, two, hi])).text).toBe("Yes.")
    expect((yield* refusal(model, [user("edited"), one, hi]))._tag).toBe("StaleReasoning")
    expect((yield* refusal(model, [hi, two, hi]))._tag).toBe("StaleReasoning")
  })
)

describe("native compaction", () => {
  const compact = (model: SimulatedModel.SimulatedModel, tokens: number) =>
    NativeCompactor.NativeCompactor.use((native) =>
      native.compact({ prompt: Prompt.make(words(tokens)), tools: [] }, {})
    ).pipe(Effect.provide(model.layer))

  it.effect("gives an opaque window that this provider prices, and another refuses", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ native: true, summaries: [words(20)] })
      const { messages, usage } = yield* compact(model, 496)
      expect(Opaque.of(messages[0]!.content[0] as Prompt.Part)?.kind).toBe("compaction")
      expect([usage?.inputTokens.total, model.summaries[0]!.method]).toEqual([500, "compact"])
      expect((yield* send(model, [...messages, hi])).usage.inputTokens.total).toBe(29)
      expect((yield* refusal(SimulatedModel.make(), [...messages, hi]))._tag).toBe("Invalid")
    })
  )

  it.effect("fails on a request that does not fit, and on an empty summary", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ native: true, contextWindow: 100, summaries: [""] })
      expect(Failure.classify(yield* Effect.flip(compact(model, 200)))._tag).toBe("Overflow")
      expect((yield* Effect.flip(compact(model, 50))).message).toContain("no summary")
    })
  )
})
