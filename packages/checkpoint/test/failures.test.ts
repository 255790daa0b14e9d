import { SqliteClient } from "@effect/sql-sqlite-node"
import { describe, expect, it } from "@effect/vitest"
import { Effect, FileSystem, Layer, PlatformError } from "effect"
import { SqlClient } from "effect/sql"
import * as fs from "node:fs"
import { ArtifactStore, CheckpointEvent, CompactionEvent, Pipeline, SqlStore } from "pleat"
import { start } from "./support/app.ts"
import { chainOf } from "./support/chain.ts"
import { archived, filesIn, read, scratch } from "./support/files.ts"
import { startProcess } from "./support/process.ts"
import { chatter, conversation, user } from "./support/samples.ts"

const { CheckpointFailed } = CheckpointEvent

/** The real file system, on which a write stops halfway while `disk.full`. */
const fillable = (disk: { full: boolean }) =>
  Layer.effect(
    FileSystem.FileSystem,
    FileSystem.FileSystem.useSync((real) => {
      const full = PlatformError.systemError({
        _tag: "Unknown",
        module: "File",
        method: "write",
        cause: { code: "ENOSPC" }
      })
      const halfway = (file: FileSystem.File): FileSystem.File =>
        Object.create(file, {
          writeAll: { value: (bytes: Uint8Array) => Effect.andThen(file.write(bytes.slice(0, 1)), Effect.fail(full)) }
        })
      return {
        ...real,
        open: (path, options) =>
          Effect.map(real.open(path, options), (file) => (disk.full && options?.flag ? halfway(file) : file))
      }
    })
  )

describe("a write that fails", () => {
  it.effect("costs no turn, tears no file, and is made good at the next compaction", () =>
    Effect.gen(function* () {
      const disk = { full: false }
      const app = yield* start(scratch(), { platform: fillable(disk) })
      const session = app.session("a")
      const contents = () => filesIn(app.directory).map((file) => [file, read(file)])
      yield* session.work()
      const before = contents()

      disk.full = true
      session.history.push(...[1, 2, 3].flatMap((seed) => [user("More."), ...chatter(seed)]))
      yield* session.say("Still there?")
      expect(app.events(CompactionEvent.Compacted)).toHaveLength(2)
      expect(app.events(CheckpointFailed).at(-1)?.message).toContain("ENOSPC")
      expect(app.warnings.at(-1)).toContain("ENOSPC")
      expect(contents()).toEqual(before)

      disk.full = false
      const { cut } = yield* session.work()
      expect(yield* archived(app.home())).toEqual(session.history.slice(0, cut))
    })
  )

  it.effect("is shown as a warning", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch())
      fs.writeFileSync(app.directory, "a file where the folder should be")
      yield* app.session("a").work()
      const block = yield* app.run(Pipeline.Pipeline.useSync(({ render }) => render(app.events(CheckpointFailed)[0]!)))
      expect(block).toMatchObject({ tone: "warning", text: expect.stringContaining(app.directory) })
    })
  )
})

it.live("a full database costs no turn and no summary, and catches up once it has room", () =>
  Effect.gen(function* () {
    const sql = yield* SqlClient.SqlClient
    const app = yield* start(scratch())
    yield* app.serve("a", 1)
    yield* sql`PRAGMA max_page_count = 1`
    for (let turn = 2; turn <= 20; turn++) yield* app.serve("a", turn)
    expect(app.events(CompactionEvent.StoreFailed).at(-1)?.message).toContain("database or disk is full")
    expect((yield* (yield* ArtifactStore.ArtifactStore).list("a")).artifacts).toEqual([])

    yield* sql`PRAGMA max_page_count = 100000`
    yield* app.serve("a", 20)
    const announced = app.events(CompactionEvent.Compacted).map(({ artifactId }) => artifactId)
    expect(announced.length).toBeGreaterThan(1)
    expect(app.model.summaries).toHaveLength(announced.length)
    expect(yield* chainOf("a", conversation("a", 20))).toEqual(announced)
  }).pipe(Effect.provide(Layer.provideMerge(SqlStore.layer(), SqliteClient.layer({ filename: ":memory:" }))))
)

it.each([
  { fault: "may not write to its folder", options: { readOnly: true }, code: "EACCES" },
  { fault: "has every write cut off at 1 KiB", options: { maxFileBytes: 1024 }, code: "EFBIG" }
])("a process that $fault loses no turn, and says why", async ({ code, options }) => {
  const folder = scratch()
  const agent = await startProcess({ folder, ...options })
  for (let turn = 1; turn <= 20; turn++) await agent.serve("a", turn)
  expect(agent.heard("Compacted").length).toBeGreaterThan(1)
  expect(agent.heard("StoreFailed")).not.toEqual([])
  expect(agent.heard("CheckpointFailed").at(-1)?.message).toContain(code)
  expect(agent.heard("CheckpointWritten")).toEqual([])
  expect(filesIn(folder).filter((file) => /\.(jsonl|tmp)$/.test(file))).toEqual([])
})
