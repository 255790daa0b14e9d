/** One case of the scale table, in a process of its own: `node --expose-gc scaleCase.ts NAME SIZE` prints JSON. */
import { Effect, Layer } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { Compaction, Pipeline, Session } from "../src/index.ts"
import { AnthropicMessages } from "../src/providers.ts"
import { ScriptedModel } from "../src/testing.ts"
import { generate } from "./generate.ts"
import { micros } from "./timing.ts"

const decode = (body: object) =>
  Effect.runSync(AnthropicMessages.decodeRequest(JSON.parse(JSON.stringify(body)))).prompt.content

/** In microseconds, background work included. */
const ask = (messages: ReadonlyArray<Prompt.Message>, id: string) =>
  micros(() =>
    LanguageModel.generateText({ prompt: Prompt.fromMessages(messages) }).pipe(
      Session.withId(id),
      Effect.andThen(Pipeline.settled)
    )
  )

const next = Prompt.userMessage({ content: [Prompt.textPart({ text: "Go on." })] })

/** Each builds its input first, and gives the work to measure: a call that must compact, for each session. */
const cases = {
  messages: (count: number) => ask([...decode(generate(1, count)), next], "long"),

  result: (bytes: number) => {
    const sample = JSON.stringify(generate(1, 200))
    const content = sample.repeat(Math.ceil(bytes / sample.length)).slice(0, bytes)
    const messages = [
      { role: "user", content: "Read the log." },
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: { path: "app.log" } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content }] }
    ]
    return ask(decode({ messages }), "large")
  },

  // Each history is dropped after its call, so what stays in memory is what Pleat holds.
  sessions: (count: number) => {
    const body = generate(1, 60)
    const ids = Array.from({ length: count }, (_, index) => `session ${index}`)
    const times = Effect.forEach(ids, (id) => ask([...decode(body), next], id))
    return Effect.map(times, (each) => each.reduce((sum, time) => sum + time, 0))
  }
}

export type Case = keyof typeof cases

export interface Measured {
  readonly millis: number
  /** In bytes: what is still held afterwards beyond the input, and the peak of the whole process. */
  readonly held: number
  readonly peak: number
  readonly compactions: number
}

const inUse = () => {
  globalThis.gc!()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

const [name, size] = process.argv.slice(2) as [Case, string]
const work = cases[name](Number(size))
let compactions = 0

const pipeline = Pipeline.layer([
  Compaction.middleware({ contextWindow: name === "sessions" ? 8000 : 200_000 }),
  { name: "count", onEvent: ({ _tag }) => Effect.sync(() => void (compactions += Number(_tag === "Compacted"))) }
])

const measure = Effect.gen(function* () {
  const before = inUse()
  const millis = (yield* work) / 1000
  return { millis, held: inUse() - before, peak: process.resourceUsage().maxRSS * 1024, compactions } satisfies Measured
})

const model = ScriptedModel.make({ onRequest: () => {} })
console.log(JSON.stringify(await Effect.runPromise(Effect.provide(measure, Layer.provide(pipeline, model.layer)))))
