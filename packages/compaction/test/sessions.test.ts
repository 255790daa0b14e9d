import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { Prompt } from "effect/ai"
import { ArtifactStore, Session } from "pleat"
import * as T from "./support.ts"

const history = T.talk(20)
const numbered = { summaries: (_, index) => `summary-${index}.` }
const summaryIn = (sent) => /summary-\d+\./.exec(T.textOf(sent))?.[0]

describe.each([
  ["with an id", "s"],
  ["with no id", null]
])("a conversation %s", (_, id) => {
  it.effect("keeps its summary when the history is parsed afresh, with other key order and cache markers", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ id, mask: false, model: numbered })
      const build = (params, options) => [
        Prompt.userMessage({ content: [Prompt.textPart({ text: T.TASK, options })] }),
        T.assistant(T.call("first", params)),
        T.tool(T.result("first", "ok")),
        ...T.exchanges(20)
      ]
      const first = yield* app.send(build({ a: 1, b: 2 }, {}))
      const again = yield* app.send(build({ b: 2, a: 1 }, { anthropic: { cacheControl: { type: "ephemeral" } } }))
      expect(again.prompt.content).toEqual(first.prompt.content)
      expect(yield* app.compactions).toHaveLength(1)
    })
  )

  it.effect("is safe to edit, rewind and branch", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ id, model: numbered })
      const original = summaryIn(yield* app.send(history))
      const edited = summaryIn(yield* app.send(history.with(1, T.assistant("Something else."))))
      expect(edited).not.toBe(original)
      expect((yield* app.send(T.talk(5))).prompt.content).toEqual(T.talk(5))
      expect(summaryIn(yield* app.send(history.with(-1, T.user("Another question."))))).toBe(original)
      expect(summaryIn(yield* app.send(history))).toBe(original)
      expect(yield* app.compactions).toHaveLength(2)
    })
  )

  it.effect("pays for one summary when calls come at once", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ id, model: { summaries: () => Effect.as(T.idle, "A summary.") } })
      yield* Effect.replicateEffect(app.ask(history), 5, { concurrency: "unbounded" })
      expect([(yield* app.compactions).length, app.model.turns.length, app.refused()]).toEqual([1, 5, []])
    })
  )
})

it.effect("different ids share nothing, even with one history", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ model: numbered })
    const [a, b] = [yield* app.send(history, {}, "a"), yield* app.send(history, {}, "b")]
    expect(summaryIn(a)).not.toBe(summaryIn(b))
  })
)

it.effect("a system prompt that changes on every call costs no compaction", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    for (let minute = 0; minute < 5; minute++) {
      const now = T.system(`It is 09:0${minute}.`)
      expect((yield* app.send([now, ...history])).prompt.content[0]).toBe(now)
    }
    expect(yield* app.compactions).toHaveLength(1)
  })
)

it.effect("with no id, a summary written under one system prompt is not used under another", () =>
  Effect.gen(function* () {
    const summaries = (request) => `About ${/tenant-\w+/.exec(T.textOf(request))?.[0]}.`
    const app = yield* T.start({ id: null, model: { summaries } })
    const ours = (yield* app.replay([T.system("You serve tenant-a."), ...history])).at(-1)
    const theirs = yield* app.send([T.system("You serve tenant-b."), ...history])
    expect(T.textOf(ours)).toContain("About tenant-a.")
    expect(T.textOf(theirs)).not.toContain("tenant-a")
  })
)

it.effect("state that was evicted comes back from the store, with no model call", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ services: Session.layer({ maxBytes: 1 }) })
    const first = yield* app.send(history)
    yield* app.send(T.talk(1), {}, "other")
    const paid = app.model.summaries.length
    expect((yield* app.send(history)).prompt.content).toEqual(first.prompt.content)
    expect(app.model.summaries).toHaveLength(paid)
  })
)

it.effect("a session that is forgotten leaves nothing in the store or in memory, and no other is touched", () =>
  Effect.gen(function* () {
    const store = ArtifactStore.makeMemory()
    const app = yield* T.start({ model: numbered, services: Layer.succeed(ArtifactStore.ArtifactStore, store) })
    const before = yield* app.send(history)
    yield* app.pin(history, 1)
    yield* app.send(history, {}, "other")
    yield* app.run(Session.forget("s"))
    expect(yield* store.sessions).toMatchObject([{ sessionId: "other" }])
    expect(yield* app.status(history)).toMatchObject({ artifact: undefined, pins: [] })
    expect(summaryIn(yield* app.send(history))).not.toBe(summaryIn(before))
  })
)
