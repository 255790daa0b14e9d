/** The numbers that an error states: the limit, the size of the prompt, and how long to wait. */
import type { Report } from "./errorReport.ts"

/** In each pattern `#` is the number wanted. */
const stated = (...phrases: Array<RegExp>) => {
  const patterns = phrases.map(({ source }) => new RegExp(source.replace("#", String.raw`\b(\d[\d,]{0,14})`), "i"))
  return (text: string) =>
    patterns.map((pattern) => positive(pattern.exec(text)?.[1]?.replaceAll(",", ""))).find((n) => n !== undefined)
}

const positive = (value: string | undefined) => {
  const n = Number(value)
  return Number.isFinite(n) && n > 0 ? n : undefined
}

const limitIn = stated(
  /> # maximum/,
  /context limit: \d+ \+ \d+ > #/,
  /(?:context|prompt|model|input) (?:length|size|window) (?:is |of |\()(?:only )?#/,
  /with # maximum context/,
  /tokens allowed \(?#/,
  /(?:configured|exceeds the) limit of #/,
  /token limit: #/,
  /\(TPM\): limit #/,
  /should be \[1, #/
)

const promptIn = stated(
  /too long: # tokens/,
  /context limit: # \+/,
  /resulted in # tokens/,
  /(?:request|prompt) (?:contains|has) # (?:input )?tokens/,
  /(?:input|request|input length|token count) \(#/,
  /(?:input length|token count of) #/,
  /\(length #\)/
)

const totalIn = stated(/you requested (?:about )?# tokens/)
const outputIn = stated(/# in the (?:completion|output)/, /# for the completion/)

/** `limit` is the window or the input limit. `size` is the prompt alone, without the output that was asked for. */
export const tokenFigures = ({ fields, text }: Report) => {
  const total = totalIn(text)
  return {
    limit: positive(fields.get("n_ctx")) ?? limitIn(text),
    size: positive(fields.get("n_prompt_tokens")) ?? promptIn(text) ?? (total && total - (outputIn(text) ?? 0))
  }
}

const UNIT_MILLIS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** Reads `250ms`, `34s` or `1m30.5s`. */
const spanMillis = (span = "") =>
  [...span.slice(0, 40).matchAll(/([\d.]+) ?(ms|s|m|h)/g)]
    .map(([, amount, unit]) => Number(amount) * UNIT_MILLIS[unit!]!)
    .reduce((sum, each) => sum + each, 0) || undefined

export const retryAfterMillis = ({ headers, fields, text }: Report): number | undefined => {
  const header = (name: string) => headers.get(name) || "absent"
  const millis = [
    Number(header("retry-after-ms")),
    Number(header("retry-after")) * 1000,
    // Against the server's own clock, which may differ from ours.
    Date.parse(header("retry-after")) - Date.parse(header("date")),
    spanMillis(fields.get("retryDelay")),
    spanMillis(/(?:try again|retry) (?:in|after) ((?:[\d.]{1,20} ?(?:ms|s|m|h)){1,3})/i.exec(text)?.[1])
  ].find((each) => each !== undefined && Number.isFinite(each) && each >= 0)
  return millis === undefined ? undefined : Math.ceil(millis)
}
