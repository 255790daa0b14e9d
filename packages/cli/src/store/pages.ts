/** How `pleat log` and `pleat show` word what a store holds. */
import type { Artifact } from "@pleat/compaction/Artifact"
import type { SessionInfo } from "@pleat/compaction/ArtifactStore"
import { integer, table } from "../table.ts"
import { inline } from "./printable.ts"

const time = (millis: number) => `${new Date(millis).toISOString().slice(0, 19)}Z`

const replaced = ({ replaces: { from, to } }: Artifact) => (to > from ? `${from} to ${to - 1}` : "none")

const change = ({ after, before }: Artifact, unit: "tokens" | "messages") =>
  `${integer(before[unit])} → ${integer(after[unit])}`

export const sessions = (all: ReadonlyArray<SessionInfo>): string =>
  all.length === 0
    ? "The store holds no sessions."
    : table([
        ["session", "compactions", "last written"],
        ...all.map((each) => [inline(each.sessionId), integer(each.artifacts), time(each.updatedAt)])
      ])

export const compactions = (artifacts: ReadonlyArray<Artifact>, undone: ReadonlyArray<string>): string =>
  table([
    ["#", "time", "trigger", "mode", "replaced", "tokens", "id"],
    ...artifacts.map((each) => [
      String(each.sequence),
      time(each.time),
      each.trigger,
      undone.includes(each.id) ? `${each.mode} (undone)` : each.mode,
      replaced(each),
      change(each, "tokens"),
      inline(each.id)
    ])
  ])

export const compaction = (artifact: Artifact, undone: ReadonlyArray<string>): string => {
  const { calls, cacheReadTokens, inputTokens, outputTokens } = artifact.usage
  const facts = {
    artifact: `${artifact.id} (#${artifact.sequence}${undone.includes(artifact.id) ? ", undone" : ""})`,
    session: artifact.sessionId,
    parent: artifact.parentId ?? "none",
    time: time(artifact.time),
    trigger: artifact.trigger,
    mode: artifact.mode,
    model: artifact.model,
    replaced: replaced(artifact),
    messages: change(artifact, "messages"),
    tokens: change(artifact, "tokens"),
    edits: `${artifact.edits.length} masked or clipped`,
    calls: `${calls}, with ${integer(inputTokens)} tokens in (${integer(cacheReadTokens)} cached) and ${integer(outputTokens)} out`
  }
  const texts = {
    Summary: artifact.summary?.text,
    "Native window": artifact.native && `In the format ${artifact.native.format}. Add --json to see it.`,
    Envelope: artifact.envelope?.content.text
  }
  return [
    ...Object.entries(facts).map(([name, value]) => `${name.padEnd(10)}${inline(value)}`),
    ...Object.entries(texts).flatMap(([title, text]) => (text ? ["", title, "-".repeat(title.length), text] : []))
  ].join("\n")
}
