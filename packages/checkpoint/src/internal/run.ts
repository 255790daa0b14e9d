/** What this run of the app has in common. Pipelines that share their sessions belong to one run. */
import { ArtifactStore } from "@pleat/compaction/ArtifactStore"
import { commonTo } from "@pleat/compaction/internal/engine"
import { Sessions } from "@pleat/core/Session"
import * as Effect from "effect/Effect"
import * as Hex from "effect/encoding/Hex"
import * as Function from "effect/Function"
import * as Option from "effect/Option"

export const currentRun = Sessions.useSync(Function.memoize<Sessions["Service"], string>(() => Hex.random(32)))

/** The store that compaction uses: the one provided, or else the one in memory. */
export const currentStore = Effect.zipWith(Effect.serviceOption(ArtifactStore), Sessions, (provided, sessions) =>
  Option.getOrElse(provided, () => commonTo(sessions).store)
)
