import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer, Metric, Ref, Schema, Stream, Tracer } from "effect"
import { Chat, LanguageModel, ResponseIdTracker, Tool, Toolkit } from "effect/ai"
import { Persistence } from "effect/persistence"
import * as T from "./support.ts"

it.effect.each([
  [{ contextWindow: 0 }, "contextWindow"],
  [{ contextWindow: "200k" }, "contextWindow"],
  [{ contextWindw: 8_000 }, "contextWindw"],
  [{ trigger: { ratio: 80 } }, "trigger"],
  [{ contextWindow: 8_000, trigger: 9_000 }, "trigger"],
  [{ contextWindow: 8_000, outputReserve: 8_000 }, "outputReserve"],
  [{ trigger: 4_000, floor: 5_000 }, "floor"],
  [{ policy: "cheap" }, "policy"],
  [{ tail: { tokens: Number.NaN } }, "tail"],
  [{ summary: { timeout: "soon" } }, "timeout"]
])("the options %j fail when the layer is built, naming %s", ([options, name]) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(T.start(options))
    expect([error._tag, error.message]).toEqual(["InvalidOptions", expect.stringContaining(name)])
  })
)

describe("an approved tool call", () => {
  const pending = [T.assistant(T.call("c", {}), T.asks("c")), T.tool(T.answers("c"))]
  const ways = ["text", "object", "stream"].flatMap((method) => [
    [method, "a summary", {}],
    [method, "an overflow", { hideLimits: true }]
  ])

  it.effect.each(ways)("runs once and reaches caller and model (%s, across %s)", ([method, , model]) =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { ...model, turns: () => "{}" } })
      const { toolkit, runs } = T.reader({ needsApproval: true, output: "the-output" })
      const parts = yield* app.ask([...T.talk(25), ...pending], { method, toolkit })
      expect([runs.count, (yield* app.compactions).length]).toEqual([1, 1])
      expect(parts.filter(({ type }) => type === "tool-result")).toMatchObject([{ id: "c", result: "the-output" }])
      expect(T.partsOf(app.model.turns.at(-1)).at(-1)).toMatchObject({ id: "c", result: "the-output" })
    })
  )

  it.effect("has its result counted", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.send([...T.talk(2), ...pending], T.reader({ needsApproval: true, output: T.prose(20_000) }))
      expect([(yield* app.compactions).length, app.refused()]).toEqual([1, []])
    })
  )
})

