/** The time of whole processes, from the build in `dist`. */
import { Console, Effect, FileSystem } from "effect"
import { execFileSync } from "node:child_process"
import { integer, table } from "../packages/cli/src/table.ts"
import { generate } from "./generate.ts"
import { median, micros } from "./timing.ts"

const RUNS = 7

/** In milliseconds. */
const node = (...args: ReadonlyArray<string>) =>
  micros(Effect.sync(() => execFileSync(process.execPath, args, { cwd: `${import.meta.dirname}/..` }))).pipe(
    Effect.replicateEffect(RUNS),
    Effect.map((times) => integer(median(times) / 1000))
  )

const importing = (...modules: ReadonlyArray<string>) =>
  node("--input-type=module", "--eval", modules.map((name) => `import "${name}"`).join("\n"))

export const processes = Effect.fnUntraced(function* (directory: string) {
  const file = `${directory}/transcript.json`
  yield* (yield* FileSystem.FileSystem).writeFileString(file, JSON.stringify(generate(1, 900)))
  const rows = [
    ["Whole process", "Median ms"],
    ["Node alone", yield* importing()],
    ["Importing effect/ai/LanguageModel", yield* importing("effect/ai/LanguageModel")],
    ["Importing pleat, which includes it", yield* importing("pleat")],
    ["pleat --version", yield* node("dist/bin.js", "--version")],
    ["pleat replay, 900 messages, both policies", yield* node("dist/bin.js", "replay", file, "--window", "64000")]
  ]
  yield* Console.log(`${table(rows)}\n`)
})
