/** Opens the store that the user named, without creating or migrating it, and loads only its own driver. */
import * as SqlStore from "@pleat/checkpoint/SqlStore"
import { ArtifactStore, type StoreError } from "@pleat/compaction/ArtifactStore"
import type { UserError } from "effect/cli/CliError"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { SqlClient } from "effect/sql/SqlClient"
import { refusal } from "../main.ts"
import { inline } from "./printable.ts"

export type Store = ArtifactStore["Service"]

const postgres = Effect.fnUntraced(function* (url: string) {
  const PgClient = yield* Effect.tryPromise({
    try: () => import("@effect/sql-pg/PgClient"),
    catch: () => refusal("Reading PostgreSQL needs its driver. Run: npm install @effect/sql-pg")
  })
  const client = Layer.catchTag(PgClient.layer({ url: Redacted.make(url) }), "SqlError", () =>
    Layer.effect(SqlClient, refusal("The store's URL is not a valid PostgreSQL URL."))
  )
  return Layer.provide(SqlStore.layer({ migrate: false }), client)
})

const sqlite = Effect.fnUntraced(function* (path: string) {
  const info = yield* Effect.mapError((yield* FileSystem).stat(path), ({ reason }) =>
    refusal(`${inline(path)} ${reason._tag === "NotFound" ? "does not exist" : `cannot be read (${reason._tag})`}.`)
  )
  if (info.type !== "File") return yield* refusal(`${inline(path)} is not a file. Name the store's SQLite file.`)
  const SqliteStore = yield* Effect.promise(() => import("@pleat/checkpoint/SqliteStore"))
  return SqliteStore.layer(path, { readOnly: true })
})

export const withStore = Effect.fnUntraced(function* <A>(
  location: string,
  use: (store: Store) => Effect.Effect<A, StoreError | UserError>
) {
  if (location === "") return yield* refusal("The store's name is empty. Give an SQLite file or a postgres:// URL.")
  const scheme = /^([a-z][a-z\d+]+):\/\//i.exec(location)?.[1]
  // A URL can hold a password, so it is never shown.
  if (scheme !== undefined && !/^postgres(ql)?$/.test(scheme)) {
    return yield* refusal(`A store is an SQLite file or a postgres:// URL, not a ${scheme}:// one.`)
  }
  const name = scheme === undefined ? inline(location) : "the PostgreSQL store"
  const layer: Layer.Layer<ArtifactStore, UserError> = yield* scheme ? postgres(location) : sqlite(location)
  return yield* Effect.catchTag(Effect.provide(ArtifactStore.use(use), layer), "StoreError", ({ description }) =>
    refusal(`Cannot read ${name}: ${description}.`)
  )
})
