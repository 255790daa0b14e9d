/** Ways to put a pipeline together that type-check, and would then silently lose data or money. */
import { TokenEstimator } from "@pleat/core/TokenEstimator"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Archive } from "../Archive.ts"
import { Builder } from "../Envelope.ts"
import { Summarizer } from "../Summarizer.ts"
import { Trigger } from "../Trigger.ts"
import type { Turn } from "./call/turn.ts"
import type { Engine } from "./engine.ts"
import { Conversation } from "./recall/conversation.ts"
import { StoreNearby } from "./storeNearby.ts"

const REMEDY = "Provide it to the pipeline: Pipeline.layer([...]).pipe(Layer.provide([model, it]))."

const MISPLACED_STORE =
  `An artifact store is provided beside the pipeline, which cannot use it there. ${REMEDY} ` +
  "To keep this pipeline in memory, provide ArtifactStore.layerMemory() in that way."

const NO_ID = "A conversation with no session id was compacted, so nothing was stored. Name it with Session.withId."

const REBUILT =
  "This pipeline is built again and again, and pays for a new summary each time. Provide it once, around the program."

/** For a pipeline that was given no store. */
export const refuseMisplacedStore: Effect.Effect<void> = Effect.flatMap(Effect.service(StoreNearby), (nearby) =>
  nearby ? Effect.die(new Error(MISPLACED_STORE)) : Effect.void
)

const misplaced = ({ services }: Engine, caller: Context.Context<never>): Array<string> =>
  [Summarizer, Builder, Trigger, TokenEstimator]
    .filter(({ key }) => caller.mapUnsafe.has(key) && !services.mapUnsafe.has(key))
    .map(({ key }) => `${key} is provided beside the pipeline, which cannot use it there. ${REMEDY}`)

/** Run at each compaction. Says each thing once for a pipeline, and nothing about a sub-agent's calls. */
export const warn = Effect.fnUntraced(function* ({ engine, sessionId, change }: Turn, paid: boolean) {
  const caller = yield* Effect.context<never>()
  if (Context.getOrUndefined(caller, Conversation) !== undefined) return
  const inMemory = engine.hasDefaultStore
  const stores = !inMemory || engine.pipeline.provided(Archive) !== undefined
  const beganPaying = paid && inMemory && change.first && engine.common.runs === 1
  const warnings = [
    ...misplaced(engine, caller),
    ...(sessionId === undefined && stores ? [NO_ID] : []),
    ...(beganPaying && ++engine.builds.beganPaying === 3 ? [REBUILT] : [])
  ]
  for (const warning of warnings.filter((each) => !engine.warned.has(each))) {
    engine.warned.add(warning)
    yield* Effect.logWarning(warning)
  }
})
