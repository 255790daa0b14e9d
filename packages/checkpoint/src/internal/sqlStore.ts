/** The store's queries. They are the same for SQLite and PostgreSQL. */
import type { Artifact } from "@pleat/compaction/Artifact"
import type { ArtifactStore, Range } from "@pleat/compaction/ArtifactStore"
import * as Controls from "@pleat/compaction/Controls"
import type * as Prompt from "effect/ai/Prompt"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { SqlClient } from "effect/sql/SqlClient"
import { LockTimeoutError, SqlError } from "effect/sql/SqlError"
import type { Options } from "../SqlStore.ts"
import * as Rows from "./rows.ts"
import { type Connect, sqlRunner } from "./sqlRunner.ts"

const MAX_INTEGER = 2 ** 31 - 1

interface ControlsRow {
  readonly version: number
  readonly controls: string | null
}

const controlsOf = (row: ControlsRow | undefined) =>
  row?.controls == null
    ? Effect.succeed(Controls.empty)
    : Rows.controls.decode({ version: row.version, body: row.controls })

/** Every write starts here. It locks the session's row, so writes to one session take turns. */
const lockSession = (sql: SqlClient, sessionId: string, time: number) => sql<ControlsRow>`
  INSERT INTO compaction_sessions AS held (session_id, id_json, updated_at, version)
  VALUES (${Rows.keyOf(sessionId)}, ${JSON.stringify(sessionId)}, ${time}, ${Rows.VERSION})
  ON CONFLICT (session_id) DO UPDATE
  SET updated_at = CASE WHEN excluded.updated_at > held.updated_at THEN excluded.updated_at ELSE held.updated_at END
  RETURNING version, controls`

const list = Effect.fnUntraced(function* (sql: SqlClient, sessionId: string, range: Range = {}) {
  const bound = (value = MAX_INTEGER) => Math.min(value, MAX_INTEGER)
  const rows = yield* sql<Rows.Versioned & { readonly sequence: number }>`
    SELECT sequence, version, body FROM compaction_artifacts
    WHERE session_id = ${Rows.keyOf(sessionId)} AND sequence > ${range.after ?? 0} AND sequence < ${bound(range.before)}
    ORDER BY sequence DESC LIMIT ${bound(range.limit)}`
  const artifacts: Array<Artifact> = []
  const skipped: Array<{ sequence: number; reason: string }> = []
  for (const row of rows) {
    const read = yield* Effect.result(Rows.artifact.decode(row))
    if (Result.isSuccess(read)) artifacts.push(read.success)
    else skipped.push({ sequence: row.sequence, reason: read.failure.reason })
  }
  return { artifacts, skipped }
})

const insert = Effect.fnUntraced(function* (
  sql: SqlClient,
  artifact: Artifact,
  replaced: ReadonlyArray<Prompt.Message> | undefined
) {
  const at = { session_id: Rows.keyOf(artifact.sessionId), sequence: artifact.sequence }
  const row = {
    ...at,
    artifact_id: Rows.keyOf(artifact.id),
    version: Rows.VERSION,
    messages_kept: replaced?.length ?? null,
    body: yield* Rows.artifact.encode(artifact)
  }
  const chunks = Rows.chunks.encode(replaced ?? [])
  return yield* sql.withTransaction(
    Effect.gen(function* () {
      yield* lockSession(sql, artifact.sessionId, artifact.time)
      const won = yield* sql`INSERT INTO compaction_artifacts ${sql.insert(row)} ON CONFLICT DO NOTHING RETURNING 1`
      if (won.length === 0) return false
      for (const [chunk, data] of chunks.entries()) {
        yield* sql`INSERT INTO compaction_messages ${sql.insert({ ...at, chunk, data })}`
      }
      return true
    })
  )
})