describe("under Chat", () => {
  const turns = () => T.prose(400)
  const converse = (chat, count, options = {}) =>
    Effect.replicateEffect(Effect.andThen(chat.generateText({ prompt: "Go on.", ...options }), T.idle), count)

  it.effect("response ids chain between compactions, and never across one or into a summary", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { turns } })
      const tracked = Effect.provideServiceEffect(ResponseIdTracker.ResponseIdTracker, ResponseIdTracker.make)
      yield* app.run(tracked(Effect.flatMap(Chat.empty, (chat) => converse(chat, 40))))
      const compactions = (yield* app.compactions).length
      expect(compactions).toBeGreaterThan(1)
      expect(app.model.turns.filter((sent) => sent.previousResponseId === undefined)).toHaveLength(1 + compactions)
      expect(app.model.summaries.filter((sent) => sent.previousResponseId !== undefined)).toEqual([])
    })
  )

  it.effect("persistence, which writes to its messages, costs no summary and no cache", () =>
    Effect.gen(function* () {
      const [persisted, plain] = [yield* T.start({ model: { turns } }), yield* T.start({ model: { turns } })]
      const chats = Chat.layerPersisted({ storeId: "chats" }).pipe(Layer.provide(Persistence.layerBackingMemory))
      const chat = Chat.Persistence.use((persistence) => persistence.getOrCreate("one"))
      yield* persisted.run(
        Effect.provide(
          Effect.flatMap(chat, (each) => converse(each, 40)),
          chats
        )
      )
      yield* plain.run(Effect.flatMap(Chat.empty, (each) => converse(each, 40)))
      const usage = ({ model }) => model.requests.map((request) => request.usage)
      expect(plain.model.summaries.length).toBeGreaterThan(1)
      expect(usage(persisted)).toEqual(usage(plain))
    })
  )

  it.effect("the history stays whole, and a sub-agent in a tool does not disturb its parent", () =>
    Effect.gen(function* () {
      const delegating = ({ tools }) => ({ text: T.prose(400), toolCalls: tools.map(({ name }) => ({ name })) })
      const app = yield* T.start({ model: { turns: delegating } })
      const kit = Toolkit.make(
        Tool.make("delegate", { success: Schema.String, dependencies: [LanguageModel.LanguageModel] })
      )
      const delegate = () => Effect.as(Effect.orDie(LanguageModel.generateText({ prompt: "A side task." })), "done")
      const chat = yield* Chat.empty
      yield* app.run(converse(chat, 40, { toolkit: Effect.provide(kit, kit.toLayer({ delegate })) }))
      expect((yield* Ref.get(chat.history)).content).toHaveLength(120)
      expect(yield* app.compactions).toMatchObject([{ prepared: true }, { prepared: true }])
    })
  )

  it.effect("a pass that starts in a stream outlives it", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { turns, summaries: () => Effect.as(T.idle, "A summary.") } })
      const chat = yield* Chat.empty
      const turn = Effect.all([Stream.runDrain(chat.streamText({ prompt: "Go on." })), T.idle, T.idle])
      yield* app.run(Effect.replicateEffect(turn, 20))
      expect(yield* app.compactions).toMatchObject([{ prepared: true }])
    })
  )
})

it.effect("a compaction has spans and metrics, which hold no message text", () =>
  Effect.gen(function* () {
    const spans = []
    const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1] })
    const app = yield* T.start()
    yield* Effect.withTracer(app.send(T.talk(20)), tracer)
    const metrics = yield* Metric.snapshot
    expect(spans.map(({ name }) => name)).toEqual(expect.arrayContaining(["pleat.compaction", "pleat.summary"]))
    expect(metrics.find(({ id }) => id === "pleat_compactions")).toMatchObject({ state: { count: 1 } })
    expect(JSON.stringify([metrics, spans.map(({ attributes }) => [...attributes])])).not.toMatch(/billing|reply-/)
  }).pipe(Effect.provideService(Metric.MetricRegistry, new Map()))
)

it.effect("after 200 compactions the first request and every pin are there, and nothing has grown", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ trigger: 4_000, mask: false, background: false })
    const pins = [T.prose(40, "first-pin"), T.prose(40, "second-pin")]
    const history = [T.user(T.TASK), T.assistant(pins[0]), T.user(pins[1])]
    yield* Effect.forEach([1, 2], (index) => app.pin(history, index))
    const remembered = []
    for (let n = 0; n < 200; n++) {
      const source = ["Queue", "Worker", "Retry", "Lease", "Batch", "Timer", "Route", "Store"]
        .map((name) => `export const make${name}${n}`)
        .join("\n")
      history.push(
        T.assistant(T.prose(2_200, `plan-${n}`), T.call(`c${n}`, { path: `src/module${n}/worker.ts` })),
        T.tool(T.result(`c${n}`, source)),
        T.assistant(T.prose(2_200, `report-${n}`)),
        T.user(T.prose(30, `ask-${n}.`))
      )
      const sent = T.textOf(yield* app.send(history))
      for (const text of [T.TASK, ...pins]) expect(sent).toContain(text)
      const { artifact } = yield* app.status(history)
      expect(artifact.sequence).toBe(n + 1)
      expect(app.model.count(artifact.envelope.content.text)).toBeLessThanOrEqual(0.08 * 8_000)
      const { requests, files, names } = artifact.envelope.content.ledger
      remembered.push(requests.length + files.length + names.flatMap((group) => group.names).length)
    }
    expect(Math.max(...remembered.slice(100))).toBeLessThanOrEqual(Math.max(...remembered.slice(0, 100)))
  })
)
