/**
 * Compares Pleat's counts with a provider's own. Beside a request body `NAME.FORMAT.json`, `NAME.usage.json` has a row
 * for each request that was made on the way: of everything before `index`. Each row after the first is predicted from
 * the earlier rows alone.
 */
import { Console, Effect, Option, Schema } from "effect"
import { Prompt } from "effect/ai"
import { existsSync, readFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { detect } from "../packages/cli/src/formats/bodies.ts"
import { refusal } from "../packages/cli/src/main.ts"
import { integer, percent, table } from "../packages/cli/src/table.ts"
import * as Calibration from "../packages/core/src/Calibration.ts"
import * as Size from "../packages/core/src/Size.ts"
import { heuristic } from "../packages/core/src/TokenEstimator.ts"

export const USAGE_SUFFIX = ".usage.json"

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

const reportsOf = Effect.fnUntraced(function* (file: string, rows: typeof Rows.Type) {
  const body = Option.getOrUndefined(Option.liftThrowable(JSON.parse)(readFileSync(file, "utf8")))
  const format = detect(body)
  const key = format && ["messages", "input"].find((each) => each in body)
  if (!format || !key) return yield* refusal(`${file} has a file of usage beside it, but is no request body.`)
  const ruler = Size.ruler(heuristic, profile)
  const reports: Array<Calibration.Report> = []
  for (const [at, { index, inputTokens }] of rows.entries()) {
    const before = rows[at - 1]
    const slice = { ...(before ? {} : body), [key]: body[key].slice(before?.index, index) }
    const { prompt, tools } = yield* Effect.orDie(format.decodeRequest(slice))
    const messages = prompt.content.map((each, n) => (before && n === 0 ? withUsage(each, before.outputTokens) : each))
    const added = Size.add(Size.sum(messages, ruler.message), ruler.tools({ tools }))
    reports.push({ size: Size.add(reports.at(-1)?.size ?? Size.zero, added), tokens: inputTokens })
  }
  return reports
})

const predict = (reports: ReadonlyArray<Calibration.Report>) => {
  let calibration = Calibration.initial(profile)
  let anchor: Calibration.Report | undefined
  return reports.map((report, at) => {
    const { tokens, high } = Calibration.count(calibration, report.size, anchor)
    const trusted = Calibration.trusts(calibration, report)
    if (trusted) [calibration, anchor] = [Calibration.learn(calibration, report, anchor), report]
    return { before: reports[at - 1]?.tokens ?? 0, actual: report.tokens, tokens, high }
  })
}

type Predictions = ReturnType<typeof predict>

const HEAD = ["Error of the estimate", "Requests", "Appended", "Whole, median", "Whole, p95", "Whole, max", "Over high"]

const row = (name: string, rows: Predictions) => {
  const appended = (field: "tokens" | "actual") => rows.reduce((sum, each) => sum + each[field] - each.before, 0)
  const errors = rows.map(({ tokens, actual }) => Math.abs(tokens / actual - 1)).toSorted((a, b) => a - b)
  return [
    name,
    integer(rows.length),
    percent(appended("tokens") / appended("actual") - 1),
    ...[0.5, 0.95, 1].map((share) => percent(errors[Math.ceil(share * errors.length) - 1]!)),
    integer(rows.filter(({ actual, high }) => actual > high).length)
  ]
}

export const estimate = Effect.fnUntraced(function* (files: ReadonlyArray<string>) {
  const results: Array<readonly [name: string, Predictions]> = []
  for (const file of files) {
    const name = basename(file).split(".")[0]!
    const usage = join(dirname(file), name + USAGE_SUFFIX)
    if (!existsSync(usage)) continue
    const rows = yield* Effect.mapError(Schema.decodeEffect(Rows)(readFileSync(usage, "utf8")), () =>
      refusal(`${usage} is not a list of { index, inputTokens, outputTokens }.`)
    )
    if (rows.length > 1) results.push([name, predict(yield* reportsOf(file, rows)).slice(1)])
  }
  if (results.length === 0) {
    return yield* Console.log(`The estimate is not checked: no transcript has a NAME${USAGE_SUFFIX} beside it.\n`)
  }
  const all = results.flatMap(([, rows]) => rows)
  yield* Console.log(
    `${table([HEAD, ...results.map((each) => row(...each)), row("All together", all)])}\n` +
      "Against the provider's own counts, with the model treated as unknown. Appended: all tokens added between\n" +
      "requests. Over high: requests that were larger than the cautious count which decides whether one fits.\n"
  )
})
