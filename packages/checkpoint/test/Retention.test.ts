import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { rmSync } from "node:fs"
import { CheckpointEvent, Compactor, Retention } from "pleat"
import { start } from "./support/app.ts"
import { filesHolding, filesIn, scratch } from "./support/files.ts"

const retention = { maxAge: "30 days" } as const
const archives = (folder: string) => filesIn(folder).filter((file) => file.endsWith(".jsonl"))

it.effect.each([true, false])("forgets an old session whole, and no part of a live one (store: %s)", (store) =>
  Effect.gen(function* () {
    const folder = scratch()
    const before = yield* start(folder, { store, retention })
    const live = before.session("live")
    yield* live.work()
    yield* before.session("stale").work()
    yield* TestClock.adjust("29 days")
    yield* live.work()
    expect(yield* before.run(Retention.prune)).toEqual([])

    yield* TestClock.adjust("2 days")
    const app = yield* start(folder, { store, retention })
    expect(yield* app.run(Retention.prune)).toEqual(["stale"])
    expect(filesHolding(folder, '"stale"')).toEqual([])
    expect(archives(folder)).toHaveLength(2)
  })
)

it.effect.each(["store", "files"])("keeps a session that talks and never compacts, going by the %s", (kept) =>
  Effect.gen(function* () {
    const folder = scratch()
    const app = yield* start(folder, { store: kept === "store", retention })
    const session = app.session("quiet")
    yield* session.work()
    if (kept === "store") rmSync(app.directory, { recursive: true })
    yield* TestClock.adjust("20 days")
    yield* session.say("Still here.")

    const prune = Effect.flatMap(start(folder, { store: kept === "store", retention }), ({ run }) =>
      run(Retention.prune)
    )
    yield* TestClock.adjust("30 days")
    expect(yield* prune).toEqual([])
    yield* TestClock.adjust("1 day")
    expect(yield* prune).toEqual(["quiet"])
  })
)

it.effect("prunes by itself as calls come, and spares the session that has just come back", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const before = yield* start(folder, { store: true })
    const back = before.session("back")
    yield* back.work()
    yield* before.session("steered").within(Compactor.steer({ applied: ["x"] }))
    yield* TestClock.adjust("90 days")

    const app = yield* start(folder, { store: true, retention })
    yield* app.session("back", back.history).say("Hello again.")
    expect(app.events(CheckpointEvent.SessionPruned)).toMatchObject([{ sessionId: "steered" }])
    expect(archives(folder)).toHaveLength(1)
  })
)

it.effect("records nothing on a session that has nothing stored", () =>
  Effect.gen(function* () {
    const folder = scratch()
    yield* (yield* start(folder, { store: true, retention })).session("passer-by").say("Hello")
    expect(filesHolding(folder, "passer-by")).toEqual([])
  })
)

it.effect("refuses an age that would delete everything", () =>
  Effect.gen(function* () {
    expect((yield* Effect.flip(start(scratch(), { retention: { maxAge: 30 } }))).message).toContain("maxAge")
  })
)
