import { describe, expect, it } from "@effect/vitest"
import { Deferred, Effect, Logger, Metric, Stream, Tracer } from "effect"
import { Middleware, Pipeline } from "pleat"
import { EventRecorder, ScriptedModel } from "pleat/testing"
import { alwaysRetry, ask, methods, overloaded, Ping, through } from "./support.ts"

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n)

const pinging = (count: number) =>
  Middleware.make({
    name: "pinging",
    afterModel: (_, call) => Effect.forEach(upTo(count), (n) => call.emit(new Ping({ n })), { discard: true })
  })

describe("onEvent", () => {
  it.effect("hears every event in order, however far behind it falls, and holds up neither calls nor other hooks", () =>
    Effect.gen(function* () {
      const [gate, caughtUp] = [yield* Deferred.make<void>(), yield* Deferred.make<void>()]
      const heard: Array<number> = []
      const slow = Middleware.make({
        name: "slow",
        onEvent: (event) => Effect.map(Deferred.await(gate), () => void heard.push((event as Ping).n))
      })
      const quick = Middleware.make({
        name: "quick",
        onEvent: (event) =>
          (event as Ping).n === 1499 ? Effect.asVoid(Deferred.succeed(caughtUp, undefined)) : Effect.void
      })
      yield* Effect.gen(function* () {
        yield* ask()
        yield* Deferred.await(caughtUp)
        expect(heard).toEqual([])
        yield* Deferred.succeed(gate, undefined)
        yield* Pipeline.settled
        expect(heard).toEqual(upTo(1500))
      }).pipe(through([slow, pinging(1500), quick]))
    })
  )

  it.effect("has heard everything before the layer closes and its resources are released", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const writer = Effect.acquireRelease(
        Effect.succeed(Middleware.make({ name: "writer", onEvent: () => Effect.sync(() => void log.push("write")) })),
        () => Effect.sync(() => log.push("close"))
      )
      yield* ask().pipe(through([writer, pinging(3)]))
      expect(log).toEqual(["write", "write", "write", "close"])
    })
  )

  it.effect("hears what background work emits as it is stopped", () =>
    Effect.gen(function* () {
      const recorder = EventRecorder.make()
      const started = yield* Deferred.make<void>()
      const work = Effect.andThen(Deferred.succeed(started, undefined), Effect.never)
      const forking = Middleware.make({
        name: "forking",
        afterModel: (_, call) => Effect.asVoid(call.fork(Effect.ensuring(work, call.emit(new Ping({ n: 1 })))))
      })
      yield* Effect.andThen(ask(), Deferred.await(started)).pipe(through([forking, recorder]))
      expect(recorder.events).toEqual([new Ping({ n: 1 })])
    })
  )

  it.effect("goes on after it has died, with a warning that names it", () =>
    Effect.gen(function* () {
      const heard: Array<number> = []
      const warnings: Array<unknown> = []
      const fragile = Middleware.make({
        name: "fragile",
        onEvent: (event) => {
          if ((event as Ping).n === 0) throw new Error("broken")
          return Effect.sync(() => void heard.push((event as Ping).n))
        }
      })
      const logger = Logger.layer([Logger.make(({ message }) => warnings.push(String(message)))])
      yield* ask().pipe(through([fragile, pinging(3)]), Effect.provide(logger))
      expect(heard).toEqual([1, 2])
      expect(warnings).toEqual([expect.stringContaining('"fragile"')])
    })
  )
})

describe("a reader of events", () => {
  it.effect("that falls behind blocks nothing and keeps only the newest", () =>
    Effect.gen(function* () {
      const stream = yield* Pipeline.Pipeline.use((pipeline) => pipeline.subscribe)
      yield* ask()
      const events = yield* Stream.runCollect(Stream.takeUntil(stream, (event) => (event as Ping).n === 2999))
      expect(events.map((event) => (event as Ping).n)).toEqual(upTo(3000).slice(-1024))
    }).pipe(through([pinging(3000)]))
  )
})

it.effect("a front end gets a block from the first middleware that renders each event, up to the last", () =>
  Effect.gen(function* () {
    const rendering = (name: string, wanted: (n: number) => boolean) =>
      Middleware.make({
        name,
        render: (event) => (event instanceof Ping && wanted(event.n) ? { id: `${event.n}`, text: name } : undefined)
      })
    const shown = []
    const show = Pipeline.onBlock((block, event) => Effect.sync(() => void shown.push([block.text, event.n])))
    yield* ask().pipe(
      through([show, pinging(3), rendering("first", (n) => n === 1), rendering("second", (n) => n > 0)])
    )
    expect(shown).toEqual([
      ["first", 1],
      ["second", 2]
    ])
  })
)

it.effect("a middleware's function that was not called is refused when the layer is built", () =>
  Effect.gen(function* () {
    const exit = yield* Effect.exit(ask().pipe(through([pinging(1), pinging])))
    expect(String(exit)).toContain("Pipeline entry 1 is no middleware")
  })
)

describe.each(Object.entries(methods))("the telemetry of a call for %s", (_, call) => {
  it.effect("has a span for each stage, counts calls and retries, and holds no message text", () =>
    Effect.gen(function* () {
      const spans: Array<Tracer.Span> = []
      const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1]! })
      const side = Middleware.make({
        name: "side",
        beforeModel: (request, { send, attempt }) =>
          attempt > 1 ? Effect.as(send(request), request) : Effect.succeed(request),
        afterModel: () => Effect.void
      })
      const model = ScriptedModel.make({
        turns: [overloaded, { reasoning: "SECRET", text: "{}" }],
        summaries: ["SECRET"]
      })
      const metrics = yield* call({ prompt: "SECRET" }).pipe(
        through([alwaysRetry, side], model),
        Effect.andThen(Metric.snapshot),
        Effect.withTracer(tracer),
        Effect.provideService(Metric.MetricRegistry, new Map())
      )

      expect(spans.map(({ name }) => name).filter((name) => name.startsWith("pleat"))).toEqual([
        "pleat.call",
        "pleat.side.beforeModel",
        "pleat.again.onError",
        "pleat.side.beforeModel",
        "pleat.summary",
        "pleat.side.afterModel"
      ])
      expect(spans.filter(({ status }) => status._tag !== "Ended")).toEqual([])
      expect(metrics).toMatchObject([
        { id: "pleat_retries", state: { count: 1 } },
        { id: "pleat_calls", attributes: { purpose: "summary" }, state: { count: 1 } },
        { id: "pleat_calls", attributes: { purpose: "turn" }, state: { count: 1 } }
      ])
      expect(JSON.stringify([metrics, spans.map(({ attributes }) => [...attributes])])).not.toContain("SECRET")
    })
  )
})
