/** The commands that read an artifact store. None of them writes to it. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"

const store = Argument.String("store").pipe(Argument.withDescription("An SQLite file, or a postgres:// URL"))
const session = Argument.String("session").pipe(Argument.withDescription("A session id, as pleat log shows it"))
const artifact = Argument.String("artifact").pipe(Argument.withDescription("Its number or its id"), Argument.optional)
const json = Flag.Boolean("json").pipe(Flag.withDescription("Print JSON"), Flag.withDefault(false))

const handlers = Effect.promise(() => import("../store/handlers.ts"))

export const log = Command.make("log", { store, session: Argument.optional(session), json }, (options) =>
  Effect.flatMap(handlers, ({ log }) => log(options))
).pipe(
  Command.withDescription("List a store's sessions, or the compactions of one session"),
  Command.withExamples([{ command: "pleat log .pleat/store.db ticket-42" }])
)

export const show = Command.make("show", { store, session, artifact, json }, (options) =>
  Effect.flatMap(handlers, ({ show }) => show(options))
).pipe(
  Command.withDescription("Show one compaction, by default the newest, with its summary and envelope"),
  Command.withExamples([{ command: "pleat show .pleat/store.db ticket-42 3" }])
)

export const restore = Command.make("restore", { store, session, artifact }, (options) =>
  Effect.flatMap(handlers, ({ restore }) => restore(options))
).pipe(
  Command.withDescription("Print as JSON Lines the messages that one compaction replaced, or all that are folded away"),
  Command.withExamples([{ command: "pleat restore .pleat/store.db ticket-42 > folded.jsonl" }])
)
