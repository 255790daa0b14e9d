/** Brings the many shapes of a provider's error to one. It decides nothing: `errorRules.ts` does. */
import type * as AiError from "effect/ai/AiError"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

export interface Report {
  readonly status: number | undefined
  /** Every code and type that the error names, in lower case, the most specific first. */
  readonly codes: ReadonlyArray<string>
  /** The provider's own words. They can hold a key or message text, so they are matched and never shown. */
  readonly text: string
  /** The error's scalar fields by name, at whatever depth they were. The innermost wins. */
  readonly fields: ReadonlyMap<string, string>
  readonly headers: ReadonlyMap<string, string>
}

export interface ErrorResponse {
  /** Absent for an error inside a stream. */
  readonly status?: number | undefined
  readonly headers?: Readonly<Record<string, unknown>> | undefined
  /** Text or parsed JSON: the whole body, a stream's event, or the bare error object. */
  readonly body: unknown
}

/** Keys under which providers and gateways nest an error. Others are skipped, since they may echo the request. */
const NESTS = new Set(["error", "response", "details", "detail", "metadata", "raw", "violations", "innererror"])
const PROSE = new Set(["message", "error", "detail", "raw"])
const CODES = ["error_code", "reason", "code", "error_type", "type", "status", "__type", "quotaId"]
const MAX_NODES = 64
/** Characters read of each text. Bounds the time that any pattern can take. */
const MAX_TEXT = 2000
/** Python servers quote the offending input after one of these. */
const ECHO = /['"]input['"]:|input_value=/

const parse = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

/** The JSON that ends a text such as `400 {"error":...}`. */
const embedded = (text: string): unknown => {
  const start = text.search(/\[\s*\{|\{/)
  return start < 0 ? undefined : Option.getOrUndefined(parse(text.slice(start)))
}

export const ofResponse = ({ status, headers = {}, body }: ErrorResponse): Report => {
  const texts: Array<string> = []
  const entries: Array<[string, string]> = []
  const queue: Array<unknown> = [body]
  for (const node of queue) {
    if (Predicate.isString(node)) {
      const inner = embedded(node)
      const prose = inner === undefined ? node : node.slice(0, node.indexOf("{"))
      texts.push(prose.slice(0, MAX_TEXT).split(ECHO, 1)[0]!)
      queue.push(inner)
    } else if (Array.isArray(node)) {
      queue.push(...node.slice(0, MAX_NODES))
    } else if (Predicate.isObject(node)) {
      for (const [key, value] of Object.entries(node)) {
        if ((Predicate.isString(value) ? PROSE : NESTS).has(key)) queue.push(value)
        else if (Predicate.isString(value) || Predicate.isNumber(value)) entries.push([key, String(value)])
      }
    }
    queue.length = Math.min(queue.length, MAX_NODES)
  }
  const text = texts.join("\n").trim()
  const named = CODES.flatMap((name) => entries.flatMap(([key, value]) => (key === name ? [value.toLowerCase()] : [])))
  // Inside a 200, the status that the error would have had is its code.
  const stated = named.find((code) => /^[45]\d\d$/.test(code)) ?? /^(?:HTTP )?([45]\d\d)\b/.exec(text)?.[1]
  return {
    status: status !== undefined && status >= 300 ? status : stated === undefined ? undefined : Number(stated),
    codes: named,
    text,
    fields: new Map(entries),
    headers: new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]))
  }
}

/** Effect's provider packages keep the whole response under `http`. An error made by hand has only its description. */
export const ofReason = (reason: AiError.AiErrorReason): Report => {
  const http = "http" in reason ? reason.http : undefined
  const description = ("description" in reason ? reason.description : undefined) ?? ""
  const report = ofResponse({ ...http?.response, body: http?.body || description })
  if (report.codes.length > 0) return report
  return { ...report, codes: report.text.toLowerCase().match(/\b[a-z]+(?:_[a-z]+)+\b/g) ?? [] }
}
