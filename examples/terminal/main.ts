/** `node examples/terminal/main.ts [NAME]` starts the conversation of that name, or resumes it. */
import { NodeServices } from "@effect/platform-node"
import { Console, Effect, Layer, Ref } from "effect"
import { Chat } from "effect/ai"
import { KeyValueStore, Persistence } from "effect/persistence"
import { Compaction, Pipeline, Recall, Session } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { converse } from "./agent.ts"
import { type ModelName, models } from "./models.ts"
import { Researcher } from "./researcher.ts"

const name = process.argv[2] ?? "default"
process.umask(0o077) // a conversation's file is for its owner alone

/** Pleat stores compactions. The history is the chat's, and Effect stores that. */
const Chats = Chat.layerPersisted({ storeId: "chat-" }).pipe(
  Layer.provide(Persistence.layerBackingKvs),
  Layer.provide(KeyValueStore.layerFileSystem(".pleat/chats")),
  Layer.provide(NodeServices.layer)
)

// A sub-agent's calls have no session id.
const show = Pipeline.onBlock(({ text }, { sessionId }) =>
  Console.log(sessionId ? `[${text}]` : `[sub-agent: ${text}]`)
)

const withCompaction = (model: ModelName) =>
  Pipeline.layer([Compaction.middleware(), show]).pipe(Layer.provide(models[model]))

const main = Effect.gen(function* () {
  const chat = yield* Chat.Persistence.use((chats) => chats.getOrCreate(name))
  const { content } = yield* Ref.get(chat.history)
  yield* Console.log(`Conversation "${name}" has ${content.length} messages. The models are scripted.`)
  yield* Console.log('Say anything, or "research bees", or "research everything" and Ctrl-C. / lists the commands.')

  // Each model gets a pipeline of its own. The sessions and the store stand outside it, so they outlive a switch.
  let model: ModelName | undefined = "small"
  while (model !== undefined) model = yield* Effect.provide(converse(chat), withCompaction(model))
})

await main.pipe(
  Session.withId(name),
  Effect.provide([Session.layer(), SqliteStore.layer(".pleat/pleat.db"), Chats, Researcher, Recall.layer]),
  Effect.runPromise
)
