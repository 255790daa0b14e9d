import { SqliteClient } from "@effect/sql-sqlite-node"
import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, String as Str } from "effect"
import { SqlClient } from "effect/sql"
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { ArtifactStore, SqlStore } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { filesHolding, filesIn, scratch } from "./support/files.ts"
import { artifact, user } from "./support/samples.ts"

const open = Effect.fnUntraced(function* (options?: SqliteStore.Options, folder = scratch()) {
  const file = join(folder, "data", "store.db")
  const services = yield* Layer.build(SqliteStore.layer(file, options))
  const store = yield* Effect.provide(Effect.service(ArtifactStore.ArtifactStore), services)
  const connect = Effect.acquireRelease(
    Effect.sync(() => new DatabaseSync(file)),
    (database) => Effect.sync(() => database.close())
  )
  return { store, folder, connect }
})

it.live("creates its folder, private and out of git", () =>
  Effect.gen(function* () {
    const { store, folder } = yield* open()
    yield* store.insert(artifact("a", 1), [user("hello")])
    expect(readdirSync(join(folder, "data"))).toEqual([".gitignore", "store.db", "store.db-shm", "store.db-wal"])
    for (const file of filesIn(folder)) expect(statSync(file).mode & 0o777).toBe(0o600)
  })
)

it.live("makes no file for :memory:", () =>
  Effect.gen(function* () {
    const store = yield* ArtifactStore.ArtifactStore
    yield* store.insert(artifact("a", 1), [user("hello")])
    expect(yield* store.replaced("a", "id-1")).toEqual([user("hello")])
    expect(existsSync(":memory:")).toBe(false)
  }).pipe(Effect.provide(SqliteStore.layer(":memory:")))
)

it.live("reports corrupt and newer rows, skips them and leaves them in place", () =>
  Effect.gen(function* () {
    const { store, connect } = yield* open()
    for (const sequence of [1, 2, 3]) yield* store.insert(artifact("a", sequence), [user("hello")])
    const database = yield* connect
    database.exec(`UPDATE compaction_artifacts SET body = '{"summary":"private words' WHERE sequence = 2;
      UPDATE compaction_artifacts SET version = 2 WHERE sequence = 3`)

    expect(yield* store.list("a")).toEqual({
      artifacts: [artifact("a", 1)],
      skipped: [
        { sequence: 3, reason: "the artifact row has format 2, from a newer version of Pleat" },
        { sequence: 2, reason: "the artifact row is corrupt" }
      ]
    })
    expect((yield* store.list("a", { limit: 2 })).artifacts).toEqual([])
    expect(yield* store.insert(artifact("a", 2), [])).toBe(false)
    expect((yield* Effect.flip(store.replaced("a", "id-3"))).message).toContain("newer version")
    expect(database.prepare("SELECT * FROM compaction_artifacts").all()).toHaveLength(3)
  })
)

it.live.each(["controls = 'private words'", "version = 2"])("never overwrites controls with %s", (damage) =>
  Effect.gen(function* () {
    const { store, connect } = yield* open()
    yield* store.updateControls("a", (controls) => ({ ...controls, undone: ["x"] }))
    const database = yield* connect
    database.exec(`UPDATE compaction_sessions SET ${damage}`)
    const read = () => database.prepare("SELECT version, controls FROM compaction_sessions").all()
    const before = read()

    const errors = [yield* Effect.flip(store.controls("a")), yield* Effect.flip(store.updateControls("a", (c) => c))]
    expect(yield* store.insert(artifact("a", 1), [])).toBe(true)
    expect(read()).toEqual(before)
    for (const { message } of errors) expect(message).toMatch(/the controls row (is corrupt|has format 2, .*)$/)
  })
)

it.live("fails rather than return part of the replaced messages, and loads a view without them", () =>
  Effect.gen(function* () {
    const { store, connect } = yield* open()
    yield* store.insert(artifact("a", 1), [user("one"), user("two")])
    const database = yield* connect
    database.exec("DELETE FROM compaction_messages")
    expect((yield* Effect.flip(store.replaced("a", "id-1"))).message).toContain("the stored messages are corrupt")
    database.exec("DROP TABLE compaction_messages")
    expect((yield* store.list("a")).artifacts).toHaveLength(1)
  })
)

