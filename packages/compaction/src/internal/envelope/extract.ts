/** What a call did, judged by the shape of its parameters and result, so that it works on any tool. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Fact } from "../../Notes.ts"
import { ends } from "./names.ts"
import { withoutSecrets } from "./secrets.ts"
import type { Exchange } from "./steps.ts"

export interface Findings {
  readonly filesRead?: ReadonlyArray<string>
  readonly filesChanged?: ReadonlyArray<string>
  /** The command line that was run. */
  readonly command?: string
  readonly failed?: boolean
  /** What came of the call, in a line. */
  readonly outcome?: string
  /** Names to carry, beside those that are found by their shape. */
  readonly names?: ReadonlyArray<string>
  readonly facts?: ReadonlyArray<Fact>
}

const PATH_KEY = /^(?:(?:target|source|notebook|relative|absolute)_?)?(?:file_?(?:path|name)?|path)s?$/i
const COMMAND_KEY = /^(?:command|cmd|script)$/i
const SEARCH_KEY = /^(?:pattern|query|regex|glob)$/i
const CONTENT_KEY = /^(?:contents?|(?:new|file)_?(?:str|string|text|source)|edits|diff|patch)$/i
const CHANGING = /write|edit|create|replace|insert|patch|append|save|update|delete|remove|move|rename/i

const PATCHED = /^\*\*\* (?:Add|Update|Delete) File: (.+)/gm
const FILE = String.raw`["']?([\w~./-]{0,200}\w\.[A-Za-z]\w{0,9})["']?(?=\s|;|$)`
const SHELL_READ = new RegExp(String.raw`\b(?:cat|head|tail|nl|sed -n) (?:[^\n|;&<>]{0,80}? )?${FILE}`, "g")
const SHELL_CHANGE = new RegExp(
  String.raw`(?: >>? ?|\btee (?:-a )?|\bsed -i\S{0,8} (?:'[^']{0,400}'|"[^"]{0,400}") )${FILE}`,
  "g"
)

