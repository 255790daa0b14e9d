import { describe, expect, it } from "@effect/vitest"
import { Deferred, Effect, Exit, Fiber, Stream } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { Middleware, Pipeline, Session } from "pleat"
import { ScriptedModel } from "pleat/testing"
import { ask, textsOf, through } from "./support.ts"

const echo = (model?: string) => ScriptedModel.make({ model, turns: (request) => textsOf(request).at(-1)! })

/** Replaces the prompt with the number of calls that the session has made. */
const counter = (bytes?: number) => {
  const calls = Session.slot("calls", () => 0, bytes === undefined ? undefined : () => bytes)
  return Middleware.make({
    name: "counter",
    beforeModel: (request, { session }) =>
      Effect.sync(() => {
        session.set(calls, session.get(calls) + 1)
        return { ...request, prompt: Prompt.make(String(session.get(calls))) }
      })
  })
}

const callsIn = (...ids: Array<string | undefined>) =>
  Effect.forEach(ids, (id) =>
    Effect.map(id === undefined ? ask() : Session.withId(ask(), id), ({ text }) => Number(text))
  )

describe("session state", () => {
  it.effect("is kept for each id, and for one call without an id", () =>
    Effect.gen(function* () {
      expect(yield* callsIn("a", "b", "a", undefined, undefined, " ", " ", "a")).toEqual([1, 1, 2, 1, 1, 1, 2, 3])
    }).pipe(through([counter()], echo()))
  )

  it.effect("is shared by the streams and the effects of one id", () =>
    Effect.gen(function* () {
      yield* Stream.runDrain(LanguageModel.streamText({ prompt: "hi" }).pipe(Session.withId("a")))
      expect(yield* callsIn("a")).toEqual([2])
    }).pipe(through([counter()], echo()))
  )

  it.effect("is shared by calls that overlap", () =>
    Effect.gen(function* () {
      const counts = yield* Effect.all([callsIn("a"), callsIn("a"), callsIn("a")], { concurrency: "unbounded" })
      expect(counts.flat().toSorted()).toEqual([1, 2, 3])
    }).pipe(through([counter()], echo()))
  )

  it.effect("is evicted past the byte cap, least recently used first", () =>
    Effect.gen(function* () {
      expect(yield* callsIn("a", "b", "a", "c", "a", "b")).toEqual([1, 1, 2, 1, 3, 1])
    }).pipe(through([counter(10_000)], echo()), Effect.provide(Session.layer({ maxBytes: 25_000 })))
  )

  it.effect("counts as used when it is only read", () =>
    Effect.gen(function* () {
      let made = 0
      const serial = Session.slot(
        "serial",
        () => ++made,
        () => 10_000
      )
      const reader = Middleware.make({
        name: "reader",
        beforeModel: (request, call) =>
          Effect.sync(() => ({ ...request, prompt: Prompt.make(`${call.session.get(serial)}`) }))
      })
      expect(yield* callsIn("a", "b", "a", "c", "a").pipe(through([reader], echo()))).toEqual([1, 2, 1, 3, 1])
    }).pipe(Effect.provide(Session.layer({ maxBytes: 25_000 })))
  )

  it.effect("survives a model switch only under a shared Session layer", () =>
    Effect.gen(function* () {
      const switching = Effect.forEach(["small", "large"], (name) =>
        callsIn("a").pipe(through([counter()], echo(name)))
      )
      expect(yield* switching).toEqual([[1], [1]])
      expect(yield* Effect.provide(switching, Session.layer())).toEqual([[1], [2]])
    })
  )

  it.each([-1, Number.NaN])("cannot be capped at %d bytes", (maxBytes) => {
    expect(() => Session.make({ maxBytes })).toThrow(/maxBytes/)
  })
})

const forking = (work: (call: Middleware.Call) => Effect.Effect<unknown>) =>
  Middleware.make({ name: "forking", afterModel: (_, call) => Effect.asVoid(call.fork(work(call))) })

