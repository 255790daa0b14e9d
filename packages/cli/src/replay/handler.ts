/** `pleat replay`: read the file, run each policy, write what was asked for. */
import * as Failure from "@pleat/core/Failure"
import type { Request } from "@pleat/providers/testing/ScriptedModel"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Path from "effect/Path"
import type { Options } from "../commands/replay.ts"
import { refusal } from "../main.ts"
import { chart } from "../report/chart.ts"
import { page } from "../report/page.ts"
import { table } from "../table.ts"
import * as Files from "./files.ts"
import * as Progress from "./progress.ts"
import { type Policy, run } from "./run.ts"
import * as Summary from "./summary.ts"

const MAX_BOUNDARIES = 12

const text = (replay: Summary.Replay): string => {
  const [chosen] = replay.runs
  const boundaries = table(Summary.boundaries(chosen).slice(0, MAX_BOUNDARIES + 1))
  const more = chosen.compactions.length - MAX_BOUNDARIES
  return [
    `${replay.file}\n${Summary.headline(replay)}`,
    table(Summary.figures(replay)),
    chosen.compactions.length === 0
      ? `Under ${chosen.policy}, nothing was compacted.`
      : `Under ${chosen.policy}:\n${boundaries}${more > 0 ? `\nand ${more} more: see --report or --json` : ""}`,
    Summary.CAVEATS.join("\n")
  ].join("\n\n")
}

export const handler = Effect.fnUntraced(function* ({ file, window, ...options }: Options) {
  if (Option.exists(options.report, (path) => /\.(?!html?$|svg$)\w+$/i.test(path))) {
    return yield* refusal("--report writes a page or a chart. Give it a name that ends in .html or .svg.")
  }
  const recording = yield* Files.read(file)
  yield* Files.assertDistinct([file, ...Option.toArray(options.requests), ...Option.toArray(options.report)])
  const open = (path: Option.Option<string>) => (Option.isSome(path) ? Files.writer(path.value) : Effect.undefined)
  const writeRequests = yield* open(options.requests)
  const writeReport = yield* open(options.report)
  for (const warning of recording.warnings) yield* Console.error(`warning: ${file} ${warning}`)

  const line = (call: Request) => `${JSON.stringify({ purpose: call.purpose, body: recording.encode(call) })}\n`

  const under = Effect.fnUntraced(function* (policy: Policy, write?: typeof writeRequests) {
    const progress = yield* Progress.make(policy, recording.turns.length)
    let done = 0
    const onTurn = Effect.fnUntraced(function* (turn: number, calls: ReadonlyArray<Request>) {
      if (write) for (const call of calls) yield* write(line(call))
      yield* progress((done = turn))
    })
    return yield* Effect.catchTag(run(recording, { window, policy, onTurn }), "AiError", (error) =>
      refusal(`Turn ${done + 1} cannot be sent. ${Failure.classify(error).message || error.message}`)
    )
  }, Effect.scoped)

  const chosen = yield* under(options.policy, writeRequests)
  const other = yield* under(options.policy === "fit" ? "economy" : "fit")
  const replay: Summary.Replay = { file, window, recording, runs: [chosen, other] }

  const { basename } = yield* Path.Path
  const chartOnly = Option.exists(options.report, (path) => /\.svg$/i.test(path))
  if (writeReport) yield* writeReport(chartOnly ? chart(replay).source : page(replay, basename(file)))
  yield* Console.log(options.json ? JSON.stringify(Summary.json(replay), undefined, 2) : text(replay))
}, Effect.scoped)