const EXIT_CODE = /(?:exit[ _]?(?:code|status)|exited with(?: exit)? code|return_?code)\W{0,4}?(-?\d+)/i
const ERROR_START = /^\W{0,4}(?:error|fatal|traceback)\b(?!"?: ?(?:null|false))/i
const ERROR_LINE = /error|fail|fatal|exception|panic|denied|not found|cannot|no such/i

/** Characters. */
const VALUE = 80
const LINE = 160
const RECORD = 900

const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

/** Many tools return JSON in a string. */
export const dataOf = (output: string): unknown =>
  /^\s*[[{"]/.test(output) && ends(output) === output ? Option.getOrElse(parseJson(output), () => output) : output

export const stringsIn = (value: unknown, depth = 16): Array<string> => {
  if (Predicate.isString(value)) return [value]
  if (Predicate.isNumber(value)) return [String(value)]
  if (!Predicate.isObjectOrArray(value) || depth === 0) return []
  return Object.values(value).flatMap((member) => stringsIn(member, depth - 1))
}

/** On one line, without secrets, and ending between words. */
export const oneLine = (text: string, length: number): string => {
  const line = withoutSecrets(text.slice(0, length * 4))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
  if (line.length <= length && text.length <= length * 4) return line
  const space = line.lastIndexOf(" ", length)
  return `${line.slice(0, space < 0 && /\P{ASCII}/u.test(line) ? length : space + 1)}…`.toWellFormed()
}

const keysOf = (value: unknown): string | undefined =>
  Predicate.isObject(value) ? Object.keys(value).join(" | ") : undefined

/** Data without JSON's quotes and without its prose. Records of one shape become a table, their keys said once. */
const brief = (value: unknown, depth = 5): string => {
  if (!Predicate.isObjectOrArray(value)) return String(value).length > VALUE ? "…" : String(value)
  if (depth === 0) return "…"
  if (Predicate.isObject(value)) return `{${fields(value, depth)}}`
  const cells = (row: unknown) => Object.values(row ?? {}).map((cell) => brief(cell, depth - 1))
  const rows: Array<unknown> = Object.values(value)
  const keys = keysOf(rows[0])
  return rows.length > 1 && keys !== undefined && rows.every((row) => keysOf(row) === keys)
    ? `[${keys}: ${rows.map((row) => cells(row).join(" | ")).join("; ")}]`
    : `[${cells(rows).join(", ")}]`
}

const fields = (record: object, depth: number): string =>
  Object.entries(record)
    .map(([key, value]) => `${key}: ${brief(value, depth - 1)}`)
    .join(", ")

export const signature = ({ params, tool }: Exchange): string =>
  `${oneLine(tool, VALUE)}(${oneLine(Predicate.isObject(params) ? fields(params, 4) : brief(params ?? ""), LINE * 2)})`

/** A command without the here-document or script that follows its first line. */
export const commandLine = (command: string): string => {
  const [first = "", ...rest] = command.trim().split("\n", 2)
  return oneLine(rest.length > 0 ? `${first} …` : first, LINE)
}

/** The lines of a failure that say what went wrong. One that ends in a colon goes on in the next. */
export const diagnosis = (output: string): string => {
  const lines = ends(stringsIn(dataOf(output)).join("\n"))
    .split(/(?<!:)\n/)
    .filter((line) => /\p{L}/u.test(line) && !/^<\/?\w+>$/.test(line) && !EXIT_CODE.test(line))
  const telling = [...new Set(lines.filter((line) => ERROR_LINE.test(line)))]
  const chosen = telling.length > 3 ? [...telling.slice(0, 2), ...telling.slice(-1)] : telling
  return (chosen.length > 0 ? chosen : lines.slice(-3)).map((line) => oneLine(line, LINE)).join(" | ")
}

const hasFailed = ({ failed, output }: Exchange, ran: boolean): boolean => {
  const code = ran ? (EXIT_CODE.exec(output.slice(0, LINE)) ?? EXIT_CODE.exec(output.slice(-LINE)))?.[1] : undefined
  return failed || (code === undefined ? ERROR_START.test(output.slice(0, LINE)) : code !== "0")
}

const captures = (text: string, pattern: RegExp): Array<string> =>
  Array.from(text.matchAll(pattern), (match) => match[1] ?? "")

export const guess = (exchange: Exchange): Findings => {
  const params = Object.entries(Predicate.isObject(exchange.params) ? exchange.params : {})
  const under = (key: RegExp) => params.flatMap(([name, value]) => (key.test(name) ? stringsIn(value) : []))
  const paths = under(SEARCH_KEY).length > 0 ? [] : under(PATH_KEY)
  const words = under(COMMAND_KEY)
  const patched = stringsIn(exchange.params).flatMap((text) => captures(ends(text), PATCHED))
  if (patched.length > 0) return { filesChanged: patched, failed: hasFailed(exchange, true) }
  if (paths.length > 0 && !words.some((word) => word.includes(" "))) {
    // An editor tool that also views says which it does in `command`.
    const changes = CHANGING.test(words[0] ?? exchange.tool) || under(CONTENT_KEY).length > 0
    return changes
      ? { filesChanged: paths, failed: hasFailed(exchange, false) }
      : { filesRead: paths, failed: exchange.failed }
  }
  if (words.length > 0) {
    const command = (/^-l?c$/.test(words[1] ?? "") ? words.slice(2) : words).join(" ")
    const shell = ends(command).replace(/(<<.{0,200})\n[^]*/, "$1")
    const [filesRead, filesChanged] = [captures(shell, SHELL_READ), captures(shell, SHELL_CHANGE)]
    return { command, filesRead, filesChanged, failed: hasFailed(exchange, true) }
  }
  const data = dataOf(exchange.output)
  const outcome = Predicate.isString(data) ? oneLine(data, LINE) : oneLine(brief(data), RECORD)
  return { outcome, failed: hasFailed(exchange, false) }
}
