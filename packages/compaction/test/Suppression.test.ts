import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { TestClock } from "effect/testing"
import { CompactionEvent, Failure, Session, Suppression } from "pleat"
import * as T from "./support.ts"

/** An agent in a tool loop that is past the trigger and far from the window, whose summaries fail while told to. */
const failing = Effect.fnUntraced(function* (failure, setup = {}) {
  const summariser = { failure }
  const model = { contextWindow: 64_000, summaries: () => summariser.failure ?? "A summary.", ...setup.model }
  const app = yield* T.start({ trigger: 3_000, mask: false, background: false, ...setup, model })
  let history = T.loop(10)
  let steps = 10
  /** Says whether a summary was tried. */
  const go = Effect.fnUntraced(function* (next) {
    const before = app.model.summaries.length
    yield* Effect.ignore(app.send((history = next)))
    return app.model.summaries.length > before
  })
  yield* go(history)
  return {
    ...app,
    summariser,
    history: () => history,
    step: Effect.suspend(() => go([...history, ...T.steps(1, 10, steps++)])),
    speak: Effect.suspend(() => go([...history, T.assistant("Well?"), T.user("Go on.")])),
    rewind: Effect.suspend(() => go(history.slice(0, -4))),
    state: Effect.suspend(() => Effect.map(app.status(history), ({ suppression }) => suppression.state))
  }
})

const transient = (kind, retryAfterMillis?) => new Failure.Transient({ kind, retryAfterMillis })

describe("backing off", () => {
  const causes = [
    ...["rate-limit", "overload", "network", "timeout"].map((kind) => [kind, transient(kind)]),
    ["rejected", ""]
  ]
  it.effect.each(causes)("follows %s, until the user speaks", ([, failure]) =>
    Effect.gen(function* () {
      const agent = yield* failing(failure)
      expect([yield* agent.state, yield* agent.step, yield* agent.speak]).toEqual(["backing-off", false, true])
    })
  )

  it.effect("runs out, later on each repeat", () =>
    Effect.gen(function* () {
      const agent = yield* failing(T.overloaded)
      const tries = []
      for (let second = 1; second <= 40; second++) {
        yield* TestClock.adjust("1 second")
        if (yield* agent.step) tries.push(second)
      }
      expect(tries).toEqual([5, 15, 35])
    })
  )

  it.effect("lasts as long as the provider asks", () =>
    Effect.gen(function* () {
      const agent = yield* failing(transient("rate-limit", 90_000))
      yield* TestClock.adjust("89 seconds")
      expect(yield* agent.step).toBe(false)
      yield* TestClock.adjust("1 second")
      expect(yield* agent.step).toBe(true)
    })
  )
})

it.effect.each(["quota", "authentication"])("a failure of %s holds until that model answers", (kind) =>
  Effect.gen(function* () {
    const denied = new Failure.Denied({ kind })
    const agent = yield* failing(denied, { model: { turns: [denied, denied, "OK", "OK"] } })
    yield* TestClock.adjust("1 day")
    expect([yield* agent.state, yield* agent.speak]).toEqual(["until-success", false])
    expect([yield* agent.step, yield* agent.step]).toEqual([false, true])
  })
)

describe("sticky", () => {
  const invalid = new Failure.Invalid({})

  it.effect.each([invalid, new Failure.Overflow({ unit: "tokens" })])(
    "follows $_tag, and outlasts time and talk",
    (failure) =>
      Effect.gen(function* () {
        const agent = yield* failing(failure)
        yield* TestClock.adjust("1 day")
        expect([yield* agent.state, yield* agent.step, yield* agent.speak]).toEqual(["sticky", false, false])
      })
  )

  it.effect("is cleared by a rewind", () =>
    Effect.gen(function* () {
      expect(yield* (yield* failing(invalid)).rewind).toBe(true)
    })
  )

  it.effect("is cleared by a manual compaction that succeeds, and not by one that fails", () =>
    Effect.gen(function* () {
      const agent = yield* failing(invalid)
      expect((yield* Effect.flip(agent.compact(agent.history())))._tag).toBe("Invalid")
      expect(yield* agent.state).toBe("sticky")
      agent.summariser.failure = undefined
      yield* agent.compact(agent.history())
      expect(yield* agent.state).toBe("none")
    })
  )

  it.effect("is cleared by a model switch", () =>
    Effect.gen(function* () {
      const services = Layer.succeed(Session.Sessions, Session.make())
      const agent = yield* failing(invalid, { services })
      const other = yield* T.start({ trigger: 3_000, mask: false, services, model: { model: "other" } })
      yield* other.send(agent.history())
      expect(yield* other.compactions).toMatchObject([{ mode: "summary", trigger: "model-switch" }])
    })
  )

  it.effect("follows a compaction that the provider's count does not show, so paid calls do not loop", () =>
    Effect.gen(function* () {
      const turns = (request) => ({ text: "OK", usage: { input: 9_000 + Math.round(T.textOf(request).length / 3.5) } })
      const app = yield* T.start({ trigger: 8_000, model: { contextWindow: 64_000, turns } })
      yield* app.replay(T.talk(60))
      expect(app.model.summaries.length).toBeLessThanOrEqual(2)
      expect(yield* app.events(CompactionEvent.CompactionFailed)).toMatchObject([
        { cause: "NoProgress", suppression: "sticky" }
      ])
    })
  )
})

it.effect("nothing is paid for while the system prompt alone is over the trigger", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ trigger: 3_000, model: { contextWindow: 64_000 } })
    yield* app.replay([T.system(T.prose(4_000)), ...T.talk(30)])
    expect(app.model.summaries).toEqual([])
  })
)

it.effect("requests still fit under any state", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ background: false, model: { summaries: () => new Failure.Invalid({}) } })
    const sent = yield* app.replay(T.talk(80))
    expect(app.model.summaries.length).toBeLessThanOrEqual(2)
    expect(sent.filter(({ error }) => error)).toEqual([])
    expect(new Set((yield* app.compactions).map(({ mode }) => mode))).toEqual(new Set(["envelope"]))
    expect(T.textOf(sent.at(-1))).toContain(T.TASK)
  })
)

it("a later failure never weakens the state", () => {
  const attempt = { now: 0, model: "m", repeats: 0 }
  const causes = [
    T.overloaded,
    transient("rate-limit", 60_000),
    new Failure.Denied({ kind: "quota" }),
    new Failure.Invalid({})
  ]
  const states = causes.map((cause) => Suppression.afterFailure(Suppression.none, cause, attempt))
  expect(new Set(states.map((state) => JSON.stringify(state))).size).toBe(4)
  for (const [held, state] of states.entries()) {
    for (const [later, cause] of causes.entries()) {
      expect(Suppression.afterFailure(state, cause, attempt)).toEqual(states[Math.max(held, later)])
    }
  }
})
