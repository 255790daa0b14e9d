import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Prompt } from "effect/ai"
import { ArtifactStore, CompactionEvent, Compactor, Pipeline } from "pleat"
import * as T from "./support.ts"

const history = T.talk(10)
const raw = Prompt.fromMessages

describe("compact", () => {
  it.effect("acts below the floor, before any call, and the next call sends its view", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ floor: 6_000 })
      const { artifact, prompt } = yield* app.compact(history)
      expect(artifact).toMatchObject({ trigger: "manual", mode: "summary", sequence: 1, replaces: { from: 0 } })
      expect((yield* app.send(history)).prompt.content).toEqual(prompt.content)
      const replaced = yield* app.run(ArtifactStore.ArtifactStore.use((store) => store.replaced("s", artifact.id)))
      expect(replaced).toEqual(history.slice(0, artifact.replaces.to))
    })
  )

  it.effect("emits a boundary event with its figures, which renders as a neutral block", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const { artifact, prompt } = yield* app.compact(history)
      const [event] = yield* app.compactions
      expect(event).toMatchObject({ artifactId: artifact.id, sessionId: "s", trigger: "manual", usage: { calls: 1 } })
      expect([event.before.messages, event.after.messages]).toEqual([history.length, prompt.content.length])
      expect(event.after.tokens).toBeLessThan(event.before.tokens / 2)
      expect(JSON.stringify(event)).not.toContain("billing")
      const block = yield* app.run(Pipeline.Pipeline.useSync((pipeline) => pipeline.render(event)))
      expect(block).toMatchObject({ text: "context compacted", tone: "neutral" })
    })
  )

  it.effect("calls no model when there is nothing to gain, unless told to", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      for (const short of [[], T.talk(0), T.talk(2, 50)])
        expect(yield* app.compact(short)).toEqual({ _tag: "AlreadyCompact" })
      expect(app.model.requests).toEqual([])
      yield* app.compact(history)
      expect(yield* app.compact(history)).toEqual({ _tag: "AlreadyCompact" })
      expect((yield* app.compact(T.talk(2, 50), { always: true }))._tag).toBe("Compacted")
    })
  )

  it.effect("passes its options on", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const tuning = { maxOutputTokens: 300, reasoningEffort: "low", verbosity: "high" } as const
      yield* app.compact(history, { instructions: "Keep order numbers.", ...tuning })
      expect(app.model.summaries[0]).toMatchObject(tuning)
      expect(T.textOf(app.model.summaries[0])).toContain("Keep order numbers.")
    })
  )

  it.effect.each([
    [{ reasoningEffort: "low" }, "UnsupportedOption", "reasoningEffort"],
    [{ nativeOnly: true }, "UnsupportedOption", "nativeOnly"],
    [{ maxOutputTokens: -1 }, "InvalidOptions", "maxOutputTokens"],
    [{ instruction: "typo" }, "InvalidOptions", "instruction"]
  ])("refuses %j by name, at no cost", ([options, tag, name]) =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { profile: { tuning: [] } } })
      const error = yield* Effect.flip(app.compact(history, options))
      expect([error._tag, error.message]).toEqual([tag, expect.stringContaining(name)])
      expect(app.model.requests).toEqual([])
    })
  )

  it.effect("fails with the summariser's own failure, and changes nothing", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { summaries: () => T.overloaded } })
      expect(yield* Effect.flip(app.compact(history))).toMatchObject({ _tag: "Transient", kind: "overload" })
      const [[started], [failed]] = yield* Effect.forEach(
        [CompactionEvent.CompactionStarted, CompactionEvent.CompactionFailed],
        app.events
      )
      expect(failed).toMatchObject({ runId: started.runId, cause: "Transient", suppression: "none" })
      expect((yield* app.send(history)).prompt.content).toEqual(history)
    })
  )

  it.effect("works on a model that can only stream, before any turn", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { streamingOnly: true } })
      expect((yield* app.compact(history))._tag).toBe("Compacted")
    })
  )
})

