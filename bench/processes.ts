/** The time of whole processes, from the build in `dist`. */
import { Console, Effect, FileSystem } from "effect"
import { execFileSync } from "node:child_process"
import { integer, table } from "../packages/cli/src/table.ts"
import { generate } from "./generate.ts"
import { median, micros } from "./timing.ts"

/** In milliseconds. */
const node = (args: ReadonlyArray<string>, runs = 7) =>
  micros(() =>
    Effect.sync(() => execFileSync(process.execPath, args, { cwd: `${import.meta.dirname}/..`, stdio: "pipe" }))
  ).pipe(
    Effect.replicateEffect(runs),
    Effect.map((times) => integer(median(times) / 1000))
  )

const importing = (...modules: ReadonlyArray<string>) =>
  node(["--input-type=module", "--eval", modules.map((name) => `import "${name}"`).join("\n")])

const replaying = Effect.fnUntraced(function* (messages: number, runs: number) {
  const fs = yield* FileSystem.FileSystem
  const file = yield* fs.makeTempFileScoped()
  yield* fs.writeFileString(file, JSON.stringify(generate(1, messages)))
  const time = yield* node(["dist/bin.js", "replay", file, "--window", "64000"], runs)
  return [`pleat replay, ${integer(messages)} messages, both policies`, time]
}, Effect.scoped)

export const processes = Effect.gen(function* () {
  const rows = [
    ["Whole process", "Median ms"],
    ["Node alone", yield* importing()],
    ["Importing effect/ai/LanguageModel", yield* importing("effect/ai/LanguageModel")],
    ["Importing pleat, which includes it", yield* importing("pleat")],
    ["pleat --version", yield* node(["dist/bin.js", "--version"])],
    yield* replaying(900, 5),
    yield* replaying(9000, 1)
  ]
  yield* Console.log(`${table(rows)}\n`)
})
