/** A store that stands beside a pipeline, and not beneath it, type-checks. It would then silently store nothing. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** Every store's layer sets it. */
export const StoreNearby = Context.Reference<boolean>("pleat/ArtifactStore/Nearby", { defaultValue: () => false })

const MISPLACED =
  "An artifact store is provided beside the pipeline, which cannot use it there. Provide it to the pipeline: " +
  "Pipeline.layer([...]).pipe(Layer.provide([model, store])). To keep this pipeline in memory, " +
  "provide ArtifactStore.layerMemory() in that way."

/** For a pipeline that was given no store. */
export const refuseMisplacedStore: Effect.Effect<void> = Effect.flatMap(Effect.service(StoreNearby), (nearby) =>
  nearby ? Effect.die(new Error(MISPLACED)) : Effect.void
)
