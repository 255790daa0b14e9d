/** Whole conversations, through compaction and the layers, against servers that refuse what the vendors' would. */
import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer, type Scope } from "effect"
import { Prompt } from "effect/ai"
import { ArtifactStore, Compaction, Pipeline, Session } from "pleat"
import { Anthropic, OpenAi } from "pleat/providers"
import { converse, labelledClient, opening, pages } from "./agent.ts"
import * as Claude from "./anthropic.ts"
import * as Gpt from "./openai.ts"

const WINDOW = 8000

interface Server {
  readonly baseUrl: string
  readonly refusals: ReadonlyArray<string>
  readonly requests: ReadonlyArray<{ readonly body: unknown }>
  readonly calls: ReadonlyArray<{ readonly purpose: string; readonly total: number; readonly read: number }>
}

type Model = ReturnType<typeof Anthropic.layer>

const claude = (server: Server, options: Partial<Anthropic.Options> = {}): Model =>
  Anthropic.layer({
    model: "claude-opus-5-6",
    thinking: "adaptive",
    contextWindow: WINDOW,
    baseUrl: server.baseUrl,
    ...options
  })

const gpt = (server: Server, options: Partial<OpenAi.Options> = {}): Model =>
  OpenAi.layer({ model: "gpt-5.6-sol", contextWindow: WINDOW, baseUrl: server.baseUrl, ...options })

/** A new pipeline, which knows of earlier ones only what a store provided around it holds. */
const through = (model: Model, options: Compaction.Options = {}, lines?: number) => {
  const pipeline = Pipeline.layer([Compaction.middleware({ mask: false, background: false, ...options })])
  const provided = pipeline.pipe(Layer.provide(model), Layer.provide(labelledClient))
  return <A, E, R>(work: Effect.Effect<A, E, R>) =>
    work.pipe(Session.withId("reader"), Effect.provide([provided, pages(lines)]))
}

const callsTo = (server: Server, purpose: string) => server.calls.filter((call) => call.purpose === purpose)
const lastSent = (server: Server) => JSON.stringify(server.requests.at(-1)?.body)

interface Route {
  readonly name: string
  readonly start: () => Effect.Effect<Server, never, Scope.Scope>
  readonly model: (server: Server) => Model
  readonly purpose: "native" | "summary"
}

const startClaude = () => Claude.start({ window: WINDOW })
const startGpt = () => Gpt.start({ window: WINDOW })

const routes: ReadonlyArray<Route> = [
  {
    name: "Anthropic, signed",
    start: startClaude,
    model: (at) => claude(at, { nativeCompaction: "on-demand" }),
    purpose: "native"
  },
  { name: "Anthropic, local", start: startClaude, model: claude, purpose: "summary" },
  { name: "OpenAI, native", start: startGpt, model: (at) => gpt(at, { nativeCompaction: true }), purpose: "native" },
  { name: "OpenAI, local", start: startGpt, model: gpt, purpose: "summary" }
]

describe.each(routes)("$name", ({ model, purpose, start }) => {
  it.effect("carries 300 turns, whole and then streamed, across a restart, unrefused and from the cache", () =>
    Effect.gen(function* () {
      const server = yield* start()
      const compactions = () => callsTo(server, purpose).length
      const first = yield* converse(opening, 150).pipe(through(model(server)))
      const before = { compactions: compactions(), calls: server.calls.length }
      yield* converse(first, 150, true).pipe(through(model(server)))

      expect(server.refusals).toEqual([])
      expect(before.compactions).toBeGreaterThanOrEqual(5)
      expect(compactions() - before.compactions).toBeGreaterThanOrEqual(5)
      expect(server.calls).toHaveLength(300 + compactions())
      // Each turn reads all of the one before, unless a compaction came between. So does the first after the restart.
      for (const [at, call] of server.calls.entries()) {
        const previous = server.calls[at - 1]
        if (call.purpose === "turn" && previous?.purpose === "turn")
          expect(call.read, `call ${at}`).toBe(previous.total)
      }
      for (const { read, total } of callsTo(server, purpose)) expect(read / total).toBeGreaterThan(0.9)
    }).pipe(Effect.provide(ArtifactStore.layerMemory()))
  )

  it.effect("is not refused with masking and the background pass on", () =>
    Effect.gen(function* () {
      const server = yield* start()
      yield* converse(opening, 100, true).pipe(through(model(server), { mask: undefined, background: undefined }, 30))
      expect(server.refusals).toEqual([])
      expect(callsTo(server, purpose).length).toBeGreaterThan(0)
    })
  )
})