it.live("keeps no replaced messages when told not to", () =>
  Effect.gen(function* () {
    const { store, folder } = yield* open({ keepReplaced: false })
    yield* store.insert(artifact("a", 1), [user("private words")])
    expect(yield* store.replaced("a", "id-1")).toBeUndefined()
    expect(filesHolding(folder, "private words")).toEqual([])
  })
)

it.live("leaves no trace of a forgotten session in free pages or the log", () =>
  Effect.gen(function* () {
    const { store, folder } = yield* open()
    for (let sequence = 1; sequence <= 30; sequence++) {
      for (const id of ["doomed", "kept"]) {
        yield* store.insert(artifact(id, sequence), [user(`${id} `.repeat(sequence * 50))])
        yield* store.updateControls(id, (controls) => ({ ...controls, undone: [...controls.undone, id] }))
      }
    }
    expect(filesHolding(folder, "doomed")).not.toEqual([])
    yield* store.forget("doomed")
    expect(filesHolding(folder, "doomed")).toEqual([])
    expect((yield* store.list("kept")).artifacts).toHaveLength(30)
  })
)

it.live("starts working once its file can be made", () =>
  Effect.gen(function* () {
    const folder = scratch()
    writeFileSync(join(folder, "data"), "a file where the folder should be")
    const { store } = yield* open({}, folder)
    expect((yield* Effect.flip(store.list("a"))).message).toMatch(/store\.db could not be created \(EEXIST\)/)
    rmSync(join(folder, "data"))
    expect(yield* store.insert(artifact("a", 1), [])).toBe(true)
  })
)

it.live("says so when its path is a folder", () =>
  Effect.gen(function* () {
    const sessions = ArtifactStore.ArtifactStore.use((store) => store.sessions)
    const error = yield* Effect.flip(Effect.provide(sessions, SqliteStore.layer(scratch())))
    expect(error.message).toContain("is not a file")
  })
)

it.live("reads while another connection writes, and writes when it has finished", () =>
  Effect.gen(function* () {
    const { store, connect } = yield* open()
    yield* store.insert(artifact("a", 1), [])
    const other = yield* connect
    other.exec("BEGIN IMMEDIATE")
    const writing = yield* Effect.forkChild(store.insert(artifact("a", 2), []), { startImmediately: true })
    expect((yield* store.list("a")).artifacts).toHaveLength(1)
    other.exec("COMMIT")
    expect(yield* Fiber.join(writing)).toBe(true)
  })
)

it.live("is migrated once when several open a new file together", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const opened = yield* Effect.all([open({}, folder), open({}, folder), open({}, folder)])
    const won = yield* Effect.forEach(opened, ({ store }) => store.insert(artifact("a", 1), []), { concurrency: 3 })
    expect(won.filter(Boolean)).toHaveLength(1)
  })
)

it.live("shares an app's client, whatever its name transforms, and leaves its tables alone", () =>
  Effect.gen(function* () {
    const sql = yield* SqlClient.SqlClient
    yield* sql`CREATE TABLE effect_sql_migrations (migration_id INTEGER)`
    yield* sql`INSERT INTO effect_sql_migrations VALUES (7)`
    const store = yield* ArtifactStore.ArtifactStore
    yield* store.insert(artifact("a", 1), [user("hello")])
    expect(yield* store.sessions).toEqual([{ sessionId: "a", artifacts: 1, updatedAt: 1000 }])
    expect(yield* store.replaced("a", "id-1")).toEqual([user("hello")])
    expect(yield* sql`SELECT * FROM effect_sql_migrations`).toEqual([{ migrationId: 7 }])
  }).pipe(
    Effect.provide(
      Layer.provideMerge(
        SqlStore.layer(),
        SqliteClient.layer({ filename: ":memory:", transformResultNames: Str.snakeToCamel })
      )
    )
  )
)

it.live("refuses an artifact too large to be read back", () =>
  Effect.gen(function* () {
    const { store } = yield* open()
    const huge = artifact("a", 1, { summary: { text: "x".repeat(2 ** 24), through: 1 } })
    expect((yield* Effect.flip(store.insert(huge, []))).message).toContain("over the limit of 15 MiB")
  })
)
