import * as Context from "effect/Context"

/** Every store's layer sets it. A pipeline offers `ArtifactStore` itself, so that one tells nothing. */
export const StoreNearby = Context.Reference<boolean>("pleat/ArtifactStore/Nearby", { defaultValue: () => false })
