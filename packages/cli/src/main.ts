/** Runs a command on Node. Whatever the user got wrong is one line on stderr. */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import manifest from "../../../package.json" with { type: "json" }

/** Fails a command with `message`, and no stack trace. */
export const refusal = (message: string): CliError.UserError => new CliError.UserError({ cause: message })

const standard = CliOutput.defaultFormatter()

const oneLine = (error: CliError.CliError) => `error: ${standard.formatCliError(error).replace(/\s+/g, " ")}`

const output = Layer.mergeAll(
  CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
  CliOutput.layer({ ...standard, formatError: oneLine }),
  CliOutput.layerPresenter({
    present: (event) =>
      event._tag === "InvalidInvocation"
        ? Console.error(`${event.errors.map(oneLine).join("\n")} (see ${event.commandPath.join(" ")} --help)`)
        : CliOutput.defaultPresenter.present(event)
  })
)

type Runnable<Name extends string, Input, Shared, E> = Command.Command<
  Name,
  Input,
  Shared,
  E,
  NodeServices.NodeServices
>

export const run = <Name extends string, Input, Shared, E>(
  command: Runnable<Name, Input, Shared, E>,
  args: ReadonlyArray<string>
) => Command.runWith(command, manifest)(args).pipe(Effect.provide([NodeServices.layer, output]))

export const runMain = <Name extends string, Input, Shared, E>(command: Runnable<Name, Input, Shared, E>): void => {
  // `console.log` swallows a failed write. A reader that has gone, such as `head`, is no failure.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") return
    console.error(`error: The output could not be written (${code}).`)
    process.exit(1)
  })
  NodeRuntime.runMain(run(command, process.argv.slice(2)))
}
