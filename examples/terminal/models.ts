/** Scripted stand-ins, which refuse a request that is too long. `Anthropic.layer({ model })` can take their place. */
import { type ScriptedModel, SimulatedModel } from "pleat/testing"
import { rambling, userText } from "../script.ts"

const turns: ScriptedModel.Script = (request) => {
  const said = userText(request)
  if (said?.startsWith("research ")) return { toolCalls: [{ name: "research", params: { topic: said.slice(9) } }] }
  if (said?.endsWith("of everything.")) return { delay: "10 minutes", text: "That took a while." }
  return said === undefined ? "The sub-agent has reported." : rambling(request)
}

export const models = {
  small: SimulatedModel.make({ model: "small", contextWindow: 4096, turns }).layer,
  large: SimulatedModel.make({ model: "large", contextWindow: 32_000, turns }).layer
}

export type ModelName = keyof typeof models

export const isModelName = (name: string): name is ModelName => Object.hasOwn(models, name)
