/** Runs a store operation: connects and migrates on first use, waits out locks, and words a failure safely. */
import { StoreError } from "@pleat/compaction/ArtifactStore"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as RcRef from "effect/RcRef"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { MigrationError } from "effect/sql/Migrator"
import { SafeIntegers, type SqlClient } from "effect/sql/SqlClient"
import { isSqlError } from "effect/sql/SqlError"
import { ensureTables } from "./migrations.ts"
import { Refusal } from "./rows.ts"

export type Connect = Effect.Effect<SqlClient, unknown, Scope.Scope>

const CONTENDED = ["LockTimeoutError", "DeadlockError", "SerializationError"]

const whileContended = {
  while: (error: unknown) => isSqlError(error) && CONTENDED.includes(error.reason._tag),
  schedule: Schedule.spaced("20 millis").pipe(Schedule.jittered, Schedule.upTo({ duration: "5 seconds" }))
}

/** SQLite's fixed wording, an SQLSTATE or an errno. A driver's message can quote a value or a connection string. */
export const codeOf = (cause: unknown): string | undefined => {
  if (!Predicate.isObject(cause)) return undefined
  const code = cause.errstr ?? cause.code
  return Predicate.isString(code) ? code : codeOf(cause.cause)
}

/** For the codes that a first set-up meets, and that do not explain themselves. */
const MEANINGS: Record<string, string> = {
  "3D000": "the database does not exist",
  "42501": "the database user lacks a privilege that the store needs",
  "42P01": "one of the store's tables is missing",
  "attempt to write a readonly database":
    "the file or its folder is read-only, and SQLite needs to write in the folder even to read"
}

const describe = (error: unknown): string => {
  if (error instanceof Refusal) return error.reason
  if (error instanceof MigrationError) return `its tables could not be created: ${describe(error.cause)}`
  const code = codeOf(error)
  const kind = isSqlError(error) && error.reason._tag !== "UnknownError" ? error.reason._tag : undefined
  if (code === undefined) return kind ?? "an unexpected error"
  return MEANINGS[code] ?? (kind ? `${kind} (${code})` : code)
}

/** A model call can be made inside the app's own transaction, which the store must neither join nor abort. */
const apart = <A, E>(sql: SqlClient, effect: Effect.Effect<A, E>) =>
  Effect.updateContext(effect, (services: Context.Context<never>) =>
    Context.omit(sql.transactionService, SafeIntegers)(services)
  )

export const sqlRunner = Effect.fnUntraced(function* (connect: Connect, migrate: boolean) {
  // A failure is not remembered, so a database that was away at start-up is used once it is back.
  const client = yield* RcRef.make({
    acquire: connect.pipe(
      Effect.map((sql) => sql.withoutTransforms()),
      Effect.tap((sql) => apart(sql, ensureTables(sql, migrate)))
    ),
    idleTimeToLive: Duration.infinity
  })
  return <A, E>(operation: string, use: (sql: SqlClient) => Effect.Effect<A, E>): Effect.Effect<A, StoreError> =>
    Effect.scoped(Effect.flatMap(RcRef.get(client), (sql) => apart(sql, use(sql)))).pipe(
      Effect.retry(whileContended),
      // A rollback that fails, as it does when the connection is gone, is a defect in `effect/sql`.
      Effect.catchDefect(Effect.fail),
      Effect.mapError((error) => new StoreError({ operation, description: describe(error) }))
    )
})
