/** The time that Pleat adds to a call that needs no compaction: wrapped minus bare, with the same view. */
import { SqliteClient } from "@effect/sql-sqlite-node"
import { Console, Effect, Layer, Schema, Stream } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { Compaction, Pipeline, Session, SqlStore } from "../src/index.ts"
import { AnthropicMessages } from "../src/providers.ts"
import { ScriptedModel } from "../src/testing.ts"
import { turnsOf } from "../packages/cli/src/formats/recording.ts"
import { integer, table } from "../packages/cli/src/table.ts"
import { generate } from "./generate.ts"
import { hook, toLangChain } from "./peers/langchain.ts"
import { separate } from "./peers/peer.ts"
import { median, micros, ratio } from "./timing.ts"

/** As in a real conversation, each call brings new messages. The median call has about 900. */
const MESSAGES = { from: 850, to: 950 }
const ROUNDS = { warm: 8, measured: 12 }
const NEVER = 10_000_000

const body = JSON.stringify(generate(1, MESSAGES.to))

/** Parsed for each round, so that nothing is remembered from the round before. */
const histories = Effect.map(
  Effect.suspend(() => AnthropicMessages.decodeRequest(JSON.parse(body))),
  ({ prompt: { content } }) =>
    turnsOf(content)
      .filter((at) => at >= MESSAGES.from && at <= MESSAGES.to)
      .map((at) => Prompt.fromMessages(content.slice(0, at)))
)

const bare = ScriptedModel.make({
  turns: ({ prompt }) => ({ text: '{"done":true}', usage: { input: prompt.content.length * 250, output: 5 } }),
  onRequest: () => {}
}).layer

const pipeline = Pipeline.layer([Compaction.middleware({ contextWindow: 2 * NEVER, trigger: NEVER })])
const wrapped = Layer.provide(pipeline, bare)

const schema = Schema.Struct({ done: Schema.Boolean })
const PromptJson = Schema.fromJsonString(Prompt.Prompt)

type Call = (prompt: Prompt.Prompt) => Effect.Effect<unknown, unknown, LanguageModel.LanguageModel>

const text: Call = (prompt) => LanguageModel.generateText({ prompt })
const object: Call = (prompt) => LanguageModel.generateObject({ prompt, schema })
const stream: Call = (prompt) => Stream.runDrain(LanguageModel.streamText({ prompt }))

/** `round` times each call of one conversation. Its first call meets the whole history at once, and is left out. */
const typical = Effect.fnUntraced(function* <E, R>(
  round: (prompts: ReadonlyArray<Prompt.Prompt>, id: string) => Effect.Effect<ReadonlyArray<number>, E, R>,
  share = 1
) {
  const samples: Array<number> = []
  for (let index = -ROUNDS.warm * share; index < ROUNDS.measured * share; index++) {
    const times = yield* round(yield* histories, `round ${index}`)
    if (index >= 0) samples.push(...times.slice(1))
  }
  return median(samples)
})

const afresh = (prompt: Prompt.Prompt) => Schema.decodeSync(PromptJson)(Schema.encodeSync(PromptJson)(prompt))

/** Decoding takes far longer than the rest, so it gets fewer rounds. */
const FEWER = 1 / 4

const added = Effect.fnUntraced(function* (
  call: Call,
  model: Layer.Layer<LanguageModel.LanguageModel, unknown>,
  fresh = false
) {
  const calls = typical(
    (prompts, id) =>
      Effect.forEach(prompts, (each) => micros(call(fresh ? afresh(each) : each))).pipe(Session.withId(id)),
    fresh ? FEWER : 1
  )
  return (yield* Effect.provide(calls, model)) - (yield* Effect.provide(calls, bare))
})

const langChainHook = typical((prompts) => {
  const beforeModel = hook({ trigger: NEVER, keep: NEVER / 10 }, () => "")
  const state: Parameters<typeof beforeModel>[0] = []
  return Effect.forEach(prompts, ({ content }, index) => {
    const unseen = content.slice(prompts[index - 1]?.content.length).filter((message) => message.role !== "system")
    state.push(...unseen.flatMap(separate).map(toLangChain))
    return micros(Effect.promise(() => beforeModel(state)))
  })
})

const decoding = typical(
  (prompts) =>
    Effect.forEach(prompts, (each) => micros(Schema.decodeEffect(PromptJson)(Schema.encodeSync(PromptJson)(each)))),
  FEWER
)

export const calls = Effect.fnUntraced(function* (directory: string) {
  const sqlite = Layer.provide(SqlStore.layer(), SqliteClient.layer({ filename: `${directory}/bench.db` }))
  const peer = ["LangChain's hook", yield* langChainHook] as const
  const rows = [
    ["generateText", yield* added(text, wrapped), ...peer],
    ["generateObject", yield* added(object, wrapped), ...peer],
    ["streamText", yield* added(stream, wrapped), ...peer],
    ["generateText, with SQLite", yield* added(text, Layer.provide(wrapped, sqlite)), ...peer],
    ["generateText, history parsed afresh", yield* added(text, wrapped, true), "the caller's decoding", yield* decoding]
  ] as const
  yield* Console.log(
    `${table([
      [
        `Added to a call at 900 messages, ${integer(body.length / 1000)} kB`,
        "Median µs",
        "Against",
        "Median µs",
        "Ratio"
      ],
      ...rows.map(([name, ours, against, theirs]) => [
        name,
        integer(ours),
        against,
        integer(theirs),
        ratio(ours, theirs)
      ])
    ])}\n`
  )
})
