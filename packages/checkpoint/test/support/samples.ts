import { Prompt } from "effect/ai"
import { Artifact } from "pleat"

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

/** About 3,000 tokens, different for each seed. */
export const chatter = (seed: number): Array<Prompt.Message> =>
  [0, 1, 2, 3].flatMap((step) => [
    assistant(`Step ${seed}.${step}: ${"the river runs past the old mill and on to the sea. ".repeat(60)}`),
    ...(step < 3 ? [user(`And after step ${seed}.${step}?`)] : [])
  ])

/** A conversation as it stands when the user has spoken `turns` times. Each exchange is about 800 tokens. */
export const conversation = (id: string, turns: number): Array<Prompt.Message> =>
  Array.from({ length: turns }, (_, turn) => [
    user(`Question ${turn} of ${id}, with nul \0 and lone \uD800?`),
    assistant(`Answer ${turn}: ${"the river runs past the old mill and on to the sea. ".repeat(60)}`)
  ])
    .flat()
    .slice(0, -1)
