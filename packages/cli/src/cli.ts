/** The `pleat` command. Each subcommand imports what does its work only when it runs, so that start-up stays quick. */
import * as Command from "effect/cli/Command"
import { replay } from "./commands/replay.ts"
import { log, restore, show } from "./commands/store.ts"

export const cli = Command.make("pleat").pipe(
  Command.withDescription("Context compaction for model calls"),
  Command.withSubcommands([replay, log, show, restore])
)
