/** The store's tables. They have a migrations table of their own, so an app's migrations never meet them. */
import * as Effect from "effect/Effect"
import * as Migrator from "effect/sql/Migrator"
import { SqlClient } from "effect/sql/SqlClient"
import { Refusal } from "./rows.ts"

const TABLE = "compaction_migrations"

const migrations = {
  "1_create": Effect.gen(function* () {
    const sql = yield* SqlClient
    const bytes = sql.literal(sql.onDialectOrElse({ pg: () => "BYTEA", orElse: () => "BLOB" }))
    yield* sql`CREATE TABLE compaction_sessions (
      session_id TEXT NOT NULL PRIMARY KEY,
      id_json TEXT NOT NULL,
      updated_at DOUBLE PRECISION NOT NULL,
      version INTEGER NOT NULL,
      controls TEXT
    )`
    yield* sql`CREATE TABLE compaction_artifacts (
      session_id TEXT NOT NULL,
      sequence INTEGER NOT NULL,
      artifact_id TEXT NOT NULL,
      version INTEGER NOT NULL,
      messages_kept INTEGER,
      body TEXT NOT NULL,
      PRIMARY KEY (session_id, sequence)
    )`
    yield* sql`CREATE TABLE compaction_messages (
      session_id TEXT NOT NULL,
      sequence INTEGER NOT NULL,
      chunk INTEGER NOT NULL,
      data ${bytes} NOT NULL,
      PRIMARY KEY (session_id, sequence, chunk)
    )`
  })
}

/** Takes no lock, and needs no right but to read. */
const countApplied = Effect.fnUntraced(function* (sql: SqlClient) {
  const found = yield* sql.onDialectOrElse({
    pg: () => sql`SELECT 1 WHERE to_regclass(${TABLE}) IS NOT NULL`,
    orElse: () => sql`SELECT 1 FROM sqlite_master WHERE name = ${TABLE}`
  })
  return found.length === 0 ? 0 : (yield* sql`SELECT migration_id FROM ${sql(TABLE)}`).length
})

/** The migrator locks its table, so of several processes that start at once only one applies each migration. */
export const ensureTables = Effect.fnUntraced(function* (sql: SqlClient, migrate: boolean) {
  if ((yield* countApplied(sql)) >= Object.keys(migrations).length) return
  if (!migrate) return yield* new Refusal({ reason: "the database is not a Pleat store: it lacks the store's tables" })
  yield* Migrator.make({})({ table: TABLE, loader: Migrator.fromRecord(migrations) }).pipe(
    Effect.provideService(SqlClient, sql)
  )
})
