/** Plays the model when no provider is named: it lists the folder that it is asked about, and reads what is there. */
import type { Prompt } from "effect/ai"
import { type ScriptedModel, SimulatedModel } from "pleat/testing"

const FILES_PER_QUESTION = 12

export const scriptedModel = (contextWindow: number) => {
  const read: Array<string> = []
  let unread: Array<string> = []

  const reply = (last: Prompt.Message | undefined): ScriptedModel.Step => {
    const part = last?.role === "system" ? undefined : last?.content.at(-1)
    if (part?.type === "text") {
      return { toolCalls: [{ name: "list_files", params: { prefix: /\S+\/\S*/.exec(part.text)?.[0] ?? "" } }] }
    }
    if (part?.type === "tool-result" && part.name === "list_files") {
      const files = String(part.result).split("\n")
      unread = files.filter((file) => file.endsWith(".ts")).slice(0, FILES_PER_QUESTION)
    }
    const path = unread.shift()
    if (path === undefined) return `(Scripted: a real model would answer here. Files read so far: ${read.length}.)`
    read.push(path)
    return { toolCalls: [{ name: "read_file", params: { path } }] }
  }

  // Like a real provider, it counts tokens and refuses a request that is too long or malformed.
  return SimulatedModel.make({
    contextWindow,
    turns: ({ prompt }) => reply(prompt.content.at(-1)),
    summaries: () => `## Goal\nExplain this repository.\n\n## Progress\nRead ${read.length} files.`
  }).layer
}
