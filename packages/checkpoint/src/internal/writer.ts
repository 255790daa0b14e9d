/** Which files each of compaction's events changes. */
import type { Artifact } from "@pleat/compaction/Artifact"
import type { ArtifactStore } from "@pleat/compaction/ArtifactStore"
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Archived from "./archive.ts"
import * as Documents from "./documents.ts"
import type { Folder } from "./folder.ts"

export interface Setting {
  readonly folder: Folder
  readonly store: ArtifactStore["Service"]
  readonly archive: boolean
  /** Set when compactions leave a manifest: the run that writes it. */
  readonly resetRun: string | undefined
}

/** Shutdown and `Session.forget` wait for the files, so the files must not wait for ever for the store. */
const STORE_TIMEOUT = "30 seconds"

/** Some providers give the text of their own summary, and some only a sealed block. */
const readableSummary = ({ native, summary }: Artifact): string | undefined => {
  const blocks = native?.messages.flatMap(Content.partsOf).filter((part) => Opaque.of(part)?.kind === "compaction")
  return blocks?.map(Content.textOf).join("\n\n").trim() || summary?.text
}

const snapshotOf = (artifact: Artifact): Documents.Snapshot => ({
  sessionId: artifact.sessionId,
  artifactId: artifact.id,
  parentId: artifact.parentId,
  time: artifact.time,
  tokens: artifact.after.tokens,
  summary: readableSummary(artifact),
  native: artifact.native !== undefined,
  envelope: artifact.envelope?.content,
  seen: artifact.seen,
  covers: Math.min(artifact.summary?.through ?? 0, artifact.envelope?.through ?? Infinity)
})

/** Tries every write, so that one file in the way costs no other. */
const each = (writes: ReadonlyArray<Effect.Effect<unknown, Error>>) =>
  Effect.mapError(
    Effect.validate(writes, (write) => write, { discard: true }),
    (errors) => new AggregateError(errors)
  )

const publish = Effect.fnUntraced(function* ({ folder, resetRun }: Setting, artifact: Artifact) {
  const snapshot = snapshotOf(artifact)
  yield* folder.write(artifact.sessionId, Documents.snapshot, snapshot)
  // Only a summary that anyone can read stands in for the history.
  const resets = resetRun !== undefined && snapshot.covers !== 0
  yield* resets
    ? folder.write(artifact.sessionId, Documents.manifest, { run: resetRun })
    : folder.take(artifact.sessionId, Documents.manifest)
  yield* each(folder.pageWrites(snapshot))
})

/** A history with no reply may be a side call's, and has no work to show in place of the conversation's. */
const isAside = ({ folder }: Setting, { envelope, sessionId }: Artifact) =>
  envelope?.content.ledger?.replied === false
    ? folder.read(sessionId, Documents.snapshot).pipe(
        Effect.map((shown) => shown?.envelope?.ledger?.replied === true),
        Effect.orElseSucceed(() => false)
      )
    : Effect.succeed(false)

export const compacted = (setting: Setting, artifact: Artifact, replaced: ReadonlyArray<Prompt.Message>) => {
  const { archive, folder, store } = setting
  return Effect.andThen(
    folder.enter(artifact.sessionId),
    each([
      archive ? Archived.put(folder, artifact, replaced) : Effect.void,
      Effect.flatMap(isAside(setting, artifact), (aside) => (aside ? Effect.void : publish(setting, artifact))),
      archive ? Effect.timeout(Archived.fillGaps(folder, store, artifact), STORE_TIMEOUT) : Effect.void
    ])
  )
}

/** No session may start from a summary that was taken back. The archive stays. */
export const undone = Effect.fnUntraced(function* (setting: Setting, sessionId: string, artifactId: string) {
  const { folder, store } = setting
  const shown = yield* folder.read(sessionId, Documents.snapshot)
  if (shown?.artifactId !== artifactId) return
  yield* folder.take(sessionId, Documents.manifest)
  yield* folder.removeSnapshot(sessionId)
  if (shown.parentId === undefined) return
  const { artifacts } = yield* Effect.timeout(store.list(sessionId), STORE_TIMEOUT)
  const parent = artifacts.find(({ id }) => id === shown.parentId)
  if (parent) yield* publish(setting, parent)
})
