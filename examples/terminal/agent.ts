/** The conversation: turns, and the commands between them. */
import { Console, Effect, Ref, Stream } from "effect"
import { type Chat, Model } from "effect/ai"
import { Compactor } from "pleat"
import { ctrlC, readLine, write } from "./keyboard.ts"
import { isModelName, models } from "./models.ts"
import { Tools } from "./researcher.ts"

const HELP = `/compact [INSTRUCTIONS], /undo, /status, /model ${Object.keys(models).join("|")}. Ctrl-D ends.`

const turn = (chat: Chat.Chat, prompt: string) =>
  chat.streamText({ prompt, toolkit: Tools, maxSteps: 10 }).pipe(
    Stream.runForEach((part) => (part.type === "text-delta" ? write(part.delta) : Effect.void)),
    Effect.as("")
  )

const command = Effect.fnUntraced(function* (chat: Chat.Chat, name: string, instructions: string) {
  const history = yield* Ref.get(chat.history)
  switch (name) {
    case "/compact": {
      const result = yield* Compactor.compact(history, { instructions, toolkit: Tools })
      if (result._tag === "AlreadyCompact") return "Already compact."
      return `From ${result.artifact.before.tokens} tokens to ${result.artifact.after.tokens}.`
    }
    case "/undo":
      return (yield* Compactor.undo(history)) ? "The compaction is undone." : "There is no compaction to undo."
    case "/status": {
      const { prompt, tokens, window } = yield* Compactor.status(history, { toolkit: Tools })
      return `${history.content.length} messages are sent as ${prompt.content.length}: ${tokens} of ${window} tokens.`
    }
    default:
      return HELP
  }
})

/** Ends with the model to switch to, or with nothing when the input ends. */
export const converse = Effect.fnUntraced(function* (chat: Chat.Chat) {
  while (true) {
    const line = yield* readLine(`${yield* Model.ModelName}> `)
    if (line === undefined) return undefined
    if (line === "") continue
    const [name = "", ...words] = line.split(/\s+/)
    const argument = words.join(" ")
    if (name === "/model" && isModelName(argument)) return argument

    const work = Effect.gen(function* () {
      return name.startsWith("/") ? yield* command(chat, name, argument) : yield* turn(chat, line)
    })
    yield* Effect.raceFirst(Effect.as(ctrlC, " Aborted."), work).pipe(
      Effect.catch((error) => Effect.succeed(error.message)),
      Effect.flatMap(Console.log)
    )
  }
})
