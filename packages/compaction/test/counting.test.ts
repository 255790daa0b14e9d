import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Tool, Toolkit } from "effect/ai"
import { Compaction, CompactionEvent, Failure } from "pleat"
import * as T from "./support.ts"

describe("the count", () => {
  it.effect("forgets a high report once the view that it was made for is gone", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ background: false, model: { tokenMultiplier: 1.4 } })
      yield* app.replay(T.talk(16))
      expect([(yield* app.compactions).length, app.model.summaries.length]).toEqual([1, 1])
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("takes cached tokens once", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const history = T.talk(12)
      const { usage } = (yield* app.replay(history)).at(-1)
      expect(usage.cacheRead / usage.input).toBeGreaterThan(0.9)
      expect((yield* app.status(history)).tokens).toBe(usage.input)
    })
  )

  it.effect("includes the tools", () =>
    Effect.gen(function* () {
      const [bare, equipped] = [yield* T.start(), yield* T.start()]
      yield* bare.send(T.talk(11))
      yield* equipped.send(T.talk(11), { toolkit: T.reader({ description: T.prose(2_500) }).toolkit })
      expect([(yield* bare.compactions).length, (yield* equipped.compactions).length]).toEqual([0, 1])
      expect(equipped.refused()).toEqual([])
    })
  )

  it.effect("has a budget in bytes, under which old images become stubs", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { contextWindow: 200_000, profile: { maxRequestBytes: 1_000_000 } } })
      const shots = Array.from({ length: 30 }, (_, n) => [
        T.user(`Look ${n}.`, T.image(60_000, n)),
        T.assistant("Seen.")
      ])
      const history = shots.flat().slice(0, -1)
      const sent = (yield* app.replay(history)).at(-1)
      expect(T.textOf(sent)).toContain("[An attachment (image/png) was removed")
      expect(sent.prompt.content.at(-1)).toBe(history.at(-1))
      expect([app.model.summaries, app.refused()]).toEqual([[], []])
    })
  )

  it.effect("leaves room for the output limit of the provider's layer", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { profile: { outputLimit: 3_000 } } })
      yield* app.replay(T.talk(30))
      expect((yield* app.status([])).limit).toBe(5_000)
      expect(app.refused()).toEqual([])
    })
  )
})

describe("an overflow", () => {
  it.effect.each(["text", "object", "stream"])(
    "teaches an unknown window, once, and the call is answered (%s)",
    (method) =>
      Effect.gen(function* () {
        const app = yield* T.start({ model: { hideLimits: true, turns: () => "{}" } })
        yield* app.replay(T.talk(60), { method })
        expect(app.refused()).toHaveLength(1)
        expect(yield* app.events(CompactionEvent.WindowLearned)).toMatchObject([{ from: "overflow", limit: 8_000 }])
        expect((yield* app.compactions).map(({ trigger }) => trigger).slice(0, 2)).toEqual(["overflow", "auto"])
      })
  )

  it.effect("corrects a window that was set too high, for every session", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ contextWindow: 100_000, model: { hideLimits: true } })
      yield* app.send(T.talk(40), {}, "first")
      yield* app.send(T.talk(50), {}, "second")
      expect(app.refused()).toHaveLength(1)
    })
  )

  it.effect("that states no limit is met with a smaller request each time", () =>
    Effect.gen(function* () {
      const turns = (request) => (T.textOf(request).length > 12_000 ? new Failure.Overflow({ unit: "tokens" }) : "OK")
      const app = yield* T.start({ model: { contextWindow: 200_000, turns } })
      yield* app.send(T.talk(60))
      const lengths = app.model.turns.map((request) => T.textOf(request).length)
      expect(lengths).toEqual([...new Set(lengths)].sort((a, b) => b - a))
      expect(lengths.at(-1)).toBeLessThanOrEqual(12_000)
    })
  )

  it.effect("in bytes is mended too", () =>
    Effect.gen(function* () {
      const profile = { maxRequestBytes: 500_000 }
      const app = yield* T.start({ model: { contextWindow: 200_000, hideLimits: true, profile } })
      const shots = Array.from({ length: 10 }, (_, n) => [T.user("Look.", T.image(60_000, n)), T.assistant("Seen.")])
      const sent = yield* app.send([...shots.flat(), T.user("And?")])
      expect(sent.error).toBeUndefined()
      expect(yield* app.events(CompactionEvent.WindowLearned)).toMatchObject([{ unit: "bytes" }])
    })
  )

  it.effect("that nothing cures reaches the caller after a few attempts, and takes nothing from later calls", () =>
    Effect.gen(function* () {
      let broken = true
      const turns = () => (broken ? new Failure.Overflow({ unit: "tokens" }) : "OK")
      const app = yield* T.start({ model: { turns } })
      expect((yield* app.fails(T.talk(12)))._tag).toBe("Overflow")
      expect(app.model.turns.length).toBeLessThanOrEqual(6)
      broken = false
      expect((yield* app.send(T.talk(13))).prompt.content).toEqual(T.talk(13))
    })
  )

  it.effect("that happens once refuses no later request that the provider would take", () =>
    Effect.gen(function* () {
      const turns = (_, index) => (index === 0 ? new Failure.Overflow({ unit: "tokens" }) : "OK")
      const app = yield* T.start({ model: { contextWindow: 200_000, turns } })
      yield* app.send(T.talk(12))
      const long = T.user(T.prose(30_000))
      expect((yield* app.send([...T.talk(12), T.assistant("OK"), long])).prompt.content.at(-1)).toBe(long)
    })
  )

  it.effect("is not a rate limit that speaks of too many tokens", () =>
    Effect.gen(function* () {
      const body = JSON.stringify({ message: "Too many tokens, please wait before trying again." })
      const app = yield* T.start({ model: { turns: [Failure.fromResponse({ status: 429, headers: {}, body })] } })
      expect((yield* app.fails(T.talk(10)))._tag).toBe("Transient")
      expect([app.model.requests.length, yield* app.compactions]).toEqual([1, []])
    })
  )
})