const replaced = Effect.fnUntraced(function* (sql: SqlClient, sessionId: string, artifactId: string) {
  const rows = yield* sql<{ version: number; messages_kept: number | null; data: Uint8Array | null }>`
    SELECT version, messages_kept, data FROM compaction_artifacts LEFT JOIN compaction_messages USING (session_id, sequence)
    WHERE session_id = ${Rows.keyOf(sessionId)} AND artifact_id = ${Rows.keyOf(artifactId)} ORDER BY chunk`
  const [first] = rows
  if (first?.messages_kept == null) return undefined
  if (first.version > Rows.VERSION) return yield* Rows.tooNew("artifact row", first.version)
  const messages = yield* Rows.chunks.decode(rows.flatMap(({ data }) => (data ? [data] : [])))
  return messages.length === first.messages_kept ? messages : yield* Rows.damaged()
})

const controls = (sql: SqlClient, sessionId: string) =>
  Effect.flatMap(
    sql<ControlsRow>`SELECT version, controls FROM compaction_sessions WHERE session_id = ${Rows.keyOf(sessionId)}`,
    ([row]) => controlsOf(row)
  )

const updateControls = Effect.fnUntraced(
  function* (sql: SqlClient, sessionId: string, change: (controls: Controls.Controls) => Controls.Controls) {
    const [row] = yield* lockSession(sql, sessionId, yield* Clock.currentTimeMillis)
    const changed = change(yield* controlsOf(row))
    const body = yield* Rows.controls.encode(changed)
    yield* sql`UPDATE compaction_sessions SET version = ${Rows.VERSION}, controls = ${body}
      WHERE session_id = ${Rows.keyOf(sessionId)}`
    return changed
  },
  (effect, sql) => sql.withTransaction(effect)
)

const decodeId = Schema.decodeResult(Schema.fromJsonString(Schema.String))

const sessions = (sql: SqlClient) =>
  Effect.map(
    sql<{ session_id: string; id_json: string; updated_at: number; artifacts: number }>`
      SELECT session_id, id_json, updated_at,
        (SELECT CAST(COUNT(*) AS INTEGER) FROM compaction_artifacts WHERE session_id = held.session_id) AS artifacts
      FROM compaction_sessions AS held ORDER BY updated_at DESC, session_id`,
    (rows) =>
      rows.map((row) => ({
        sessionId: Result.getOrElse(decodeId(row.id_json), () => row.session_id),
        artifacts: row.artifacts,
        updatedAt: row.updated_at
      }))
  )

/** SQLite keeps old copies of pages in its write-ahead log. */
const emptyLog = (sql: SqlClient) =>
  sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.pipe(
    Effect.filterOrFail(
      ([row]) => row?.busy === 0,
      () => new SqlError({ reason: new LockTimeoutError({ cause: { code: "a reader holds the write-ahead log" } }) })
    )
  )

const forget = Effect.fnUntraced(function* (sql: SqlClient, sessionId: string) {
  // The session's row goes first, which waits for a write under way.
  const deletes = ["compaction_sessions", "compaction_artifacts", "compaction_messages"].map(
    (table) => sql`DELETE FROM ${sql(table)} WHERE session_id = ${Rows.keyOf(sessionId)}`
  )
  yield* sql.withTransaction(Effect.all(deletes))
  yield* sql.onDialectOrElse({ sqlite: () => emptyLog(sql), orElse: () => Effect.void })
})

/** Without this, SQLite leaves deleted and overwritten text in its free pages. */
const eraseOnDelete = (sql: SqlClient) =>
  sql.onDialectOrElse({ sqlite: () => sql`PRAGMA secure_delete = ON`, orElse: () => Effect.void })

export const sqlStore = (connect: Connect, { keepReplaced = true, migrate = true }: Options) =>
  Effect.map(sqlRunner(Effect.tap(connect, eraseOnDelete), migrate), (run): ArtifactStore["Service"] => ({
    list: (sessionId, range) => run("list", (sql) => list(sql, sessionId, range)),
    insert: (artifact, messages) => run("insert", (sql) => insert(sql, artifact, keepReplaced ? messages : undefined)),
    replaced: (sessionId, artifactId) => run("replaced", (sql) => replaced(sql, sessionId, artifactId)),
    controls: (sessionId) => run("controls", (sql) => controls(sql, sessionId)),
    updateControls: (sessionId, change) => run("updateControls", (sql) => updateControls(sql, sessionId, change)),
    sessions: run("sessions", sessions),
    forget: (sessionId) => run("forget", (sql) => forget(sql, sessionId))
  }))