/** Work that never ends, and the sessions in which it is running. */
const endless = () => {
  const running = new Set<string | undefined>()
  const middleware = forking(({ session }) =>
    Effect.acquireUseRelease(
      Effect.sync(() => running.add(session.id)),
      () => Effect.never,
      () => Effect.sync(() => running.delete(session.id))
    )
  )
  const started = (count: number) => Effect.repeat(Effect.yieldNow, { until: () => running.size === count })
  return { running, middleware, started }
}

describe("Session.forget", () => {
  it.effect("drops that session's state and tells each middleware", () =>
    Effect.gen(function* () {
      const told: Array<string> = []
      const store = Middleware.make({ name: "store", onForget: (id) => Effect.sync(() => told.push(id)) })
      const counts = yield* callsIn("a", "b").pipe(
        Effect.andThen(Session.forget("a")),
        Effect.andThen(callsIn("a", "b")),
        through([counter(), store], echo())
      )
      expect([counts, told]).toEqual([[1, 2], ["a"]])
    })
  )

  it.effect("stops that session's background work alone", () => {
    const { running, middleware, started } = endless()
    return Effect.gen(function* () {
      yield* callsIn("a", "b")
      yield* started(2)
      yield* Session.forget("a")
      expect([...running]).toEqual(["b"])
    }).pipe(through([middleware]))
  })

  it.effect("keeps a call in flight from writing the session back", () =>
    Effect.gen(function* () {
      const [sent, answer] = [yield* Deferred.make<void>(), yield* Deferred.make<string>()]
      const model = ScriptedModel.make((request, index) =>
        index > 0 ? textsOf(request)[0]! : Effect.andThen(Deferred.succeed(sent, undefined), Deferred.await(answer))
      )
      let writes = 0
      const writer = Middleware.make({
        name: "writer",
        afterModel: (_, { session }) => {
          session.set(
            Session.slot("late", () => 0),
            1
          )
          return session.unlessForgotten(Effect.sync(() => void writes++))
        }
      })
      yield* Effect.gen(function* () {
        const inFlight = yield* Effect.forkChild(callsIn("a"))
        yield* Deferred.await(sent)
        yield* Session.forget("a")
        yield* Deferred.succeed(answer, "1")
        yield* Fiber.join(inFlight)
        expect(writes).toBe(0)
        expect(yield* callsIn("a")).toEqual([1])
        expect(writes).toBe(1)
      }).pipe(through([counter(), writer], model))
    })
  )

  it.effect("tells every middleware even when one fails, then fails itself", () =>
    Effect.gen(function* () {
      const told: Array<string> = []
      const broken = Middleware.make({ name: "broken", onForget: () => Effect.fail("disk is full") })
      const store = Middleware.make({ name: "store", onForget: (id) => Effect.sync(() => told.push(id)) })
      const error = yield* Session.forget("a").pipe(Effect.flip, through([broken, store]))
      expect(error.message).toMatch(/"a".*disk is full/)
      expect(told).toEqual(["a"])
    })
  )
})

describe("background work", () => {
  it.effect("outlives the stream that started it, and settled waits for it", () =>
    Effect.gen(function* () {
      const gate = yield* Deferred.make<void>()
      let done = false
      yield* Effect.gen(function* () {
        yield* Stream.runDrain(LanguageModel.streamText({ prompt: "hi" }))
        const waiting = yield* Effect.forkChild(
          Effect.map(Pipeline.settled, () => done),
          { startImmediately: true }
        )
        yield* Deferred.succeed(gate, undefined)
        expect(yield* Fiber.join(waiting)).toBe(true)
      }).pipe(through([forking(() => Effect.map(Deferred.await(gate), () => (done = true)))]))
    })
  )

  it.effect("fails without failing a call", () =>
    Effect.gen(function* () {
      const exit = yield* ask().pipe(
        Effect.andThen(Pipeline.settled),
        Effect.andThen(ask()),
        through([forking(() => Effect.die("broken"))]),
        Effect.exit
      )
      expect(Exit.isSuccess(exit)).toBe(true)
    })
  )

  it.effect("has ended once the layer is closed", () =>
    Effect.gen(function* () {
      const { running, middleware, started } = endless()
      yield* Effect.andThen(callsIn("a", undefined), started(2)).pipe(through([middleware]))
      expect(running.size).toBe(0)
    })
  )
})
