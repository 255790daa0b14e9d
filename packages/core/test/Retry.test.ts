import { expect, it } from "@effect/vitest"
import { Clock, Effect, Fiber, Layer, Schedule, Stream } from "effect"
import { LanguageModel } from "effect/ai"
import { TestClock } from "effect/testing"
import { Failure, Middleware, Pipeline, Retry } from "pleat"
import { ScriptedModel } from "pleat/testing"

const busy = new Failure.Transient({ kind: "overload" })
const limited = (retryAfterMillis: number) => new Failure.Transient({ kind: "rate-limit", retryAfterMillis })
const doubling = Schedule.exponential("1 second")

const text = Effect.map(LanguageModel.generateText({ prompt: "Hi" }), (response) => response.text)
const streamed = Stream.mkString(
  Stream.map(LanguageModel.streamText({ prompt: "Hi" }), (part) => (part.type === "text-delta" ? part.delta : ""))
)

/** What `call` gave, or the tag of its failure, and the time of each request in milliseconds. */
const run = Effect.fnUntraced(function* (
  script: ScriptedModel.Options,
  middleware: ReadonlyArray<Middleware.Middleware>,
  call: typeof text = text
) {
  const times: Array<number> = []
  const onRequest = () => Effect.map(Clock.currentTimeMillis, (now) => void times.push(now))
  const model = Layer.provide(Pipeline.layer(middleware), ScriptedModel.make({ ...script, onRequest }).layer)
  const fiber = yield* call.pipe(
    Effect.catch((error) => Effect.succeed(Failure.classify(error)._tag)),
    Effect.provide(model),
    Effect.forkChild({ startImmediately: true })
  )
  yield* TestClock.adjust("1 hour")
  return { result: yield* Fiber.join(fiber), times }
})

it.effect.each([text, streamed])("waits as the schedule says, and then gives the reply (%#)", (call) =>
  Effect.gen(function* () {
    const outcome = yield* run({ turns: [busy, busy, "Hello"] }, [Retry.middleware({ schedule: doubling })], call)
    expect(outcome).toEqual({ result: "Hello", times: [0, 1000, 3000] })
  })
)

it.effect("gives up after four retries by default, with the provider's failure", () =>
  Effect.gen(function* () {
    const { result, times } = yield* run({ turns: () => busy }, [Retry.middleware()])
    expect([result, times.length]).toEqual(["Transient", 5])
  })
)

it.effect("waits for the longer of the schedule's delay and the provider's", () =>
  Effect.gen(function* () {
    const turns = [limited(30_000), limited(10), "Hello"]
    expect((yield* run({ turns }, [Retry.middleware({ schedule: doubling })])).times).toEqual([0, 30_000, 32_000])
  })
)

it.effect("fails at once when the provider asks for too long a wait", () =>
  Effect.gen(function* () {
    const outcome = yield* run({ turns: [limited(60_001), "Hello"] }, [Retry.middleware()])
    expect(outcome).toEqual({ result: "Transient", times: [0] })
  })
)

it.effect("starts the schedule afresh for each call", () =>
  Effect.gen(function* () {
    const turns = [busy, "One", busy, "Two"]
    const outcome = yield* run({ turns }, [Retry.middleware({ schedule: doubling })], Effect.andThen(text, text))
    expect(outcome).toEqual({ result: "Two", times: [0, 1000, 1000, 2000] })
  })
)

it.effect.each([
  new Failure.Denied({ kind: "quota" }),
  new Failure.Overflow({ unit: "tokens" }),
  new Failure.Invalid()
])("does not repeat what waiting cannot mend: $_tag", (failure) =>
  Effect.gen(function* () {
    expect(yield* run({ turns: [failure, "Hello"] }, [Retry.middleware()])).toEqual({
      result: failure._tag,
      times: [0]
    })
  })
)

it.effect("does not repeat a stream that has begun to reach the caller", () =>
  Effect.gen(function* () {
    const outcome = yield* run({ turns: [{ text: "Hel", fail: busy }, "Hello"] }, [Retry.middleware()], streamed)
    expect(outcome).toEqual({ result: "Transient", times: [0] })
  })
)

it.effect("leaves a summary call to the middleware that made it", () =>
  Effect.gen(function* () {
    const summarising = Middleware.make({
      name: "summarising",
      beforeModel: (request, call) => Effect.as(call.send(request), request)
    })
    const outcome = yield* run({ summaries: [busy, "Summary"] }, [summarising, Retry.middleware()])
    expect(outcome).toEqual({ result: "Transient", times: [0] })
  })
)
