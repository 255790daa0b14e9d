/**
 * Compares Pleat's counts with a provider's own: `node bench/estimate.ts [--rows] NAME.FORMAT.json...`
 *
 * Each file is a request body. `NAME.usage.json` beside it has a row for each request that was made on the way: of
 * everything before `index`. Each row after the first is predicted from the earlier rows alone.
 */
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { existsSync, readFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { parseArgs } from "node:util"
import { detect } from "../packages/cli/src/formats/bodies.ts"
import * as Calibration from "../packages/core/src/Calibration.ts"
import * as Size from "../packages/core/src/Size.ts"
import { heuristic } from "../packages/core/src/TokenEstimator.ts"

const Rows = Schema.fromJsonString(
  Schema.Array(Schema.Struct({ index: Schema.Int, inputTokens: Schema.Int, outputTokens: Schema.Int }))
)

/** No catalogue entry helps: every model starts as an unknown one. */
const profile = { provider: "unknown", model: "unknown" }

/** `Chat` keeps each reply's usage on its message. */
const withUsage = (message: Prompt.Message, total: number): Prompt.Message =>
  message.role === "assistant"
    ? Prompt.assistantMessage({
        content: message.content,
        options: { "effect/ai": { usage: { inputTokens: {}, outputTokens: { total } } } }
      })
    : message

const reportsOf = (file: string, rows: typeof Rows.Type): Array<Calibration.Report> => {
  const body = JSON.parse(readFileSync(file, "utf8"))
  const format = detect(body)
  if (format === undefined) throw new Error(`${file} is not a request body of a known format.`)
  const key = "input" in body ? "input" : "messages"
  const ruler = Size.ruler(heuristic, profile)
  let size = Size.zero
  return rows.map(({ index, inputTokens }, at) => {
    const before = rows[at - 1]
    const slice = { ...(before ? {} : body), [key]: body[key].slice(before?.index, index) }
    const { prompt, tools } = Effect.runSync(format.decodeRequest(slice))
    const messages = prompt.content.map((each, n) => (before && n === 0 ? withUsage(each, before.outputTokens) : each))
    size = Size.add(size, Size.add(Size.sum(messages, ruler.message), ruler.tools({ tools })))
    return { size, tokens: inputTokens }
  })
}

const predict = (reports: ReadonlyArray<Calibration.Report>) => {
  let calibration = Calibration.initial(profile)
  let anchor: Calibration.Report | undefined
  return reports.map((report, at) => {
    const { tokens, high } = Calibration.count(calibration, report.size, anchor)
    const trusted = Calibration.trusts(calibration, report)
    if (trusted) [calibration, anchor] = [Calibration.learn(calibration, report, anchor), report]
    const [ratio, overhead, billed] = [calibration.ratio, calibration.overhead, calibration.billed].map(round)
    const before = reports[at - 1]?.tokens ?? 0
    return { before, actual: report.tokens, tokens, high, trusted, ratio, overhead, billed }
  })
}

const round = (value: number) => Math.round(value * 100) / 100

const summarise = (rows: ReturnType<typeof predict>) => {
  const appended = (field: "tokens" | "actual") => rows.reduce((sum, row) => sum + row[field] - row.before, 0)
  const errors = rows.map(({ tokens, actual }) => Math.abs(tokens / actual - 1)).toSorted((a, b) => a - b)
  const percentile = (share: number) => round(100 * errors[Math.ceil(share * errors.length) - 1]!)
  return {
    rows: rows.length,
    "appended %": round(100 * (appended("tokens") / appended("actual") - 1)),
    "whole p50 %": percentile(0.5),
    "whole p95 %": percentile(0.95),
    "whole max %": percentile(1),
    "over high": rows.filter(({ actual, high }) => actual > high).length,
    distrusted: rows.filter(({ trusted }) => !trusted).length
  }
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { rows: { type: "boolean" } } })
const results = new Map<string, ReturnType<typeof predict>>()
for (const file of positionals.filter((path) => !path.endsWith(".usage.json"))) {
  const name = basename(file).split(".")[0]!
  const usage = join(dirname(file), `${name}.usage.json`)
  const rows = existsSync(usage) ? Schema.decodeSync(Rows)(readFileSync(usage, "utf8")) : []
  if (rows.length < 2) console.error(`${name}: skipped, since it has fewer than two rows of usage`)
  else results.set(name, predict(reportsOf(file, rows)).slice(1))
}

if (results.size === 0) {
  console.error("Usage: node bench/estimate.ts [--rows] NAME.FORMAT.json... (each with NAME.usage.json beside it)")
  process.exit(1)
}
if (values.rows) for (const rows of results.values()) console.table(rows)
results.set("all", [...results.values()].flat())
console.table(Object.fromEntries([...results].map(([name, rows]) => [name, summarise(rows)])))
