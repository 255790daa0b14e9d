/** An `ArtifactStore` in one SQLite file, which several processes can share. */
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as ArtifactStore from "@pleat/compaction/ArtifactStore"
import { refuseUnknown } from "@pleat/core/internal/known"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Reactivity from "effect/reactivity/Reactivity"
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { codeOf } from "./internal/sqlRunner.ts"
import { Refusal } from "./internal/rows.ts"
import { sqlStore } from "./internal/sqlStore.ts"

export interface Options {
  /** Keep the messages that each compaction replaced. Default: true. */
  readonly keepReplaced?: boolean | undefined
  /** Open a store that exists, and never write to it. Default: false. */
  readonly readOnly?: boolean | undefined
}

/** SQLite's own name for a database with no file. */
const IN_MEMORY = ":memory:"

/** SQLite would make the file readable by all. Its log files take the mode that the file has. */
const create = (file: string) =>
  Effect.try({
    try: () => {
      const madeFolder = mkdirSync(dirname(file), { recursive: true, mode: 0o700 }) !== undefined
      if (madeFolder) writeFileSync(join(dirname(file), ".gitignore"), "*\n", { flag: "a", mode: 0o600 })
      // Closing a file drops every lock that this process holds on it, so one that exists is never opened here.
      if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 })
      return statSync(file)
    },
    catch: (cause) => new Refusal({ reason: `${file} could not be created (${codeOf(cause)})` })
  }).pipe(
    Effect.filterOrFail(
      (made) => made.isFile(),
      () => new Refusal({ reason: `${file} is not a file. Give SqliteStore.layer a path such as .pleat/store.db` })
    )
  )

/** The file and its folder are created on first use. */
export const layer = (path: string, options: Options = {}): Layer.Layer<ArtifactStore.ArtifactStore> =>
  ArtifactStore.layer(
    Effect.suspend(() => {
      refuseUnknown("SqliteStore.layer", Object.keys(options), ["keepReplaced", "readOnly"])
      const { keepReplaced, readOnly = false } = options
      const filename = path === IN_MEMORY ? path : resolve(path)
      // The driver waits for a lock on the event loop. The store retries, which leaves the loop free.
      const open = SqliteClient.make({ filename, readonly: readOnly, busyTimeout: "25 millis" }).pipe(
        Effect.provide(Reactivity.layer)
      )
      const connect = readOnly || path === IN_MEMORY ? open : Effect.andThen(create(filename), open)
      return sqlStore(connect, { keepReplaced, migrate: !readOnly })
    })
  )
