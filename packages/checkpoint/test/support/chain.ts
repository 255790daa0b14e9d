import { Effect } from "effect"
import type { Prompt } from "effect/ai"
import { ArtifactStore, MessageLines } from "pleat"
import { expect } from "vitest"

/** Checks that the store holds one unbroken chain over `history`, with each message once. Gives its ids in order. */
export const chainOf = Effect.fnUntraced(function* (sessionId: string, history: ReadonlyArray<Prompt.Message>) {
  const store = yield* ArtifactStore.ArtifactStore
  const { artifacts, skipped } = yield* store.list(sessionId)
  const chain = artifacts.toReversed()
  expect(skipped).toEqual([])
  expect(chain.map(({ parentId, sequence }) => [sequence, parentId])).toEqual(
    chain.map((_artifact, index) => [index + 1, chain[index - 1]?.id])
  )
  const replaced = yield* Effect.forEach(chain, ({ id }) => store.replaced(sessionId, id))
  expect(replaced.map((messages) => MessageLines.encode(messages!)).join("")).toBe(
    MessageLines.encode(history.slice(0, chain.at(-1)?.cut ?? 0))
  )
  return chain.map(({ id }) => id)
})
