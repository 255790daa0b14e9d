/** The two calls that use the store: the one that compacts, and the first after a restart. */
import { Console, Effect, FileSystem, Layer } from "effect"
import { LanguageModel } from "effect/ai"
import { Compaction, Pipeline, Session } from "../src/index.ts"
import { AnthropicMessages } from "../src/providers.ts"
import { SqliteStore } from "../src/sqlite.ts"
import { ScriptedModel } from "../src/testing.ts"
import { table } from "../packages/cli/src/table.ts"
import { generate } from "./generate.ts"
import { median, micros } from "./timing.ts"

const SESSIONS = Array.from({ length: 15 }, (_, index) => `session ${index}`)

const body = JSON.stringify(generate(1, 900))

/** One call for each session, through a pipeline that has met none of them. */
const firstCalls = Effect.fnUntraced(function* (name: string, file: string) {
  const model = ScriptedModel.make()
  const pipeline = Pipeline.layer([Compaction.middleware({ contextWindow: 64_000, mask: false })])
  const times = yield* Effect.forEach(SESSIONS, (id) =>
    Effect.flatMap(AnthropicMessages.decodeRequest(JSON.parse(body)), ({ prompt }) =>
      micros(() => LanguageModel.generateText({ prompt }).pipe(Session.withId(id)))
    )
  ).pipe(Effect.provide(Layer.provide(pipeline, [model.layer, SqliteStore.layer(file)])))
  return [name, (median(times) / 1000).toFixed(1), String(model.summaries.length / SESSIONS.length)]
})

export const store = Effect.gen(function* () {
  const file = `${yield* (yield* FileSystem.FileSystem).makeTempDirectoryScoped()}/bench.db`
  const rows = [
    ["A first call with SQLite, at 900 messages", "Median ms", "Summary calls"],
    yield* firstCalls("Compact the whole history, and store that", file),
    yield* firstCalls("Resume after a restart", file)
  ]
  yield* Console.log(`${table(rows)}\n`)
}).pipe(Effect.scoped)