it.effect("a server that truncates silently is noticed, and then never has to", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ model: { hideLimits: true, truncates: true } })
    const sent = yield* app.replay(T.talk(70))
    expect(yield* app.events(CompactionEvent.WindowLearned)).toMatchObject([{ from: "truncation" }])
    for (const request of sent.slice(-30)) expect(app.model.count(T.textOf(request))).toBeLessThan(8_000)
  })
)

describe("a report", () => {
  it.effect("that leaves out what was cached is not taken for truncation", () =>
    Effect.gen(function* () {
      const turns = () => ({ text: "OK", usage: { input: 2_020, cacheRead: 0, cacheWrite: 0 } })
      const app = yield* T.start({ model: { contextWindow: 128_000, turns } })
      expect((yield* app.replay(T.loop(12, 2_000))).at(-1).prompt.content).toEqual(T.loop(12, 2_000))
      expect(yield* app.events(CompactionEvent.WindowLearned)).toEqual([])
    })
  )

  it.effect.each(["text", "stream"])("that sums the passes around a provider's own tool is ignored (%s)", (method) =>
    Effect.gen(function* () {
      const search = Tool.providerDefined({ id: "test.search", customName: "search", providerName: "search" })()
      const searched = { text: "OK", toolCalls: [{ name: "search", providerExecuted: true }], usage: { input: 15_000 } }
      const app = yield* T.start({
        model: { contextWindow: 32_000, turns: (_, index) => (index === 0 ? searched : "OK") }
      })
      const history = [T.system(T.prose(3_000)), ...T.talk(12, 1_000)]
      const sent = yield* app.replay(history, { method, toolkit: Toolkit.make(search) })
      expect(sent.at(-1).prompt.content).toEqual(history)
    })
  )

  it.effect("that never comes makes no call wait", () =>
    Effect.gen(function* () {
      const turns = () => ({ text: "OK", usage: { input: undefined, cacheRead: undefined, cacheWrite: undefined } })
      const app = yield* T.start({ model: { contextWindow: 32_000, turns } })
      yield* app.replay(T.talk(150))
      expect(new Set((yield* app.compactions).map(({ prepared }) => prepared))).toEqual(new Set([true]))
    })
  )
})

describe("the trigger", () => {
  const firstAt = Effect.fnUntraced(function* (setup, within = (calls) => calls) {
    const app = yield* T.start({ model: { contextWindow: 20_000 }, ...setup })
    yield* within(app.replay(T.talk(45)))
    return Math.floor((yield* app.compactions)[0].before.tokens / 1_000)
  })

  it.effect("can be set in tokens or as a ratio", () =>
    Effect.gen(function* () {
      expect(yield* firstAt({})).toBe(17)
      expect(yield* firstAt({ trigger: 6_000 })).toBe(6)
      expect(yield* firstAt({ trigger: { ratio: 0.5 } })).toBe(10)
    })
  )

  it.effect("can be made earlier for one route, and not later", () =>
    Effect.gen(function* () {
      expect(yield* firstAt({ trigger: 10_000 }, Compaction.withTrigger(5_000))).toBe(5)
      expect(yield* firstAt({ trigger: 10_000 }, Compaction.withTrigger(15_000))).toBe(10)
    })
  )

  it.effect("waits for the floor", () =>
    Effect.gen(function* () {
      expect(yield* firstAt({ floor: 12_000 }, Compaction.withTrigger(5_000))).toBe(12)
    })
  )

  it.effect("is off when compaction is not enabled, and what cannot fit is refused", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ enabled: false })
      yield* app.replay(T.talk(16))
      expect((yield* app.fails(T.talk(30)))._tag).toBe("RequestTooLarge")
      expect(app.model.summaries).toEqual([])
      yield* app.compact(T.talk(30))
      expect(T.textOf(yield* app.send(T.talk(30)))).toContain("<compacted_context>")
    })
  )
})