it.effect("preview shows the view and commits nothing", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    expect(T.textOf(yield* app.run(Compactor.preview(raw(history))))).toContain("<compacted_context>")
    expect((yield* app.send(history)).prompt.content).toEqual(history)
    expect(yield* app.compactions).toEqual([])
  })
)

describe("undo", () => {
  it.effect("brings the originals back, and holds the trigger off until a request would not fit", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ trigger: 3_000 })
      yield* app.send(history)
      const [{ artifactId }] = yield* app.compactions
      expect((yield* app.undo(history)).id).toBe(artifactId)
      expect(yield* app.events(CompactionEvent.CompactionUndone)).toMatchObject([{ artifactId }])
      for (let count = 10; count <= 16; count++)
        expect((yield* app.send(T.talk(count))).prompt.content).toEqual(T.talk(count))
      expect(yield* app.status(T.talk(16))).toMatchObject({ held: true, artifact: undefined })
      yield* app.send(T.talk(18))
      expect(yield* app.status(T.talk(18))).toMatchObject({ held: false, artifact: { sequence: 2 } })
    })
  )

  it.effect("steps back one compaction at a time, through more than are kept in memory", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const long = T.talk(100)
      yield* app.replay(long)
      const made = (yield* app.compactions).map(({ artifactId }) => artifactId)
      expect(made.length).toBeGreaterThan(5)
      const undone = yield* Effect.forEach([...made, "one too many"], () => app.undo(long))
      expect(undone.map((artifact) => artifact?.id)).toEqual([...made.toReversed(), undefined])
    })
  )
})

describe("a pin", () => {
  const rule = T.prose(60, "Never touch ledger-7.")
  const pinned = [T.system("Be exact."), T.user(T.TASK), T.assistant(rule), T.user("Go on."), ...T.exchanges(40)]

  it.effect("keeps a message word for word, until it is unpinned", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.pin(pinned.slice(0, 4), 2)
      for (const sent of (yield* app.replay(pinned)).slice(1)) expect(T.textOf(sent)).toContain(rule)
      expect((yield* app.status(pinned)).pins).toEqual([2])
      yield* app.run(Compactor.unpin(raw(pinned), 2))
      expect(T.textOf(yield* app.send([...pinned, ...T.exchanges(20, 400, 40)]))).not.toContain(rule)
    })
  )

  it.effect("brings back a message that is already folded, with no model call", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      expect(T.textOf(yield* app.send(pinned))).not.toContain(rule)
      const calls = app.model.summaries.length
      yield* app.pin(pinned, 2)
      expect(T.textOf(yield* app.send(pinned))).toContain(rule)
      expect(app.model.summaries).toHaveLength(calls)
    })
  )

  it.effect("outlasts a rewind to before it was set", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.compact(pinned)
      yield* app.pin([...pinned, ...T.exchanges(1, 10, 40)], 2)
      for (let again = 0; again < 2; again++) expect(T.textOf(yield* app.send(pinned))).toContain(rule)
      expect((yield* app.compactions).map(({ mode }) => mode)).toEqual(["summary", "amend", "amend"])
    })
  )

  it.effect("outlasts an undo, which takes back the compaction and still holds the trigger off", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { contextWindow: 16_000 }, trigger: 6_000 })
      yield* app.compact(pinned.slice(0, 30))
      const { artifact } = yield* app.compact(pinned.slice(0, 60))
      yield* app.pin(pinned.slice(0, 60), 2)
      expect((yield* app.undo(pinned.slice(0, 60))).id).toBe(artifact.id)
      expect(T.textOf(yield* app.send(pinned.slice(0, 60)))).toContain(rule)
      expect(yield* app.status(pinned.slice(0, 60))).toMatchObject({ held: true, artifact: { mode: "amend" } })
    })
  )

  it.effect.each([false, true])("keeps the media of a message or a result (native: %s)", (native) =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false, model: { native } })
      const [photo, shot] = [T.image(300, 1), T.image(300, 2)]
      const result = { ...T.result("c", "taken"), modelOutput: [shot] }
      const opening = [T.user(T.TASK), T.assistant(T.call("c")), T.tool(result), T.user("Like this.", photo)]
      for (const index of [2, 3]) yield* app.pin(opening, index)
      const sent = (yield* app.replay([...opening, ...T.exchanges(40)])).at(-1)
      expect(T.partsOf(sent).filter(({ type }) => type === "file")).toEqual([shot, photo])
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("keeps a tool result from being masked", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      yield* app.pin(T.loop(1, 500), -1)
      expect(T.textOf((yield* app.replay(T.loop(60, 500))).at(-1))).toContain(T.prose(500, "output-0."))
    })
  )

  it.effect("is refused when pins cannot fit, there is no such message, or the session has no id", () =>
    Effect.gen(function* () {
      const [app, nameless] = [yield* T.start(), yield* T.start({ id: null })]
      const heavy = T.talk(2, 2_000)
      yield* app.pin(heavy, 1)
      const attempts = [app.pin(heavy, 3), app.pin(heavy, 5), app.pin(heavy, 0.5), nameless.pin(heavy, 1)]
      const errors = yield* Effect.forEach(attempts, Effect.flip)
      expect(errors.map(({ _tag }) => _tag)).toEqual(["PinsTooLarge", "NoSuchMessage", "NoSuchMessage", "NeedsSession"])
      expect((yield* app.status(heavy)).pins).toEqual([1])
    })
  )
})

