/** The time that Pleat adds to a call that needs no compaction: wrapped minus bare, with the same messages sent. */
import { Console, type Context, Effect, FileSystem, Layer, Schema, Stream } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { Compaction, Pipeline, Session } from "../src/index.ts"
import { SqliteStore } from "../src/sqlite.ts"
import { ScriptedModel } from "../src/testing.ts"
import type { Recording } from "../packages/cli/src/formats/recording.ts"
import { integer, table } from "../packages/cli/src/table.ts"
import { aiSdk } from "./aiSdk.ts"
import { hook, toLangChain } from "./peers/langchain.ts"
import { separate } from "./peers/peer.ts"
import { type Histories, median, micros, ratio, type Subject } from "./timing.ts"

/** As in a real conversation, each call brings new messages. The median call has about 900. */
const MESSAGES = { from: 850, to: 950 }
const NEVER = 10_000_000

const PromptJson = Schema.fromJsonString(Prompt.Prompt)

const historiesOf = ({ messages, turns }: Recording) => {
  const ends = turns.filter((at) => at >= MESSAGES.from && at <= MESSAGES.to)
  const texts = ends.map((at) => Schema.encodeSync(PromptJson)(Prompt.fromMessages(messages.slice(0, at))))
  const stable: Histories = () => {
    const { content } = Schema.decodeSync(PromptJson)(texts.at(-1)!)
    return ends.map((at) => () => Prompt.fromMessages(content.slice(0, at)))
  }
  const parsed: Histories = () => texts.map((text) => () => Schema.decodeSync(PromptJson)(text))
  const decoding: Subject = () => Effect.forEach(texts, (each) => micros(() => Schema.decodeEffect(PromptJson)(each)))
  return { stable, parsed, decoding }
}

type Call = (prompt: Prompt.Prompt) => Effect.Effect<unknown, unknown, LanguageModel.LanguageModel>

const schema = Schema.Struct({ done: Schema.Boolean })
const text: Call = (prompt) => LanguageModel.generateText({ prompt })
const object: Call = (prompt) => LanguageModel.generateObject({ prompt, schema })
const stream: Call = (prompt) => Stream.runDrain(LanguageModel.streamText({ prompt }))

const calling =
  (call: Call, model: Context.Context<LanguageModel.LanguageModel>, named = true): Subject =>
  (histories, id) => {
    // With no id, only its words tell a conversation from the same one in an earlier round.
    const opening = named ? [] : Prompt.make(id).content
    const all = Effect.forEach(histories(), (history) => {
      const prompt = Prompt.fromMessages(opening.concat(history().content))
      return micros(() => call(prompt))
    })
    return Effect.provide(named ? Session.withId(all, id) : all, model)
  }

/** An agent's state keeps its message objects, and their ids, for as long as the history does. */
const langChain: Subject = (histories) => {
  const beforeModel = hook({ trigger: NEVER, keep: NEVER / 10 }, () => "")
  const converted = new WeakMap<Prompt.Message, Parameters<typeof beforeModel>[0]>()
  const convert = (message: Prompt.Message, at: number) => {
    if (message.role === "system") return []
    const withId = (each: Parameters<typeof toLangChain>[0], part: number) =>
      Object.assign(toLangChain(each), { id: `${at}.${part}` })
    if (!converted.has(message)) converted.set(message, separate(message).map(withId))
    return converted.get(message)!
  }
  return Effect.forEach(histories(), (history) => {
    const state = history().content.flatMap(convert)
    return Effect.promise(async () => {
      const start = performance.now()
      await beforeModel(state)
      return (performance.now() - start) * 1000
    })
  })
}

/**
 * The subjects take turns, so that a change in the machine's load meets them all. The first rounds warm the compiler
 * up. A conversation's first call meets the whole history at once, and is left out.
 */
const race = Effect.fnUntraced(function* (subjects: ReadonlyArray<Subject>, histories: Histories, rounds: number) {
  const samples = new Map(subjects.map((subject) => [subject, [] as Array<number>]))
  for (let round = -Math.ceil(rounds / 2); round < rounds; round++) {
    for (const [subject, times] of samples) {
      const [, ...later] = yield* subject(histories, crypto.randomUUID())
      if (round >= 0) times.push(...later)
    }
  }
  return (subject: Subject) => median(samples.get(subject)!)
})

const callsOn = Effect.fnUntraced(function* (name: string, recording: Recording) {
  const { stable, parsed, decoding } = historiesOf(recording)
  const directory = yield* (yield* FileSystem.FileSystem).makeTempDirectoryScoped()
  const model = ScriptedModel.make({
    turns: ({ prompt }) => ({ text: '{"done":true}', usage: { input: prompt.content.length * 150, output: 5 } }),
    onRequest: () => {}
  }).layer
  const pipeline = Pipeline.layer([Compaction.middleware({ contextWindow: 2 * NEVER, trigger: NEVER })])
  const bare = yield* Layer.build(model)
  const inMemory = yield* Layer.build(Layer.provide(pipeline, model))
  const onSqlite = yield* Layer.build(Layer.provide(pipeline, [model, SqliteStore.layer(`${directory}/bench.db`)]))

  const pairs = [
    ["generateText", calling(text, inMemory), calling(text, bare)],
    ["generateObject", calling(object, inMemory), calling(object, bare)],
    ["streamText", calling(stream, inMemory), calling(stream, bare)],
    ["generateText, with SQLite", calling(text, onSqlite), calling(text, bare)],
    ["generateText, with no session id", calling(text, inMemory, false), calling(text, bare)],
    ["The AI SDK's doGenerate", aiSdk({ contextWindow: 2 * NEVER, trigger: NEVER }), aiSdk()]
  ] as const
  const subjects = [langChain, ...pairs.flatMap(([, ...both]) => both)]
  const kept = yield* race(subjects, stable, 16)
  const fresh = yield* race([...subjects, decoding], parsed, 4)

  const rows = [
    [
      `Added to a call at 900 messages: ${name}`,
      "Same objects, µs",
      "Of LangChain",
      "Parsed afresh, µs",
      "Of decoding"
    ],
    ...pairs.map(([name, wrapped, alone]) => {
      const [a, b] = [kept(wrapped) - kept(alone), fresh(wrapped) - fresh(alone)]
      return [name, integer(a), ratio(a, kept(langChain)), integer(b), ratio(b, fresh(decoding))]
    }),
    ["LangChain's beforeModel hook", integer(kept(langChain)), "", integer(fresh(langChain))],
    ["The caller's own decoding", "", "", integer(fresh(decoding))]
  ]
  yield* Console.log(
    `${table(rows)}\nMedians. Pleat's is a call through the whole pipeline minus the same call to the bare scripted ` +
      "model.\nLangChain's is its hook alone, without the agent graph that runs it.\n"
  )
}, Effect.scoped)

/** On each transcript that is long enough. */
export const calls = (transcripts: ReadonlyArray<readonly [name: string, Recording]>) =>
  Effect.forEach(
    transcripts.filter(([, { messages }]) => messages.length >= (MESSAGES.from + MESSAGES.to) / 2),
    ([name, recording]) => callsOn(name, recording),
    { discard: true }
  )
