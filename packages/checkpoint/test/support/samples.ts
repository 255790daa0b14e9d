import { Prompt } from "effect/ai"
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Artifact } from "pleat"
import { onTestFinished } from "vitest"

export const user = (text: string) => Prompt.userMessage({ content: [Prompt.textPart({ text })] })
export const assistant = (text: string) => Prompt.assistantMessage({ content: [Prompt.textPart({ text })] })

export const artifact = (sessionId: string, sequence: number, changes: Partial<Artifact.Artifact> = {}) =>
  ({
    id: `id-${sequence}`,
    sessionId,
    sequence,
    ...(sequence > 1 ? { parentId: `id-${sequence - 1}` } : {}),
    time: sequence * 1000,
    trigger: "auto",
    mode: "summary",
    model: "test/model",
    replaces: { from: sequence - 1, to: sequence },
    seen: { length: sequence, hash: "hash" },
    cut: sequence,
    summary: { text: `summary ${sequence}`, through: sequence },
    kept: [],
    edits: [],
    staleReasoning: 0,
    before: { messages: 9, tokens: 900 },
    after: { messages: 2, tokens: 200 },
    usage: Artifact.noUsage,
    ...changes
  }) satisfies Artifact.Artifact

/** An empty folder that lasts for the test. */
export const scratch = (): string => {
  const folder = mkdtempSync(join(tmpdir(), "pleat-"))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const filesIn = (folder: string): Array<string> =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))

export const filesHolding = (folder: string, text: string) =>
  filesIn(folder).filter((file) => readFileSync(file).includes(text))

/** About 3,000 tokens, different for each seed. */
export const chatter = (seed: number): Array<Prompt.Message> =>
  [0, 1, 2, 3].flatMap((step) => [
    assistant(`Step ${seed}.${step}: ${"the river runs past the old mill and on to the sea. ".repeat(60)}`),
    ...(step < 3 ? [user(`And after step ${seed}.${step}?`)] : [])
  ])
