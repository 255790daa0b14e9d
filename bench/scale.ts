/** Time and memory on very large input, each against a tenth of it. Linear growth is 10x. */
import { Console, Effect } from "effect"
import { execFileSync } from "node:child_process"
import { integer, table } from "../packages/cli/src/table.ts"
import type { Case, Measured } from "./scaleCase.ts"
import { ratio } from "./timing.ts"

const CASES: ReadonlyArray<readonly [Case, size: number, label: (size: number) => string]> = [
  ["messages", 100_000, (size) => `${integer(size)} messages`],
  ["result", 50e6, (size) => `a result of ${size / 1e6} MB`],
  ["sessions", 10_000, (size) => `${integer(size)} live sessions`]
]

/** Left alone, V8 collects late on a large machine, and the peak would show only how large that is. */
const HEAP_MEGABYTES = 1024

const measure = (name: Case, size: number): Measured => {
  const args = [`${import.meta.dirname}/scaleCase.ts`, name, String(size)]
  const flags = ["--expose-gc", `--max-old-space-size=${HEAP_MEGABYTES}`]
  return JSON.parse(execFileSync(process.execPath, [...flags, ...args], { encoding: "utf8" }))
}

const cells = ({ compactions, millis, held, peak }: Measured) => [
  integer(compactions),
  integer(millis),
  (held / 1e6).toFixed(1),
  integer(peak / 1e6)
]

export const scale = Effect.suspend(() => {
  const rows = CASES.flatMap(([name, size, label]) => {
    const [tenth, whole] = [measure(name, size / 10), measure(name, size)]
    const growth = (["millis", "held", "peak"] as const).map((key) => ratio(whole[key], tenth[key]))
    return [
      [label(size / 10), ...cells(tenth)],
      [label(size), ...cells(whole)],
      ["  growth", "", ...growth]
    ]
  })
  return Console.log(
    `${table([["Scale", "Compactions", "Time, ms", "Held after, MB", "Peak of process, MB"], ...rows])}\n` +
      "Each call meets its whole history for the first time, and compacts it. A scripted model answers at once.\n" +
      `The peak includes making the input. The heap is limited to ${integer(HEAP_MEGABYTES)} MB.\n`
  )
})
