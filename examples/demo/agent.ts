/** An ordinary `Chat` agent. Pleat comes in only at the end, as a layer around its model. */
import { Console, Effect, Ref } from "effect"
import { Chat } from "effect/ai"
import { Compaction, Compactor, Pipeline, Retry, Session } from "pleat"
import { Repository } from "./repository.ts"

const SYSTEM =
  "You explain a code repository. Read the main files first, one at a time, then answer in three sentences."

const QUESTIONS = [
  "How does a call pass through the middleware in packages/core/src/ of this repository?",
  "When does the code in packages/compaction/src/ decide to compact?",
  "What do the modules in packages/providers/src/ have in common?",
  "Where does the code in packages/checkpoint/src/ keep what was folded away?"
]

/** A real model is paid for, so it cannot go on for ever. */
const MAX_STEPS = 15

const BAR_WIDTH = 24

const gauge = (tokens: number, window: number) => {
  const bar = "█".repeat(Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * tokens) / window))).padEnd(BAR_WIDTH, "·")
  return `${bar} ${tokens.toLocaleString("en-US").padStart(7)} tokens`
}

const answer = Effect.fnUntraced(function* (chat: Chat.Chat, question: string, window: number) {
  yield* Console.log(`\n> ${question}`)
  for (let step = 0; step < MAX_STEPS; step++) {
    const response = yield* chat.generateText({ prompt: step === 0 ? question : [], toolkit: Repository })
    const calls = response.toolCalls.map(({ name, params }) => `${name} ${Object.values(params ?? {}).join(" ")}`)
    yield* Console.log(`  ${gauge(response.usage.inputTokens.total ?? 0, window)}  ${calls.join(", ") || "answer"}`)
    if (calls.length === 0) return yield* Console.log(response.text)
  }
  yield* Console.log(`No answer after ${MAX_STEPS} steps.`)
})

const converse = Effect.fnUntraced(function* (window: number) {
  const chat = yield* Chat.fromPrompt([{ role: "system", content: SYSTEM }])
  for (const question of QUESTIONS) yield* answer(chat, question, window)

  const history = yield* Ref.get(chat.history)
  const { artifact } = yield* Compactor.status(history)
  yield* Console.log(
    artifact
      ? `\nThe chat's own history is untouched: it still holds all ${history.content.length} messages.`
      : "\nThe window never filled, so nothing was compacted. Try a smaller --window."
  )
})

const show = Pipeline.onBlock(({ pending, text }) => (pending ? Effect.void : Console.log(`  ── ${text} ──`)))

export const agent = (window: number) =>
  converse(window).pipe(
    Session.withId("demo"),
    Effect.provide(Pipeline.layer([Compaction.middleware({ contextWindow: window }), Retry.middleware(), show]))
  )
