/** An `ArtifactStore` in the app's own PostgreSQL or SQLite database. It imports no driver. */
import * as ArtifactStore from "@pleat/compaction/ArtifactStore"
import { refuseUnknown } from "@pleat/core/internal/known"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { SqlClient } from "effect/sql/SqlClient"
import { sqlStore } from "./internal/sqlStore.ts"

export interface Options {
  /** Keep the messages that each compaction replaced. Default: true. */
  readonly keepReplaced?: boolean | undefined
  /** Create the store's tables on first use. Default: true. */
  readonly migrate?: boolean | undefined
}

/** Building it sends nothing to the database, so an app starts even while that is away. */
export const layer = (options: Options = {}): Layer.Layer<ArtifactStore.ArtifactStore, never, SqlClient> => {
  refuseUnknown("SqlStore.layer", Object.keys(options), ["keepReplaced", "migrate"])
  return ArtifactStore.layer(SqlClient.use((sql) => sqlStore(Effect.succeed(sql), options)))
}
