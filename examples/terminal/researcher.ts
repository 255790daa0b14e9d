/** A sub-agent: a tool whose handler holds a conversation of its own. */
import { Console, Effect, Schema } from "effect"
import { AiError, Chat, LanguageModel, Tool, Toolkit } from "effect/ai"
import { Recall } from "pleat"

const Research = Tool.make("research", {
  description: "Has a sub-agent study a topic and report back",
  parameters: Schema.Struct({ topic: Schema.String }),
  success: Schema.String,
  failure: AiError.AiError,
  dependencies: [LanguageModel.LanguageModel]
})

const Own = Toolkit.make(Research)

/** With recall, the agent can look up what was folded away. */
export const Tools = Toolkit.merge(Own, Recall.toolkit)

const ANGLES = ["history", "parts", "uses", "costs", "risks", "rivals", "critics", "future"]

export const Researcher = Own.toLayer({
  // A handler runs with no session id, so the same pipeline compacts this chat and leaves its parent's alone.
  research: Effect.fnUntraced(function* ({ topic }) {
    yield* Console.log(`A sub-agent is studying ${topic}.`)
    const chat = yield* Chat.empty
    for (const angle of ANGLES) yield* chat.generateText({ prompt: `Describe the ${angle} of ${topic}.` })
    const report = yield* chat.generateText({ prompt: `Report on ${topic}.` })
    return report.text
  })
})
