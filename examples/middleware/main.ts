/** A model that is stuck in a loop, behind `loopGuard`. */
import { Console, Effect, Layer, Schema } from "effect"
import { Chat, Tool, Toolkit } from "effect/ai"
import { Compaction, Pipeline } from "pleat"
import { ScriptedModel } from "pleat/testing"
import { loopGuard } from "./loopGuard.ts"

const Tools = Toolkit.make(
  Tool.make("search", { parameters: Schema.Struct({ query: Schema.String }), success: Schema.String })
)
const Handlers = Tools.toLayer({ search: ({ query }) => Effect.as(Console.log(`search: ${query}`), "No match.") })

const stuck = ScriptedModel.make(({ toolChoice }) =>
  toolChoice === "none" ? "I could not find it." : { toolCalls: [{ name: "search", params: { query: "my keys" } }] }
)

const show = Pipeline.onBlock(({ tone, text }) => Console.log(`[${tone}] ${text}`))

// Before compaction, the guard sees the whole history and not just the view.
const Model = Pipeline.layer([loopGuard(3), Compaction.middleware(), show]).pipe(Layer.provide(stuck.layer))

const main = Effect.gen(function* () {
  yield* Console.log("The model is scripted to search for ever.")

  const chat = yield* Chat.empty
  let response = yield* chat.generateText({ prompt: "Where are my keys?", toolkit: Tools })
  while (response.toolCalls.length > 0) response = yield* chat.generateText({ prompt: [], toolkit: Tools })
  yield* Console.log(response.text)
})

await main.pipe(Effect.provide([Model, Handlers]), Effect.runPromise)
