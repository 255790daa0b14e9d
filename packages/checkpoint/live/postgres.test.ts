import { PgClient } from "@effect/sql-pg"
import { afterAll, beforeAll, describe, expect, it } from "@effect/vitest"
import { Effect, Layer, Redacted } from "effect"
import { SqlClient } from "effect/sql"
import { ArtifactStore, SqlStore } from "pleat"
import { StoreConformance } from "pleat/testing"
import { artifact, user } from "../test/support/samples.ts"
import { startPostgres } from "./postgres.ts"

let server: Awaited<ReturnType<typeof startPostgres>>
beforeAll(async () => void (server = await startPostgres()))
afterAll(() => server?.remove())

const storeAt = (url: string) => Layer.provideMerge(SqlStore.layer(), PgClient.layer({ url: Redacted.make(url) }))
const newDatabase = Effect.promise(() => server.createDatabase())
const newStore = Layer.unwrap(Effect.map(newDatabase, storeAt))

describe("the PostgreSQL store", () => {
  for (const { name, run } of StoreConformance.cases) it.live(name, () => Effect.provide(run, newStore))

  it.live("is migrated once when eight replicas start together", () =>
    Effect.gen(function* () {
      const url = yield* newDatabase
      const insert = ArtifactStore.ArtifactStore.use((store) => store.insert(artifact("a", 1), []))
      const replicas = Array.from({ length: 8 }, () => Effect.provide(insert, storeAt(url)))
      expect((yield* Effect.all(replicas, { concurrency: 8 })).filter(Boolean)).toHaveLength(1)
    })
  )

  it.live("stays out of the app's transaction", () =>
    Effect.gen(function* () {
      const sql = yield* SqlClient.SqlClient
      const store = yield* ArtifactStore.ArtifactStore
      const rolledBack = Effect.andThen(store.insert(artifact("a", 1), [user("hello")]), Effect.fail("rolled back"))
      expect(yield* Effect.flip(sql.withTransaction(rolledBack))).toBe("rolled back")
      expect(yield* store.replaced("a", "id-1")).toEqual([user("hello")])
    }).pipe(Effect.provide(newStore))
  )

  it.live("words a refused write without the row", () =>
    Effect.gen(function* () {
      const sql = yield* SqlClient.SqlClient
      const store = yield* ArtifactStore.ArtifactStore
      yield* store.sessions
      yield* sql`ALTER TABLE compaction_artifacts ADD CHECK (sequence < 0)`
      const error = yield* Effect.flip(store.insert(artifact("a", 1), []))
      expect(error.message).toBe("The artifact store failed in insert: ConstraintError (23514)")
      expect(yield* store.sessions).toEqual([])
    }).pipe(Effect.provide(newStore))
  )
})
