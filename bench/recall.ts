/** The time of a call that runs a recall tool, after most of 900 messages have been folded away. */
import { Console, Effect, Layer } from "effect"
import { LanguageModel } from "effect/ai"
import { Compaction, Pipeline, Recall, Session } from "../src/index.ts"
import { AnthropicMessages } from "../src/providers.ts"
import { ScriptedModel } from "../src/testing.ts"
import { integer, table } from "../packages/cli/src/table.ts"
import { generate } from "./generate.ts"
import { median, micros } from "./timing.ts"

const CALLS = 41

const timeOf = Effect.fnUntraced(function* (toolCall: ScriptedModel.ToolCall) {
  const { prompt } = yield* AnthropicMessages.decodeRequest(generate(1, 900))
  const model = ScriptedModel.make({ turns: () => ({ toolCalls: [toolCall] }), onRequest: () => {} })
  const pipeline = Pipeline.layer([Compaction.middleware({ contextWindow: 64_000, mask: false })])
  const call = Effect.filterOrFail(LanguageModel.generateText({ prompt, toolkit: Recall.toolkit }), ({ toolResults }) =>
    String(toolResults[0]?.result).includes("<transcript>")
  )
  const times = yield* Effect.replicateEffect(
    micros(() => call),
    CALLS
  ).pipe(Session.withId("recall"), Effect.provide([Layer.provide(pipeline, model.layer), Recall.layer]))
  return integer(median(times))
})

export const recall = Effect.gen(function* () {
  const { recall_search: search, recall_read: read } = Recall.toolkit.tools
  const rows = [
    ["A call that uses recall, at 900 messages", "Median µs"],
    ["Search for a common word", yield* timeOf({ name: search.name, params: { query: "invoice" } })],
    ["Read a page", yield* timeOf({ name: read.name, params: { message: 4 } })]
  ]
  yield* Console.log(`${table(rows)}\n`)
})
