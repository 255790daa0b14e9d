import { describe, expect, it } from "@effect/vitest"
import { Clock, Effect, Fiber } from "effect"
import { TestClock } from "effect/testing"
import { CompactionEvent, Compactor, Session } from "pleat"
import * as T from "./support.ts"

/** In a window of 8,000, `talk(15)` is due a background pass and `talk(17)` is past the trigger. */
const [NEAR, PAST] = [T.talk(15), T.talk(17)]

/** A summariser that never answers, and counts how many calls are open. */
const stuck = () => {
  const calls = { open: 0, most: 0 }
  const opened = Effect.sync(() => (calls.most = Math.max(calls.most, ++calls.open)))
  const summaries = () =>
    Effect.ensuring(
      Effect.andThen(opened, Effect.never),
      Effect.sync(() => calls.open--)
    )
  return { calls, summaries }
}

/** Makes each call up to `history`, and does not wait for the pass. */
const approach = (app, id = "s", history = NEAR) =>
  Effect.forEach(T.requestsOf(history), (request) => Effect.andThen(app.ask(request, {}, id), T.idle))

describe("the background pass", () => {
  it.effect.each(["text", "stream"])("lets no turn wait for a summariser as slow as five turns (%s)", (method) =>
    Effect.gen(function* () {
      const summaries = () => ({ text: T.prose(500), delay: "50 seconds" })
      const app = yield* T.start({ model: { contextWindow: 32_000, summaries } })
      // Each turn adds 1% of the window, and then ten seconds pass.
      for (const request of T.requestsOf(T.talk(300, 306))) {
        const call = yield* Effect.forkChild(app.ask(request, { method }))
        yield* T.idle
        expect(call.pollUnsafe()?._tag, `at ${yield* Clock.currentTimeMillis} ms`).toBe("Success")
        yield* TestClock.adjust("10 seconds")
      }
      yield* TestClock.adjust("1 minute")
      const compactions = yield* app.compactions
      expect(compactions.length).toBeGreaterThan(3)
      for (const each of compactions)
        expect(each).toMatchObject({ prepared: true, durationMillis: 0, usage: { calls: 1 } })
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("is swapped in at the trigger with no further call", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.replay(NEAR)
      expect([app.model.summaries.length, yield* app.compactions]).toEqual([1, []])
      yield* app.send(PAST)
      expect(app.model.summaries).toHaveLength(1)
      expect(yield* app.compactions).toMatchObject([{ mode: "summary", prepared: true }])
    })
  )

  it.effect("is merged with the rest by a second pass when too much has come since", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { summaries: ["first-note"] } })
      yield* app.replay(NEAR)
      yield* app.send(T.talk(28))
      const second = T.textOf(app.model.summaries[1])
      expect(second).toMatch(/first-note[^]*reply-16\./)
      expect(second).not.toContain("reply-3.")
      expect(yield* app.compactions).toMatchObject([{ prepared: false, usage: { calls: app.model.summaries.length } }])
    })
  )

  it.effect("that fails is followed by a single pass at the trigger", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { summaries: [T.overloaded] } })
      yield* app.replay(PAST)
      expect(app.model.summaries).toHaveLength(2)
      expect(yield* app.events(CompactionEvent.CompactionFailed)).toMatchObject([{ background: true }])
      expect(yield* app.compactions).toMatchObject([{ mode: "summary", prepared: false }])
    })
  )

  it.effect("replaces only what it saw, when messages are appended while it runs", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { summaries: () => ({ text: "note", delay: "1 minute" }) } })
      yield* approach(app)
      const later = [T.assistant("appended-reply"), T.user("appended-ask")]
      yield* app.ask([...NEAR, ...later])
      yield* TestClock.adjust("1 minute")
      const sent = yield* app.send([...NEAR, ...later, ...T.exchanges(3, 400, 15)])
      expect(yield* app.compactions).toMatchObject([{ prepared: true }])
      expect(sent.prompt.content).toEqual(expect.arrayContaining(later))
    })
  )

  const rewritten = {
    cleared: [T.user("Something else."), ...T.exchanges(17, 400, 100)],
    edited: PAST.with(1, T.assistant(T.prose(400, "edited")))
  }
  it.effect.each(Object.keys(rewritten))("is thrown away when the history was %s", (how) =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { summaries: ["stale-note"] } })
      yield* app.replay(NEAR)
      expect(T.textOf(yield* app.send(rewritten[how]))).toContain("<compacted_context>")
      expect(app.model.requests.map(T.textOf).join()).not.toContain("stale-note")
    })
  )

  it.effect("runs once for each session, within the limit on summary calls, and ends with the layer", () =>
    Effect.gen(function* () {
      const { calls, summaries } = stuck()
      const app = yield* T.start({ maxConcurrentSummaries: 3, model: { summaries } })
      yield* approach(app, "s", T.talk(16))
      expect(calls.open).toBe(1)
      for (const id of "abcde") yield* approach(app, id)
      yield* app.close
      expect(calls).toEqual({ open: 0, most: 3 })
    })
  )

  it.effect("ends when its session is forgotten", () =>
    Effect.gen(function* () {
      const { calls, summaries } = stuck()
      const app = yield* T.start({ model: { summaries } })
      yield* approach(app)
      yield* app.run(Session.forget("s"))
      expect(calls).toEqual({ open: 0, most: 1 })
    })
  )
})

it.effect("a soft request is met at the user's next turn, and never inside a tool loop", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    yield* app.replay(T.loop(6))
    yield* app.run(Compactor.compactSoon)
    yield* app.send(T.loop(7))
    yield* app.send([...T.loop(8), T.user("A word in the middle of the loop.")])
    expect(yield* app.compactions).toEqual([])
    const answered = [...T.loop(8), T.user("A word in the middle of the loop."), T.assistant("Done."), T.user("Next.")]
    yield* app.send(answered)
    yield* app.send([...answered, ...T.exchanges(4)])
    expect(yield* app.compactions).toMatchObject([{ reason: { rule: "requested" }, prepared: true }])
  })
)

it.effect("an interrupted compaction commits nothing and suppresses nothing", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ model: { summaries: (_, index) => (index === 0 ? Effect.never : "later") } })
    const call = yield* Effect.forkChild(app.ask(T.talk(20)))
    yield* T.idle
    yield* Fiber.interrupt(call)
    expect(yield* app.status(T.talk(20))).toMatchObject({ artifact: undefined, suppression: { state: "none" } })
    expect(T.textOf(yield* app.send(T.talk(20)))).toContain("later")
  })
)
