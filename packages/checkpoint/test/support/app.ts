import { NodeServices } from "@effect/platform-node"
import { Effect, Layer, Logger } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { join } from "node:path"
import {
  Checkpoint,
  CheckpointEvent,
  Compaction,
  Compactor,
  type Middleware,
  Orient,
  Pipeline,
  Retention,
  Session
} from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { EventRecorder, SimulatedModel } from "pleat/testing"
import { assistant, chatter, conversation, user } from "./samples.ts"

export interface Options {
  readonly checkpoint?: Omit<Checkpoint.Options, "directory">
  /** Default: no background pass, so that a test can count the summaries. */
  readonly compaction?: Compaction.Options
  readonly listener?: Middleware.Middleware
  readonly orient?: Omit<Orient.Options, "directory">
  readonly retention?: Retention.Options
  readonly model?: SimulatedModel.Options
  /** Keep artifacts in SQLite, beside the checkpoint directory. */
  readonly store?: boolean
  /** Takes the place of some of the platform's services. */
  readonly platform?: Layer.Layer<never, never, NodeServices.NodeServices>
}

export const textOf = (message: Prompt.Message | undefined): string =>
  typeof message?.content === "object"
    ? message.content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (message?.content ?? "")

/** One run of an app that keeps its files in `folder`. A second one on the same folder is a restart. */
export const start = Effect.fnUntraced(function* (folder: string, options: Options = {}) {
  const directory = join(folder, "memories")
  const model = SimulatedModel.make({ contextWindow: 8192, ...options.model })
  const recorder = EventRecorder.make()
  const warnings: Array<string> = []
  const services = yield* Pipeline.layer([
    options.orient ? Orient.middleware({ directory, ...options.orient }) : { name: "none" },
    Compaction.middleware(options.compaction ?? { background: false }),
    Checkpoint.middleware({ directory, ...options.checkpoint }),
    Retention.middleware(options.retention ?? { maxAge: "Infinity" }),
    options.listener ?? recorder
  ]).pipe(
    Layer.provide(model.layer),
    Layer.provideMerge(options.store ? SqliteStore.layer(join(folder, "store.db")) : Layer.empty),
    Layer.provide(options.platform ?? Layer.empty),
    Layer.provide(NodeServices.layer),
    Layer.provideMerge(Logger.layer([Logger.make(({ message }) => warnings.push(String(message)))])),
    Layer.build
  )
  type Services = Pipeline.Services | Compactor.Compactor | Retention.Retention
  const run = <A, E>(effect: Effect.Effect<A, E, Services>) =>
    Effect.provide(Effect.tap(effect, Pipeline.settled), services)

  const session = (id: string, history: Array<Prompt.Message> = []) => {
    const within = <A, E>(effect: Effect.Effect<A, E, Services>) => run(Session.withId(effect, id))
    /** Gives the messages that the model got. */
    const say = Effect.fnUntraced(function* (text: string) {
      history.push(user(text))
      const reply = yield* within(LanguageModel.generateText({ prompt: Prompt.fromMessages([...history]) }))
      history.push(assistant(reply.text))
      return model.turns.at(-1)!.prompt.content
    })
    /** Adds enough to be worth compacting, and compacts it. */
    const work = Effect.fnUntraced(function* (text = "Go on.") {
      history.push(user(text), ...chatter(history.length))
      const result = yield* within(Compactor.compact(Prompt.fromMessages([...history])))
      return result._tag === "Compacted" ? result.artifact : yield* Effect.die("Nothing was compacted.")
    })
    return { history, within, say, work }
  }

  /** Answers one turn of a sample conversation, as a stateless server would. Gives the messages that the model got. */
  const serve = Effect.fnUntraced(function* (id: string, turn: number) {
    const history = conversation(id, turn)
    yield* run(Session.withId(LanguageModel.generateText({ prompt: Prompt.fromMessages(history) }), id))
    const views = model.turns.map(({ prompt }) => prompt.content)
    return views.findLast((view) => textOf(view.at(-1)).includes(`Question ${turn - 1} of ${id},`))!
  })

  const events = <E>(kind: new (...args: never) => E) =>
    recorder.events.filter((event) => event instanceof kind) as Array<E>
  /** The folder of the session that was checkpointed last. */
  const home = () => events(CheckpointEvent.CheckpointWritten).at(-1)!.path
  return { directory, model, warnings, events, home, run, serve, session }
})
