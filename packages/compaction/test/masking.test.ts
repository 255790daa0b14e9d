import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Recall } from "pleat"
import * as T from "./support.ts"

const resultsOf = (sent) => T.partsOf(sent).flatMap((part) => (part.type === "tool-result" ? [part.result] : []))

describe("masking", () => {
  it.effect("turns old results into stubs with no model call, and keeps the newest whole", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const results = resultsOf((yield* app.replay(T.loop(10, 800))).at(-1))
      expect(results).toHaveLength(10)
      expect(results[0]).toBe("[This output was removed to save space]")
      expect(results.at(-1)).toBe(T.prose(800, "output-9."))
      expect(yield* app.compactions).toMatchObject([{ mode: "mask", usage: { calls: 0 } }])
      expect(app.model.summaries).toEqual([])
    })
  )

  it.effect("takes repeated reads first, and nothing else when that is enough", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const reads = Array.from({ length: 9 }, (_, n) => [
        T.assistant(T.call(`r${n}`, { path: "queue.ts" })),
        T.tool(T.result(`r${n}`, T.prose(800, `version-${n}`)))
      ])
      const results = resultsOf(yield* app.send([...T.loop(1, 300), ...reads.flat()]))
      expect(results[0]).toContain("output-0.")
      expect(new Set(results.slice(1, -1))).toEqual(
        new Set(["[This output was removed, since the same file was read again later]"])
      )
      expect(results.at(-1)).toContain("version-8")
    })
  )

  it.effect("leaves in the tail the different answers to one call that reads no file", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const pages = Array.from({ length: 17 }, (_, n) => [
        T.assistant(T.call(`p${n}`, { query: "orders" }, "next_page")),
        T.tool(T.result(`p${n}`, T.prose(400, `page-${n}.`), "next_page"))
      ])
      const results = resultsOf(yield* app.send([T.user(T.TASK), ...pages.flat()]))
      expect(results.slice(-2)).toEqual([T.prose(400, "page-15."), T.prose(400, "page-16.")])
    })
  )

  it.effect("spares exempt tools", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: { exemptTools: ["plan"] } })
      const plan = [T.assistant(T.call("p", {}, "plan")), T.tool(T.result("p", T.prose(300, "the-plan"), "plan"))]
      const results = resultsOf(yield* app.send([T.user(T.TASK), ...plan, ...T.steps(9, 800)]))
      expect(results.slice(0, 2)).toEqual([T.prose(300, "the-plan"), "[This output was removed to save space]"])
    })
  )

  it.effect("leaves a warm prefix alone until the trigger fires, and then edits it once", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { contextWindow: 32_000 } })
      const sent = yield* app.replay(T.loop(50, 800))
      const misses = sent.slice(1).filter(({ usage }, n) => usage.cacheRead < sent[n].usage.input)
      expect(misses).toHaveLength(1)
      expect(sent[sent.indexOf(misses[0]) - 1].usage.input).toBeGreaterThan(26_000)
    })
  )

  it.effect("gives way to a summary when it would free too little to last", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.replay([...T.loop(2, 600), ...T.exchanges(15)])
      expect(yield* app.compactions).toMatchObject([{ mode: "summary" }])
    })
  )

  it.effect("points to recall only when the agent has it", () =>
    Effect.gen(function* () {
      const [without, equipped] = [yield* T.start(), yield* T.start()]
      const toolkit = Effect.provide(Recall.toolkit, Recall.layer)
      expect(T.textOf(yield* without.send(T.loop(10, 800)))).not.toContain("recall")
      expect(resultsOf(yield* equipped.send(T.loop(10, 800), { toolkit }))[0]).toContain(
        "recall_read has it as message 2"
      )
    })
  )
})
