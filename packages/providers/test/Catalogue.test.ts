import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { Model } from "effect/ai"
import { ModelProfile } from "pleat"
import { Catalogue } from "pleat/providers"

describe("lookup", () => {
  it("gives limits, prices and rules together", () => {
    expect(Catalogue.lookup("claude-sonnet-4-5")).toMatchObject({
      contextWindow: 200_000,
      maxOutputTokens: 64_000,
      prices: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
      cacheTtlMillis: 300_000,
      cacheSurvivesToolChoice: false
    })
  })

  it.each([
    ["claude-sonnet-4-5-20250929", "claude-sonnet-4-5"],
    ["anthropic/claude-sonnet-4.5:thinking", "claude-sonnet-4-5"],
    ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
    ["claude-sonnet-4-5@20250929", "claude-sonnet-4-5"],
    ["claude-opus-4-20250514", "claude-opus-4-0"],
    ["anthropic/claude-3.5-sonnet", "claude-3-5-sonnet-20241022"],
    ["anthropic/claude-opus-5.6", "claude-opus-5-6"],
    ["openai/GPT-5", "gpt-5"],
    ["gpt-5-2025-08-07", "gpt-5"],
    ["openai/o3", "o3"],
    ["models/gemini-2.5-pro", "gemini-2.5-pro"]
  ])("reads %s as %s", (name, plain) => {
    expect(Catalogue.lookup(plain).contextWindow).toBeGreaterThan(100_000)
    expect(Catalogue.lookup(name)).toEqual(Catalogue.lookup(plain))
  })

  it("knows whose reasoning is bound to its history, releases to come included", () => {
    const bound = ["claude-opus-5-5", "claude-sonnet-5-6", "claude-haiku-5-5", "claude-fable-5-1", "claude-opus-6"]
    const kept = ["claude-opus-5", "claude-fable-5", "claude-sonnet-5-20260630", "gpt-5.6", "gemini-3.5-flash"]
    for (const name of bound) expect(Catalogue.lookup(name).reasoning, name).toBe("bound")
    for (const name of [...kept, "deepseek-v4-pro"]) expect(Catalogue.lookup(name).reasoning, name).toBe("keep")
  })

  it("gives the usable input where that is below the window", () => {
    expect(Catalogue.lookup("gpt-5")).toMatchObject({ contextWindow: 400_000, maxInputTokens: 272_000 })
    expect(Catalogue.lookup("gpt-6.3-astra")).toMatchObject({ contextWindow: 1_050_000, maxInputTokens: 922_000 })
    expect(Catalogue.lookup("gpt-4o")).not.toHaveProperty("maxInputTokens")
  })

  it("charges a cache write as input where writing is free", () => {
    expect(Catalogue.lookup("gpt-5").prices).toEqual({ input: 1.25, output: 10, cacheRead: 0.125, cacheWrite: 1.25 })
  })

  it("counts more tokens for Claude's newer tokenizer", () => {
    expect(Catalogue.lookup("claude-opus-4-7").tokenRatio).toBeGreaterThan(
      Catalogue.lookup("claude-opus-4-6").tokenRatio!
    )
  })

  it.each([
    "",
    "my-model",
    "constructor",
    "gpt-oss:20b",
    "deepseek-r1:8b",
    "DeepSeek-R1-Distill-Qwen",
    "a.".repeat(999)
  ])("knows nothing of an unknown or self-hosted model (%#)", (name) => expect(Catalogue.lookup(name)).toEqual({}))
})

describe("layer", () => {
  const described = (model: string) => Catalogue.layer.pipe(Layer.provideMerge(Model.make("any", model, Layer.empty)))

  it.effect("describes each model of a program by its own name, with the user's corrections", () =>
    Effect.gen(function* () {
      const memoMap = yield* Layer.makeMemoMap
      const profileOf = (layer: Layer.Layer<never>) =>
        Effect.flatMap(Effect.scope, (scope) => Layer.buildWithMemoMap(layer, memoMap, scope)).pipe(
          Effect.flatMap(ModelProfile.fromContext)
        )
      expect(yield* profileOf(described("gpt-4o"))).toMatchObject({ model: "gpt-4o", contextWindow: 128_000 })
      const corrected = Layer.merge(described("gpt-5"), ModelProfile.override({ maxInputTokens: 9000 }))
      expect(yield* profileOf(corrected)).toMatchObject({ contextWindow: 400_000, maxInputTokens: 9000 })
    })
  )
})
