/** Whole conversations, through compaction and the layers, against servers that refuse what the vendors' would. */
import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer, type Scope } from "effect"
import { Prompt } from "effect/ai"
import { ArtifactStore, Compaction, Compactor, Pipeline, Session } from "pleat"
import { Anthropic, OpenAi } from "pleat/providers"
import { compactNatively, converse, labelledClient, opening, pages, Read } from "./agent.ts"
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

it.effect("is refused for stale thinking only once by a model that the catalogue does not know", () =>
  Effect.gen(function* () {
    const server = yield* startClaude()
    yield* converse(opening, 80).pipe(through(claude(server, { model: "house-model" })))
    expect(server.refusals).toEqual([expect.stringContaining("bound to a different conversation")])
    expect(callsTo(server, "summary").length).toBeGreaterThanOrEqual(3)
    expect(lastSent(server)).toContain('"type":"thinking"')
  })
)

it.effect("strips thinking, with no refusal, when a new system prompt has made it stale", () =>
  Effect.gen(function* () {
    const server = yield* Claude.start()
    yield* Effect.gen(function* () {
      const history = yield* converse(opening, 3)
      yield* converse(Prompt.setSystem(history, "You read pages closely."), 5)
    }).pipe(through(claude(server)))
    expect(server.refusals).toEqual([])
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

describe.each([
  {
    ...signed,
    other: compacted,
    takes: { instructions: "Keep page numbers.", maxOutputTokens: 900, reasoningEffort: "low" },
    refuses: "verbosity"
  },
  { ...compacted, other: signed, takes: { reasoningEffort: "low" }, refuses: "instructions" }
] as const)("$name", ({ model, other, refuses, start, takes }) => {
  it.effect("passes on the options of a manual compaction, and refuses one that it cannot before any call", () =>
    Effect.gen(function* () {
      const server = yield* start()
      yield* Effect.gen(function* () {
        const history = yield* converse(opening, 12)
        const refusal = yield* Effect.flip(Compactor.compact(history, { nativeOnly: true, [refuses]: "low" }))
        expect(refusal).toMatchObject({ _tag: "UnsupportedOption", option: refuses })
        expect(server.calls).toHaveLength(12)

        const result = yield* Compactor.compact(history, { nativeOnly: true, ...takes })
        expect(result).toMatchObject({ _tag: "Compacted", artifact: { mode: "native" } })
        expect(lastSent(server)).toContain('"effort":"low"')
        if ("instructions" in takes) {
          const compaction = { instructions: expect.stringContaining(takes.instructions) }
          expect(server.requests.at(-1)?.body).toMatchObject({ max_tokens: takes.maxOutputTokens, compaction })
        }
      }).pipe(through(model(server)))
    })
  )

  it.effect("replays a compaction that it finds in a history, and shows another provider the originals instead", () =>
    Effect.gen(function* () {
      const [own, foreign] = [yield* start(), yield* other.start()]
      const history = yield* Effect.gen(function* () {
        const prompt = yield* converse(opening, 5)
        const { messages } = yield* compactNatively({ prompt, tools: [Read] })
        return Prompt.concat(prompt, Prompt.fromMessages(messages))
      }).pipe(Effect.provide([model(own), pages()]))

      yield* converse(history, 2).pipe(through(model(own)))
      expect(lastSent(own)).toContain('"type":"compaction"')
      yield* converse(history, 2).pipe(through(other.model(foreign)))
      expect(lastSent(foreign)).toContain("Line 0 of page 5 ")
      expect(JSON.stringify(foreign.requests)).not.toMatch(/"type":"compaction"|"cmp_/)
      expect([...own.refusals, ...foreign.refusals]).toEqual([])
    })
  )
})
