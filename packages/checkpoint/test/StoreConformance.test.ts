import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { join } from "node:path"
import { ArtifactStore } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { StoreConformance } from "pleat/testing"
import { scratch } from "./support/files.ts"

describe.each([
  { name: "memory", layer: () => ArtifactStore.layerMemory() },
  { name: "SQLite", layer: () => SqliteStore.layer(join(scratch(), "store.db")) }
])("the $name store", ({ layer }) => {
  for (const { name, run } of StoreConformance.cases) it.live(name, () => Effect.provide(run, layer()))
})

type Store = ArtifactStore.ArtifactStore["Service"]

const faults: Record<string, (store: Store) => Partial<Store>> = {
  "lets every writer win": (store) => ({ insert: (...row) => Effect.as(store.insert(...row), true) }),
  "ignores the case of an id": (store) => ({ controls: (id) => store.controls(id.toLowerCase()) }),
  "ignores the range": (store) => ({ list: (id) => store.list(id) }),
  "forgets nothing": () => ({ forget: () => Effect.void }),
  "changes controls without a lock": (store) => ({
    updateControls: (id, change) =>
      store.controls(id).pipe(
        Effect.tap(Effect.yieldNow),
        Effect.flatMap((read) => store.updateControls(id, () => change(read)))
      )
  }),
  "keeps messages as plain JSON": (store) => ({
    insert: (artifact, messages) =>
      store.insert(artifact, JSON.parse(JSON.stringify(messages, (_, v) => (typeof v === "bigint" ? `${v}` : v))))
  })
}

it.live.each(Object.keys(faults))("fails a store that %s", (fault) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(
      Effect.forEach(StoreConformance.cases, ({ run }) => {
        const store = ArtifactStore.makeMemory()
        return Effect.provideService(run, ArtifactStore.ArtifactStore, { ...store, ...faults[fault]!(store) })
      })
    )
    expect(error._tag).toBe("ConformanceError")
  })
)
