import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { Prompt } from "effect/ai"
import { ModelProfile, Opaque, Session } from "pleat"
import * as T from "./support.ts"

/** Pipelines over several models that share their sessions. */
const sharing = (...models) => {
  const services = Layer.succeed(Session.Sessions, Session.make())
  return Effect.forEach(models, (model, n) => T.start({ services, model: { model: `model-${n}`, ...model } }))
}

const opaqueOf = (sent) => T.partsOf(sent).filter(Opaque.of)

describe("a switch of model", () => {
  const history = T.talk(34)

  it.effect("to a smaller window compacts first", () =>
    Effect.gen(function* () {
      const [wide, narrow] = yield* sharing({ contextWindow: 64_000 }, {})
      yield* wide.send(history)
      yield* narrow.send(history)
      expect(yield* narrow.compactions).toMatchObject([{ trigger: "model-switch" }])
      expect(narrow.refused()).toEqual([])
    })
  )

  it.effect("on every turn wastes no summary that was written in the background", () =>
    Effect.gen(function* () {
      const services = Layer.succeed(Session.Sessions, Session.make())
      const apps = yield* Effect.forEach([0, 1], (n) =>
        T.start({ services, policy: "economy", model: { model: `model-${n}`, contextWindow: 64_000 } })
      )
      for (const [turn, request] of T.requestsOf(T.talk(120)).entries()) yield* apps[turn % 2].send(request)
      const compactions = (yield* Effect.forEach(apps, (app) => app.compactions)).flat()
      expect(compactions.length).toBeGreaterThan(0)
      expect(apps.flatMap(({ model }) => model.summaries)).toHaveLength(
        compactions.reduce((calls, { usage }) => calls + usage.calls, 0)
      )
    })
  )

  it.effect("to a wider one gives the originals back, and switching back costs nothing", () =>
    Effect.gen(function* () {
      const [narrow, wide] = yield* sharing({}, { contextWindow: 64_000 })
      const compacted = (yield* narrow.replay(history)).at(-1)
      const paid = narrow.model.summaries.length
      expect((yield* wide.send(history)).prompt.content).toEqual(history)
      expect((yield* narrow.send(history)).prompt.content).toEqual(compacted.prompt.content)
      expect([narrow.model.summaries.length, wide.model.summaries.length]).toEqual([paid, 0])
    })
  )

  it.effect("to a slightly wider one gives back as much as has room", () =>
    Effect.gen(function* () {
      const [narrow, wider] = yield* sharing({}, { contextWindow: 20_000 })
      const long = T.talk(80)
      const before = (yield* narrow.replay(long)).at(-1)
      const after = yield* wider.send(long)
      expect(after.usage.input).toBeGreaterThan(1.5 * before.usage.input)
      expect([wider.model.summaries, wider.refused()]).toEqual([[], []])
    })
  )

  it.effect("keeps what was compacted by hand", () =>
    Effect.gen(function* () {
      const [narrow, wide] = yield* sharing({}, { contextWindow: 64_000 })
      const { prompt } = yield* narrow.compact(history)
      expect((yield* wide.send(history)).prompt.content).toEqual(prompt.content)
    })
  )

  it.effect("uses no report from the model before", () =>
    Effect.gen(function* () {
      const [verbose, terse] = yield* sharing({ contextWindow: 64_000, tokenMultiplier: 3 }, {})
      yield* verbose.replay(T.talk(10))
      expect((yield* terse.send(T.talk(11))).prompt.content).toEqual(T.talk(11))
    })
  )
})

describe("native compaction", () => {
  it.effect("is replayed whole and first on every later request, with the envelope outside it", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { native: true } })
      const sent = (yield* app.replay([T.system("Be exact."), ...T.talk(25)])).slice(-6)
      const [{ mode }] = yield* app.compactions
      expect([mode, app.model.summaries.map(({ method }) => method)]).toEqual(["native", ["compact"]])
      for (const request of sent) {
        expect(request.prompt.content[1].content).toEqual(opaqueOf(sent[0]))
        expect(request.prompt.content[2].role).toBe("assistant")
        expect(T.textOf(request)).toContain(T.TASK)
      }
    })
  )

  it.effect("falls back to a summary when it returns nothing", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { native: true, summaries: [""] } })
      yield* app.replay(T.talk(18))
      expect(app.model.summaries.map(({ method }) => method)).toEqual(["compact", "generate"])
      expect(yield* app.compactions).toMatchObject([{ mode: "summary" }])
    })
  )

  it.effect("can be turned off", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ native: false, model: { native: true } })
      yield* app.replay(T.talk(18))
      expect(app.model.summaries.map(({ method }) => method)).toEqual(["generate"])
    })
  )

  it.effect("is rebuilt from the history for another provider", () =>
    Effect.gen(function* () {
      const [own, other] = yield* sharing({ native: true }, {})
      yield* own.replay(T.talk(20))
      expect(opaqueOf(yield* other.send(T.talk(20)))).toEqual([])
      expect(T.textOf(other.model.summaries[0])).toContain("reply-0.")
      expect(other.refused()).toEqual([])
    })
  )
})

describe("signed reasoning", () => {
  const turns = (_, index) => ({ reasoning: `thought-${index}`, text: T.prose(400) })
  const converse = Effect.fnUntraced(function* (app, count, from = []) {
    const history = [...from]
    for (let n = 0; n < count; n++) {
      history.push(T.user(`ask-${n}.`))
      history.push(...Prompt.fromResponseParts(yield* app.ask(history)).content)
      yield* T.idle
    }
    return history
  })
  const thoughtsOf = (sent) => T.partsOf(sent).filter(({ type }) => type === "reasoning")

  it.effect("is removed whole after a rewrite where it is bound, and what is thought later is kept", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { turns, profile: { reasoning: "bound" } } })
      yield* converse(app, 40)
      const counts = app.model.turns.map((sent) => thoughtsOf(sent).length)
      const drops = counts.filter((count, n) => n > 0 && count !== counts[n - 1] + 1)
      expect(drops).toEqual((yield* app.compactions).map(() => 0))
      expect([drops.length > 1, app.refused()]).toEqual([true, []])
    })
  )

  it.effect("stays in the tail where the provider needs it", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { turns, profile: { reasoning: "keep" } } })
      yield* converse(app, 20)
      expect(yield* app.compactions).toHaveLength(1)
      for (const sent of app.model.turns) {
        expect(thoughtsOf(sent)).toHaveLength(sent.prompt.content.filter(({ role }) => role === "assistant").length)
      }
    })
  )

  it.effect("is refused once by a model not known to bind it, and never again", () =>
    Effect.gen(function* () {
      const services = ModelProfile.override({ reasoning: undefined })
      const app = yield* T.start({ services, model: { turns, profile: { reasoning: "bound" } } })
      yield* converse(app, 50)
      expect((yield* app.compactions).length).toBeGreaterThan(2)
      expect(app.refused()).toEqual([expect.stringContaining("signature")])
    })
  )

  it.effect("is not refused after an undo", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ trigger: 3_000, model: { turns, profile: { reasoning: "bound" } } })
      const history = yield* converse(app, 11)
      expect(yield* app.undo(history)).toBeDefined()
      yield* converse(app, 2, history)
      expect(app.refused()).toEqual([])
    })
  )
})