it.effect("notes and pending intents reach the envelope, and applied intents leave it", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    yield* app.run(Compactor.note({ filesChanged: ["queue/config.yaml"] }))
    yield* app.run(Compactor.steer({ pending: [{ id: "mail", text: "Email the customer" }] }))
    expect(T.textOf(yield* app.send(T.talk(20)))).toMatch(/(?=[^]*queue\/config.yaml)(?=[^]*Email the customer)/)
    yield* app.run(Compactor.steer({ applied: ["mail"] }))
    const paid = app.model.summaries.length
    expect(T.textOf(yield* app.send(T.talk(21)))).not.toContain("Email the customer")
    expect(app.model.summaries).toHaveLength(paid)
  })
)

it.effect.each([
  ["note", { constraints: "be brief" }, "constraints"],
  ["note", { facts: ["no source"] }, "facts"],
  ["note", { constraint: [] }, "constraint"],
  ["steer", { pending: [{ text: "no id" }] }, "id"],
  ["steer", { applied: "mail" }, "applied"]
])("%s refuses %j by name, and later calls go on", ([method, input, name]) =>
  Effect.gen(function* () {
    const app = yield* T.start()
    const error = yield* Effect.flip(app.run(Compactor[method](input)))
    expect([error._tag, error.message]).toEqual(["InvalidOptions", expect.stringContaining(name)])
    expect(T.textOf(yield* app.send(T.talk(20)))).toContain("<context_envelope>")
  })
)

it.effect("a note's field that is undefined is left as it was", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    for (const objective of ["Ship it", undefined]) yield* app.run(Compactor.note({ objective }))
    expect(T.textOf(yield* app.send(T.talk(20)))).toContain("Objective: Ship it")
  })
)

it.effect("a soft request outlasts a side call that comes first", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    yield* app.run(Compactor.compactSoon)
    yield* app.send([T.user("Give this chat a title.")])
    expect(T.textOf(yield* app.send(history))).toContain("<compacted_context>")
  })
)

it.effect("an intent that is applied after a side call leaves the tool loop's envelope", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ mask: false })
    yield* app.run(Compactor.steer({ pending: [{ id: "mail", text: "Email the customer" }] }))
    expect(T.textOf(yield* app.send(T.loop(20)))).toContain("Email the customer")
    yield* app.send([T.user("Is this spam?")])
    yield* app.run(Compactor.steer({ applied: ["mail"] }))
    expect(T.textOf(yield* app.send(T.loop(21)))).not.toContain("Email the customer")
  })
)
