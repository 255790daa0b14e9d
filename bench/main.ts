/** `./run bench`: Pleat beside LangChain and pi, in one run. */
import { Console, Effect, FileSystem } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { availableParallelism, cpus } from "node:os"
import { windowFlag } from "../packages/cli/src/commands/replay.ts"
import * as Recording from "../packages/cli/src/formats/recording.ts"
import { runMain } from "../packages/cli/src/main.ts"
import * as Files from "../packages/cli/src/replay/files.ts"
import { calls } from "./calls.ts"
import { cost } from "./cost.ts"
import { generate } from "./generate.ts"
import { processes } from "./processes.ts"
import { recall } from "./recall.ts"
import { scale } from "./scale.ts"

const SECTIONS = ["cost", "time", "scale"] as const
const WINDOWS = [64_000, 200_000]
const GENERATED = [
  { seed: 1, length: 900 },
  { seed: 2, length: 300 }
]

const recordings = (files: ReadonlyArray<string>) =>
  files.length > 0
    ? Effect.forEach(files, (file) => Effect.map(Files.read(file), (recording) => [file, recording] as const))
    : Effect.forEach(GENERATED, ({ seed, length }) =>
        Recording.parse(Buffer.from(JSON.stringify(generate(seed, length)))).pipe(
          Effect.map((recording) => [`Generated, seed ${seed}`, recording] as const),
          Effect.orDie
        )
      )

const config = {
  files: Argument.String("files").pipe(
    Argument.withDescription("Transcripts for the cost table, as pleat replay takes them; generated ones by default"),
    Argument.variadic()
  ),
  only: Flag.Literals("only", SECTIONS).pipe(
    Flag.withDescription("Run this section; can be repeated"),
    Flag.atLeast(0)
  ),
  windows: windowFlag.pipe(
    Flag.withDescription(`Can be repeated; ${WINDOWS.join(" and ")} by default`),
    Flag.atLeast(0)
  )
}

const bench = Effect.fnUntraced(function* ({ files, only, windows }: Command.Command.Config.Infer<typeof config>) {
  const chosen = only.length > 0 ? only : SECTIONS
  yield* Console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`)
  if (chosen.includes("cost")) yield* cost(yield* recordings(files), windows.length > 0 ? windows : WINDOWS)
  if (chosen.includes("time")) {
    const directory = yield* (yield* FileSystem.FileSystem).makeTempDirectoryScoped()
    yield* Effect.all([calls(directory), recall, processes(directory)])
  }
  if (chosen.includes("scale")) yield* scale
}, Effect.scoped)

runMain(Command.make("bench", config, bench).pipe(Command.withDescription("Measure Pleat beside LangChain and pi")))
