/**
 * Stop an agent, start a new process, carry on. Each line is a process of its own, and a simulated model answers.
 *
 *   node examples/resume.ts work monday     surveys twelve meters, compacts, stops
 *   node examples/resume.ts work monday     resumes its history, with no new summary
 *   node examples/resume.ts work tuesday    has no history, and is oriented by Monday's files
 *
 * With --reset on the first line, the second gets the files in place of the history that their summary covers.
 */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeServices from "@effect/platform-node/NodeServices"
import { Console, Effect, Layer, Ref } from "effect"
import { Chat } from "effect/ai"
import { Argument, Command, Flag } from "effect/cli"
import { KeyValueStore } from "effect/persistence"
import { Checkpoint, Compaction, Compactor, Orient, Pipeline, Session } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { SimulatedModel } from "pleat/testing"

const model = SimulatedModel.make({
  contextWindow: 8192,
  turns: () => "The seal is whole, the dial turns and the reading agrees with the last bill. ".repeat(40),
  summaries: () => "## Goal\nSurvey the meters of Mill Street.\n\n## Progress\nAll so far are sound."
})

const layer = (folder: string, reset: boolean) => {
  const directory = `${folder}/memories`
  return Pipeline.layer([
    // "latest" suits a directory with one user and one piece of work.
    Orient.middleware({ directory, from: "latest" }),
    Compaction.middleware(),
    Checkpoint.middleware({ directory, reset: reset ? "on-compaction" : "off" })
  ]).pipe(
    Layer.provide([model.layer, SqliteStore.layer(`${folder}/store.db`)]),
    // Pleat stores compactions. The history is the app's to keep.
    Layer.merge(KeyValueStore.layerFileSystem(`${folder}/chats`))
  )
}

const survey = Effect.fnUntraced(function* (chat: Chat.Chat) {
  yield* Compactor.steer({
    pending: [
      { id: "keys", text: "Collect the keys" },
      { id: "report", text: "Send the report to the landlord" }
    ]
  })
  for (let meter = 1; meter <= 12; meter++) yield* chat.generateText({ prompt: `Check meter M-${meter}.` })
  yield* Compactor.steer({ applied: ["keys"] })
})

const agent = Effect.fnUntraced(function* (id: string) {
  const chats = yield* KeyValueStore.KeyValueStore
  const saved = yield* chats.get(id)
  const chat = yield* saved === undefined ? Chat.empty : Chat.fromJson(saved)
  yield* (yield* chats.isEmpty) ? survey(chat) : Effect.asVoid(chat.generateText({ prompt: "Where were we?" }))
  yield* chats.set(id, yield* chat.exportJson)

  const history = yield* Ref.get(chat.history)
  const { prompt, steering } = yield* Compactor.status(history)
  const opening = /<(\w+)>/.exec(JSON.stringify(prompt.content[0]))?.[1]
  yield* Console.log(`history: ${history.content.length} messages`)
  yield* Console.log(`view: ${prompt.content.length} messages, opening with ${opening ?? "the history"}`)
  yield* Console.log(`summary calls: ${model.summaries.length}`)
  yield* Console.log(`pending: ${steering.pending.map(({ text }) => text).join(", ")}`)
})

Command.make(
  "resume",
  {
    folder: Argument.String("folder"),
    session: Argument.String("session"),
    reset: Flag.Boolean("reset").pipe(Flag.withDefault(false))
  },
  ({ folder, reset, session }) => agent(session).pipe(Session.withId(session), Effect.provide(layer(folder, reset)))
).pipe(Command.run({ version: "1" }), Effect.provide(NodeServices.layer), NodeRuntime.runMain)
