/** The replaced messages of a session: one file for each compaction, written once and never appended to. */
import type { Artifact } from "@pleat/compaction/Artifact"
import type { ArtifactStore } from "@pleat/compaction/ArtifactStore"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as MessageLines from "../MessageLines.ts"
import { digest } from "./digest.ts"
import type { Folder } from "./folder.ts"

export const ARCHIVE = "archive"

const endingOf = ({ id }: Artifact) => `_${digest(id).slice(0, 8)}.jsonl`

/** Sorts by sequence. Without a store a restarted process counts from 1 again, so the id is needed too. */
const fileOf = (artifact: Artifact) =>
  `${String(artifact.sequence).padStart(6, "0")}_${artifact.replaces.from}-${artifact.replaces.to}${endingOf(artifact)}`

export const put = (folder: Folder, artifact: Artifact, replaced: ReadonlyArray<Prompt.Message>) =>
  Effect.suspend(() =>
    folder.shelf(artifact.sessionId, ARCHIVE).create(fileOf(artifact), MessageLines.encode(replaced))
  )

/** A crash, a full disk or a compaction by another replica leaves a gap, which the store can fill. */
export const fillGaps = Effect.fnUntraced(function* (
  folder: Folder,
  store: ArtifactStore["Service"],
  { sequence, sessionId }: Artifact
) {
  const names = yield* folder.shelf(sessionId, ARCHIVE).names
  const held = new Set(names.map((name) => Number.parseInt(name)))
  for (let missing = 1; missing < sequence; missing++) {
    if (held.has(missing)) continue
    const [artifact] = (yield* store.list(sessionId, { after: missing - 1, before: missing + 1 })).artifacts
    // One that was made while the store was away can have got another number since.
    if (artifact === undefined || names.some((name) => name.endsWith(endingOf(artifact)))) continue
    const replaced = yield* store.replaced(sessionId, artifact.id)
    if (replaced) yield* put(folder, artifact, replaced)
  }
})
