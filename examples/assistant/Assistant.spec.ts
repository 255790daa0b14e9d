/** The application's own test. It keeps the real pipeline and swaps the provider for a scripted one, so it needs no key. */
import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer } from "effect"
import { TestClock } from "effect/testing"
import { Failure } from "pleat"
import { ScriptedModel, SimulatedModel } from "pleat/testing"
import { Assistant } from "./Assistant.ts"

const withProvider = (provider: ScriptedModel.ScriptedModel) =>
  Effect.provide(Assistant.layerWithoutProvider.pipe(Layer.provide(provider.layer)))

const openTicket = Assistant.use((assistant) => assistant.open("ticket-42"))

it.effect("still knows the order number long after the window has filled", () => {
  const provider = SimulatedModel.make({ contextWindow: 4096, turns: () => "We are looking into it. ".repeat(80) })
  return Effect.gen(function* () {
    const ticket = yield* openTicket
    yield* ticket.ask("Order A-1729 has not arrived.")
    for (let turn = 0; turn < 30; turn++) yield* ticket.ask("Any news?")

    expect(provider.summaries.length).toBeGreaterThan(1)
    expect(provider.requests.filter((request) => request.error)).toEqual([])
    expect(JSON.stringify(provider.turns.at(-1)?.prompt)).toContain("A-1729")
  }).pipe(withProvider(provider))
})

it.effect("waits out a rate limit", () => {
  const provider = ScriptedModel.make([
    new Failure.Transient({ kind: "rate-limit", retryAfterMillis: 30_000 }),
    "Hello."
  ])
  return Effect.gen(function* () {
    const ticket = yield* openTicket
    const answer = yield* Effect.forkChild(ticket.ask("Hello?"))
    yield* TestClock.adjust("29 seconds")
    expect(provider.requests).toHaveLength(1)
    yield* TestClock.adjust("1 second")
    expect(yield* Fiber.join(answer)).toBe("Hello.")
  }).pipe(withProvider(provider))
})

it.effect("turns away a message that cannot fit, without paying for a call", () => {
  const provider = SimulatedModel.make({ contextWindow: 4096 })
  return Effect.gen(function* () {
    const ticket = yield* openTicket
    expect(yield* ticket.ask("A line of the log. ".repeat(2000))).toBe("That is too long. Please send less.")
    expect(provider.requests).toEqual([])
  }).pipe(withProvider(provider))
})
