import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Logger } from "effect"
import { Prompt } from "effect/ai"
import { TestClock } from "effect/testing"
import { ArtifactStore, CompactionEvent, Middleware, Session } from "pleat"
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

describe("forget", () => {
  it.effect("fails where no pipeline is open to do it", () =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(Effect.provide(Session.forget("s"), Session.layer()))
      expect(error.message).toContain("No pipeline is open")
    })
  )

  it.effect("keeps a call that is under way from starting a summary", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { turns: (_, index) => ({ text: "OK", delay: index === 14 ? 1_000 : 0 }) } })
      yield* app.replay(T.talk(13))
      const call = yield* Effect.forkChild(app.send(T.talk(15)))
      yield* Effect.all([T.idle, app.run(Session.forget("s")), TestClock.adjust(1_000), Fiber.join(call)])
      expect(app.model.summaries).toEqual([])
    })
  )

  it.effect("can be called by a middleware that hears an event", () =>
    Effect.gen(function* () {
      const onEvent = (event) => (event._tag === "Compacted" ? app.run(Session.forget("s")) : Effect.void)
      const app = yield* T.start({ after: [Middleware.make({ name: "forgetful", onEvent })] })
      yield* app.send(history)
      expect((yield* app.status(history)).artifact).toBeUndefined()
    })
  )
})

it.effect("with no id, a call that overlaps another tenant's is not summarised under that one's system prompt", () =>
  Effect.gen(function* () {
    const turns = (request) => ({ text: "OK", delay: T.textOf(request).includes("tenant-a") ? 1_000 : 0 })
    const summaries = (request) => `About ${/tenant-\w+/.exec(T.textOf(request))?.[0]}.`
    const app = yield* T.start({ id: null, model: { turns, summaries } })
    const [a, b] = ["tenant-a", "tenant-b"].map((tenant) => [T.system(tenant), ...T.talk(12)])
    const slow = yield* Effect.forkChild(app.ask(a))
    yield* Effect.all([T.idle, app.ask(b), TestClock.adjust(1_000), Fiber.join(slow)])
    expect(T.textOf(yield* app.compact(b))).not.toContain("tenant-a")
  })
)

it.effect("side calls under a conversation's id cost it no cache and no wait", () =>
  Effect.gen(function* () {
    const [alone, interrupted] = [yield* T.start(), yield* T.start()]
    for (const [n, request] of T.requestsOf(T.talk(50)).entries()) {
      yield* Effect.all([alone.send(request), interrupted.send(request)])
      for (const topic of "abcde") yield* interrupted.send([T.system("Classify."), T.user(`${topic} ${n}`)])
    }
    const usage = ({ model }) => model.summaries.map((summary) => summary.usage)
    expect(usage(alone).length).toBeGreaterThan(2)
    expect(usage(interrupted)).toEqual(usage(alone))
  })
)

const unstable = {
  "drops its oldest messages": (request) => request.slice(-41),
  "stamps its first message with the time": (request) => request.with(0, T.user(`${T.TASK} ${request.length}`))
}
it.effect.each(Object.keys(unstable))(
  "a caller that %s is warned, and does not pay for a summary on each call",
  (kind) =>
    Effect.gen(function* () {
      const app = yield* T.start()
      for (const request of T.requestsOf(T.talk(34))) yield* app.send(unstable[kind](request))
      expect(app.model.summaries.length).toBeLessThan(12)
      expect(app.refused()).toEqual([])
      expect((yield* app.events(CompactionEvent.CompactionFailed))[0].cause).toBe("UnstableHistory")

      for (let count = 34; count < 50; count++) yield* app.send(T.talk(count))
      expect((yield* app.compactions).at(-1).mode).toBe("summary")
    }).pipe(Effect.provide(Logger.layer([])))
)

it.effect.each([
  ["its first exchange", (messages) => [...messages.slice(0, 2), T.user("Give this chat a title.")]],
  ["its user's messages", (messages) => messages.filter(({ role }) => role === "user")]
])("side calls on %s cost a conversation no summary", ([, sideOf]) =>
  Effect.gen(function* () {
    const [alone, disturbed] = [yield* T.start(), yield* T.start()]
    yield* alone.replay(T.talk(60))
    for (const request of T.requestsOf(T.talk(60))) {
      yield* disturbed.send(request)
      yield* disturbed.send(sideOf(request))
    }
    expect(disturbed.model.summaries.map(T.isFlattened)).toEqual(alone.model.summaries.map(T.isFlattened))
  })
)

it.effect.each([false, true])("a side question that compacts leaves a tool loop its request (native: %s)", (native) =>
  Effect.gen(function* () {
    const app = yield* T.start({ mask: false, model: { native } })
    const task = T.prose(900, "Task")
    const loop = [...T.talk(1), T.assistant("Yes?"), T.user(task), ...T.steps(14), T.assistant("Half way.")]
    yield* app.send([...loop, T.user("What are you doing now?")], {})
    yield* app.compact([...loop, T.user("What are you doing now?")], { always: true })
    expect(T.textOf(yield* app.send([...loop, ...T.steps(1, 10, 14)]))).toContain(task)
  })
)

it.effect.each([1, 3, 10])("a caller that keeps only its last %i results still uses each summary many times", (kept) =>
  Effect.gen(function* () {
    const app = yield* T.start({ model: { contextWindow: 32_000 } })
    const step = (n, isKept) => [
      T.assistant(T.prose(500, `reply-${n}.`), T.call(`c${n}`)),
      T.tool(T.result(`c${n}`, isKept ? T.prose(300, `output-${n}.`) : "[pruned]"))
    ]
    for (let count = 1; count <= 120; count++)
      yield* app.send([T.user(T.TASK), ...Array.from({ length: count }, (_, n) => step(n, n >= count - kept)).flat()])
    expect(new Set((yield* app.compactions).map(({ mode }) => mode))).toEqual(new Set(["summary"]))
    expect(app.model.summaries.length).toBeLessThan(10)
  })
)

it.effect("early edits that are some turns apart each get a summary", () =>
  Effect.gen(function* () {
    const app = yield* T.start()
    for (let count = 20; count < 50; count++)
      yield* app.send(T.talk(count).with(1, T.assistant(`Version ${Math.floor(count / 6)}.`)))
    expect(yield* app.events(CompactionEvent.CompactionFailed)).toEqual([])
  })
)

it.effect("a session that is evicted after each call pays for no summary that it cannot use", () =>
  Effect.gen(function* () {
    const app = yield* T.start({ policy: "economy", services: Session.layer({ maxBytes: 0 }) })
    yield* app.replay(T.talk(40))
    const used = (yield* app.compactions).reduce((calls, { usage }) => calls + usage.calls, 0)
    expect(used).toBeGreaterThan(0)
    expect(app.model.summaries).toHaveLength(used)
  })
)
