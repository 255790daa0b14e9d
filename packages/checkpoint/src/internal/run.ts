/** Names this run of the app. Pipelines that share their sessions belong to one run. */
import { Sessions } from "@pleat/core/Session"
import * as Hex from "effect/encoding/Hex"
import * as Function from "effect/Function"

export const currentRun = Sessions.useSync(Function.memoize<Sessions["Service"], string>(() => Hex.random(32)))
