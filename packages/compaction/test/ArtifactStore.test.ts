import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Logger } from "effect"
import { TestClock } from "effect/testing"
import { ArtifactStore, CompactionEvent } from "pleat"
import * as T from "./support.ts"

/** A store in memory that does `trouble.now` in place of its work, while that is set. */
const troubled = () => {
  const store = ArtifactStore.makeMemory()
  const trouble = { now: undefined }
  const guarded = ["list", "insert", "controls", "updateControls"].map((name) => [
    name,
    (...args) => Effect.suspend(() => trouble.now ?? store[name](...args))
  ])
  const services = Layer.succeed(ArtifactStore.ArtifactStore, { ...store, ...Object.fromEntries(guarded) })
  return { store, trouble, services }
}

const down = Effect.fail(new ArtifactStore.StoreError({ operation: "any", description: "connection refused" }))
const quietly = Effect.provide(Logger.layer([]))

describe("a restart", () => {
  it.effect("sends the same view at any point, and pays for no summary to do so", () =>
    Effect.gen(function* () {
      const { services } = troubled()
      const first = yield* T.start({ services, background: false })
      for (const request of T.requestsOf(T.talk(45))) {
        const sent = yield* first.send(request)
        if ((yield* first.compactions).length === 0) continue
        const second = yield* T.start({ services, background: false })
        expect(JSON.stringify((yield* second.send(request)).prompt)).toBe(JSON.stringify(sent.prompt))
        expect(second.model.summaries).toEqual([])
      }
      expect((yield* first.compactions).length).toBeGreaterThan(2)
    })
  )

  it.effect("does not reverse an undo whose view still fits, though no report says so", () =>
    Effect.gen(function* () {
      const { services } = troubled()
      const [first, second] = [yield* T.start({ services }), yield* T.start({ services })]
      const history = T.talk(16)
      yield* Effect.all([first.compact(history), second.send(history), second.undo(history)])
      expect((yield* second.send(history)).prompt.content).toEqual(history)
    })
  )

  it.effect("keeps pins and an undo", () =>
    Effect.gen(function* () {
      const { services } = troubled()
      const [first, second] = [
        yield* T.start({ services, trigger: 3_000 }),
        yield* T.start({ services, trigger: 3_000 })
      ]
      const history = T.talk(10)
      yield* Effect.all([first.pin(history, 1), first.send(history), first.undo(history)])
      expect((yield* second.send(history)).prompt.content).toEqual(history)
      expect(yield* second.status(history)).toMatchObject({ pins: [1], held: true })
    })
  )
})

it.effect("of two processes that compact at once, the first insert wins and the other adopts it", () =>
  Effect.gen(function* () {
    const { store, services } = troubled()
    const writing = (text, delay) => T.start({ services, model: { summaries: () => ({ text, delay }) } })
    const [quick, slow] = [yield* writing("by-quick", "1 second"), yield* writing("by-slow", "2 seconds")]
    const both = yield* Effect.forkChild(
      Effect.all([quick.send(T.talk(20)), slow.send(T.talk(20))], { concurrency: 2 })
    )
    for (let second = 0; second < 6; second++) yield* Effect.andThen(T.idle, TestClock.adjust("1 second"))
    const [a, b] = yield* Fiber.join(both)
    expect(b.prompt.content).toEqual(a.prompt.content)
    expect((yield* store.list("s")).artifacts).toMatchObject([{ summary: { text: "by-quick" } }])
    expect([(yield* slow.events(CompactionEvent.CompactionAdopted)).length, yield* slow.compactions]).toEqual([1, []])
  })
)

describe("a store that fails", () => {
  it.effect("costs no turn and no second summary, and gets the artifacts when it is back", () =>
    Effect.gen(function* () {
      const { store, trouble, services } = troubled()
      const [app, healthy] = [yield* T.start({ services }), yield* T.start()]
      trouble.now = down
      yield* Effect.all([app.replay(T.talk(45)), healthy.replay(T.talk(45))])
      expect(app.model.summaries).toHaveLength(healthy.model.summaries.length)
      expect((yield* app.events(CompactionEvent.StoreFailed))[0].message).toContain("connection refused")

      trouble.now = undefined
      yield* app.send(T.talk(46))
      const stored = (yield* store.list("s")).artifacts.toReversed()
      const made = (yield* app.compactions).map(({ artifactId }) => artifactId)
      expect(stored.map(({ id, parentId, sequence }) => [id, parentId, sequence])).toEqual(
        made.map((id, n) => [id, made[n - 1], n + 1])
      )
    }).pipe(quietly)
  )

  it.effect("by not answering delays one call, and not the next", () =>
    Effect.gen(function* () {
      const { trouble, services } = troubled()
      const app = yield* T.start({ services })
      trouble.now = Effect.never
      const call = yield* Effect.forkChild(app.send(T.talk(1)))
      yield* Effect.andThen(T.idle, TestClock.adjust("3 seconds"))
      yield* Fiber.join(call)
      expect((yield* app.send(T.talk(2))).prompt.content).toEqual(T.talk(2))
    }).pipe(quietly)
  )

  it.effect("makes a pin fail, since it would not last", () =>
    Effect.gen(function* () {
      const { trouble, services } = troubled()
      const app = yield* T.start({ services })
      trouble.now = down
      expect((yield* Effect.flip(app.pin(T.talk(1), 0)))._tag).toBe("StoreError")
    }).pipe(quietly)
  )
})
