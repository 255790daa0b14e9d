/** What the scripted models of the terminal agent and the service have in common. */
import type { ScriptedModel } from "pleat/testing"

/** The text of the last message, if that is the user's. */
export const userText = ({ prompt }: ScriptedModel.Request) => {
  const last = prompt.content.at(-1)
  return last?.role === "user" ? last.content.findLast((part) => part.type === "text")?.text : undefined
}

/** About 450 tokens, so that a few turns fill a small window. */
export const rambling = (request: ScriptedModel.Request) =>
  `You said: ${userText(request)}\n${"This scripted reply is here to take up room. ".repeat(44).trim()}`
