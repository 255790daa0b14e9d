import { Lru } from "@pleat/core/internal/lru"
import type * as Prompt from "effect/ai/Prompt"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Artifact } from "../Artifact.ts"
import type { ArtifactStore } from "../ArtifactStore.ts"
import * as Controls from "../Controls.ts"
import { weightOf } from "./weight.ts"

interface Row {
  readonly artifact: Artifact
  readonly replaced: ReadonlyArray<Prompt.Message> | undefined
  readonly bytes: number
}

export const memoryStore = (maxBytes: number, keepReplaced: boolean): ArtifactStore["Service"] => {
  // Artifacts can be made again and pins cannot, so artifacts never push controls out.
  const controls = new Lru<{ readonly controls: Controls.Controls; readonly time: number }>(maxBytes / 4)
  const rowBytes = maxBytes - maxBytes / 4
  const rows = new Lru<ReadonlyArray<Row>>(rowBytes)
  const rowsOf = (sessionId: string) => rows.get(sessionId) ?? []
  const controlsOf = (sessionId: string) => controls.get(sessionId)?.controls ?? Controls.empty

  return {
    list: (sessionId, { after = 0, before = Infinity, limit } = {}) =>
      Effect.sync(() => ({
        artifacts: rowsOf(sessionId)
          .map((row) => row.artifact)
          .filter(({ sequence }) => sequence > after && sequence < before)
          .slice(0, limit),
        skipped: []
      })),
    insert: (artifact, messages) =>
      Effect.sync(() => {
        const held = rowsOf(artifact.sessionId)
        if (held.some((row) => row.artifact.sequence === artifact.sequence)) return false
        const replaced = keepReplaced ? messages : undefined
        const all = [{ artifact, replaced, bytes: weightOf([artifact, replaced]) }, ...held]
        all.sort((a, b) => b.artifact.sequence - a.artifact.sequence)
        // One endless session must not outgrow the cap either, so it loses its oldest rows.
        let bytes = all.reduce((total, row) => total + row.bytes, 0)
        while (bytes > rowBytes && all.length > 1) bytes -= all.pop()!.bytes
        rows.set(artifact.sessionId, all, bytes)
        return true
      }),
    replaced: (sessionId, id) => Effect.sync(() => rowsOf(sessionId).find((row) => row.artifact.id === id)?.replaced),
    controls: (sessionId) => Effect.sync(() => controlsOf(sessionId)),
    updateControls: (sessionId, change) =>
      Effect.map(Clock.currentTimeMillis, (time) => {
        const changed = change(controlsOf(sessionId))
        controls.set(sessionId, { controls: changed, time }, weightOf(changed))
        return changed
      }),
    sessions: Effect.sync(() =>
      [...new Set([...rows.keys(), ...controls.keys()])]
        .map((sessionId) => ({
          sessionId,
          artifacts: rowsOf(sessionId).length,
          updatedAt: Math.max(rowsOf(sessionId)[0]?.artifact.time ?? 0, controls.get(sessionId)?.time ?? 0)
        }))
        .sort((a, b) => b.updatedAt - a.updatedAt)
    ),
    forget: (sessionId) =>
      Effect.sync(() => {
        rows.delete(sessionId)
        controls.delete(sessionId)
      })
  }
}