it.effect("carries a conversation through Anthropic's threshold form", () =>
  Effect.gen(function* () {
    const server = yield* Claude.start({ window: 120_000 })
    const model = claude(server, { contextWindow: 120_000, nativeCompaction: "threshold" })
    yield* converse(opening, 60, true).pipe(through(model, {}, 600))
    expect(server.refusals).toEqual([])
    expect(callsTo(server, "native").length).toBeGreaterThanOrEqual(5)
    expect(callsTo(server, "turn")).toHaveLength(60)
  })
)

it.effect("carries a model with a thinking budget through cuts inside its tool loops", () =>
  Effect.gen(function* () {
    const server = yield* Claude.start({ window: WINDOW, bound: false })
    yield* converse(opening, 150).pipe(
      through(claude(server, { model: "claude-sonnet-4-5", thinking: 1024, maxOutputTokens: 1500 }))
    )
    expect(server.refusals).toEqual([])
    expect(callsTo(server, "summary").length).toBeGreaterThanOrEqual(5)
  })
)

it.effect("switches provider and back, and shows neither the other's window or reasoning", () =>
  Effect.gen(function* () {
    const [first, second] = [yield* startClaude(), yield* startGpt()]
    const onClaude = through(claude(first, { nativeCompaction: "on-demand" }))
    let history: Prompt.Prompt = yield* converse(opening, 60).pipe(onClaude)
    expect(lastSent(first)).toContain('"type":"compaction"')
    history = yield* converse(history, 60, true).pipe(through(gpt(second, { nativeCompaction: true })))
    expect(lastSent(second)).toContain('"type":"compaction"')
    yield* converse(history, 60).pipe(onClaude)

    expect([...first.refusals, ...second.refusals]).toEqual([])
    expect(JSON.stringify(second.requests)).not.toMatch(/"signature"|"thinking"/)
    expect(JSON.stringify(first.requests)).not.toMatch(/"rs_|"cmp_/)
  }).pipe(Effect.provide(ArtifactStore.layerMemory()))
)

it.effect("strips thinking once, and for good, when a new system prompt has made it stale", () =>
  Effect.gen(function* () {
    const server = yield* Claude.start()
    yield* Effect.gen(function* () {
      const history = yield* converse(opening, 3)
      yield* converse(Prompt.setSystem(history, "You read pages closely."), 5)
    }).pipe(through(claude(server)))
    expect(server.refusals.length).toBeLessThanOrEqual(1)
    expect(lastSent(server)).toContain("Thinking about step 7")
  })
)

const nullBlock = Claude.message([{ type: "compaction", content: null, encrypted_content: null }], {
  stop_reason: "compaction"
})
const [signed, , compacted] = routes as [Route, Route, Route]

it.effect.each<Route>([
  {
    ...signed,
    name: "no block",
    start: () => Claude.start({ window: WINDOW, failedCompaction: Claude.message([], { stop_reason: "max_tokens" }) })
  },
  { ...signed, name: "a null block", start: () => Claude.start({ window: WINDOW, failedCompaction: nullBlock }) },
  { ...compacted, name: "no items", start: () => Gpt.start({ window: WINDOW, failedCompaction: [] }) },
  {
    ...compacted,
    name: "no compaction item",
    start: () => Gpt.start({ window: WINDOW, failedCompaction: [Gpt.said("Hi")] })
  }
])("falls back to a local summary when a 200 holds $name", ({ model, start }) =>
  Effect.gen(function* () {
    const server = yield* start()
    yield* converse(opening, 50).pipe(through(model(server)))
    expect(server.refusals).toEqual([])
    expect(callsTo(server, "native").length).toBeGreaterThan(0)
    expect(lastSent(server)).toContain("The earlier pages are read")
    expect(lastSent(server)).not.toContain('"type":"compaction"')
  })
)
