import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { Trigger } from "pleat"
import * as T from "./support.ts"

const CACHED = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 }
const UNCACHED = { input: 3, output: 15, cacheRead: 3, cacheWrite: 3 }

/** Holds a conversation in a wide window, and adds up what the provider would charge for it. */
const run = Effect.fnUntraced(function* (policy, { turns = 150, prices = CACHED, pause = () => "10 seconds" } = {}) {
  const model = { contextWindow: 200_000, profile: { prices }, summaries: () => T.prose(1_000) }
  const app = yield* T.start({ policy, model })
  for (const [n, request] of T.requestsOf(T.talk(turns, 800)).entries()) {
    yield* app.send(request)
    yield* TestClock.adjust(pause(n))
  }
  const charges = app.model.requests.map(
    ({ usage }) =>
      usage.cacheRead * prices.cacheRead + usage.cacheWrite * prices.cacheWrite + usage.output * prices.output
  )
  return { bill: charges.reduce((a, b) => a + b), summaries: app.model.summaries, compactions: yield* app.compactions }
})

describe("economy", () => {
  it.effect("does nothing on a short conversation", () =>
    Effect.gen(function* () {
      expect(yield* run("economy", { turns: 20 })).toMatchObject({ summaries: [], compactions: [] })
    })
  )

  it.effect.each([
    ["a warm cache", {}],
    ["no cache discount", { prices: UNCACHED }],
    ["a cache that expires every tenth turn", { pause: (n) => (n % 10 === 9 ? "10 minutes" : "10 seconds") }],
    ["a cache that always expires", { pause: () => "10 minutes" }]
  ])("costs well under fit with %s", ([, conditions]) =>
    Effect.gen(function* () {
      const [economy, fit] = [yield* run("economy", conditions), yield* run("fit", conditions)]
      expect(economy.bill / fit.bill).toBeLessThan(0.6)
    })
  )

  it.effect("compacts less often when output is dearer, and more often when reads are", () =>
    Effect.gen(function* () {
      const runs = yield* Effect.forEach([{ ...CACHED, output: 150 }, CACHED, UNCACHED], (prices) =>
        run("economy", { prices })
      )
      const [rare, usual, frequent] = runs.map(({ compactions }) => compactions.length)
      expect([rare < usual, usual < frequent]).toEqual([true, true])
    })
  )

  it.effect("explains each decision in its event, and makes no call wait while the cache is warm", () =>
    Effect.gen(function* () {
      const { compactions } = yield* run("economy")
      expect(compactions.length).toBeGreaterThan(1)
      for (const { reason, prepared } of compactions) {
        const { paid, price, carried, summaryCall, rewrite, rereads } = reason.figures
        expect([reason.rule, prepared, paid >= price]).toEqual(["economy", true, true])
        expect(paid).toBeCloseTo((carried * CACHED.cacheRead) / 1e6)
        expect(price).toBeCloseTo(summaryCall + rewrite + rereads)
      }
    })
  )

  it.effect("prefers a moment when the cache has expired anyway", () =>
    Effect.gen(function* () {
      const warm = yield* run("economy", { turns: 40 })
      const cold = yield* run("economy", { turns: 40, pause: (n) => (n === 39 ? "1 hour" : "10 seconds") })
      expect(warm.compactions).toEqual([])
      expect(cold.compactions).toMatchObject([{ reason: { rule: "economy-cache-expired" } }])
    })
  )
})

it.effect("a trigger of one's own decides, and a request that would not fit overrules it", () =>
  Effect.gen(function* () {
    const reason = { rule: "mine", figures: {} }
    const eager = Trigger.layer(({ tokens }) =>
      tokens > 3_000 ? { action: "compact", when: "now", reason } : { action: "keep" }
    )
    const [first, second] = [
      yield* T.start({ services: eager }),
      yield* T.start({ services: Trigger.layer(() => ({ action: "keep" })) })
    ]
    yield* Effect.all([first.replay(T.talk(8)), second.replay(T.talk(20))])
    expect(yield* first.compactions).toMatchObject([{ reason }])
    expect(yield* second.compactions).toMatchObject([{ reason: { rule: "limit" } }])
  })
)
