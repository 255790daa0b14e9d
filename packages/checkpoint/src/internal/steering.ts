/** Intents on their way from one session to the next. */
import { type Intent, steered, type Steering } from "@pleat/compaction/Notes"
import * as Effect from "effect/Effect"
import { digest } from "./digest.ts"
import * as Documents from "./documents.ts"
import type { Folder } from "./folder.ts"

/** Without a durable store a restarted process knows less than the file does, so the two are merged. */
export const saveSteering = Effect.fnUntraced(function* (folder: Folder, id: string, steering: Steering) {
  yield* folder.enter(id)
  const earlier = yield* folder.read(id, Documents.steering)
  yield* folder.write(id, Documents.steering, earlier ? steered(earlier, steering) : steering)
})

const CLAIMS = "handed-over"

/** Each intent goes to the first session that asks for it, in any process. That session may ask again. */
export const claim = Effect.fnUntraced(function* (
  folder: Folder,
  from: string,
  to: string,
  intents: ReadonlyArray<Intent>
) {
  if (intents.length === 0) return intents
  const shelf = folder.shelf(from, CLAIMS)
  return yield* Effect.filter(intents, ({ id }) =>
    shelf.create(digest(id), digest(to)).pipe(
      Effect.andThen(shelf.read(digest(id))),
      Effect.map((holder) => holder === digest(to))
    )
  )
})

/** The intents that `from` has not handed to another session. */
export const unclaimed = Effect.fnUntraced(function* (folder: Folder, from: string, intents: ReadonlyArray<Intent>) {
  const claimed = new Set(yield* folder.shelf(from, CLAIMS).names)
  return intents.filter(({ id }) => !claimed.has(digest(id)))
})
