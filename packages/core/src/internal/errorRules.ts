/** What each provider's errors mean. The first rule that matches wins. */
import type { Report } from "./errorReport.ts"

export type Verdict =
  | "tokens"
  | "bytes"
  | "rate-limit"
  | "overload"
  | "network"
  | "timeout"
  | "quota"
  | "authentication"
  | "stale-reasoning"
  | "invalid"

type Rule = readonly [Verdict, (report: Report) => boolean]

const anyOf = (patterns: ReadonlyArray<RegExp>) => patterns.map(({ source }) => source).join("|")

const code = (...patterns: Array<RegExp>) => {
  const pattern = new RegExp(`^(?:${anyOf(patterns)})$`)
  return ({ codes }: Report) => codes.some((each) => pattern.test(each))
}

const text = (...patterns: Array<RegExp>) => {
  const pattern = new RegExp(anyOf(patterns), "i")
  return (report: Report) => pattern.test(report.text)
}

const status =
  (...statuses: Array<number>) =>
  (report: Report) =>
    statuses.some((each) => each === report.status)

const lacksMedia = text(/(?:image|audio) input is not supported/)

/** These come with a code or a status that says something else. */
const falseFriends: ReadonlyArray<Rule> = [
  // OpenAI, Groq: one request exceeds the allowance for a whole minute. Only a smaller request can pass.
  ["tokens", text(/request too large for .{0,200}tokens per min/)],
  // Bedrock.
  ["rate-limit", text(/too many tokens, please wait/)],
  // Gemini words a limit for the day, which waiting will not mend, exactly like one for the minute.
  ["quota", code(/\w*perday[\w-]*/)],
  ["quota", text(/credits are depleted/, /credit balance is too low/, /reached your specified .{0,20}usage limits/)],
  // OpenRouter answers 403 for a spent key, and for input that a moderator flagged.
  ["quota", text(/^key limit exceeded/)],
  ["invalid", ({ fields }) => fields.has("flagged_input")],
  // llama.cpp answers 500 to a request that it can never serve.
  ["invalid", lacksMedia],
  ["invalid", text(/failed to parse (?:tools|messages): /, /requires --jinja/)]
]

const byCode: ReadonlyArray<Rule> = [
  ["tokens", code(/context_length_exceeded/, /exceed_context_size_error/, /model_context_window_exceeded/)],
  ["bytes", code(/request_too_large/, /request_body_too_large_after_decoding/)],
  ["quota", code(/insufficient_quota/, /credit_balance_exhausted/, /\w+_spend_limit_(?:exceeded|reached)/)],
  ["quota", code(/billing_error/, /billing_hard_limit_reached/, /exceeded_current_quota_error/)],
  ["authentication", code(/authentication_error/, /permission_error/, /invalid_api_key/, /api_key_invalid/)],
  ["rate-limit", code(/rate_limit_(?:exceeded|error)/, /slow_down/, /ramp_limit_exceeded/)],
  ["rate-limit", code(/in_flight_budget_exhausted/, /throttlingexception/)],
  ["overload", code(/overloaded_error/, /server_is_overloaded/, /compaction_unavailable/)],
  ["timeout", code(/timeout_error/, /request_body_timeout/, /deadline_exceeded/)],
  ["stale-reasoning", code(/invalid_encrypted_content/)]
]

/** Statuses that leave no doubt, whatever the text says. */
const byStatus: ReadonlyArray<Rule> = [
  ["authentication", status(401, 403)],
  ["quota", status(402)],
  ["rate-limit", status(429)],
  ["timeout", status(408, 504, 524)]
]

const byText: ReadonlyArray<Rule> = [
  [
    "tokens",
    text(
      /(?:prompt|input) (?:is )?too long/,
      /maximum (?:context|prompt) length/,
      /(?:exceeds?|(?:longer|greater) than) (?:the )?(?:\S+ ){0,2}context (?:window|length|size|limit)/,
      /context (?:window|length|size) (?:has been |was |is )?exceed/,
      /input tokens exceed the configured limit/,
      /(?:input|prompt) token count .{0,30}exceeds/,
      /exceeds the maximum allowed input length/,
      /longer than the maximum model length/,
      /exceeded model token limit/,
      /range of input length should be/,
      /reduce the length of the messages/
    )
  ],
  [
    "bytes",
    text(/(?:request entity|payload) too large/, /request exceeds the maximum (?:size|allowed number of bytes)/)
  ],
  [
    "stale-reasoning",
    text(
      /bound to a different conversation/,
      /invalid `?signature`? in `?thinking/,
      /thinking`? blocks .{0,60}cannot be modified/,
      /reasoning'? was provided without its required following item/,
      /items are not persisted/,
      /corrupted thought signature|thought signature is not valid/
    )
  ],
  ["quota", text(/insufficient (?:balance|credits)/, /more credits, or fewer max_tokens/)],
  ["authentication", text(/api key not valid/, /(?:incorrect|invalid) (?:x-)?api[ -]key/)]
]

/** What is left once the text has had its say: servers and gateways report an overflow under any of these. */
const byClass: ReadonlyArray<Rule> = [
  ["bytes", status(413)],
  ["invalid", status(501, 505)],
  ["overload", (report) => report.status !== undefined && report.status >= 500],
  ["invalid", (report) => report.status !== undefined],
  ["rate-limit", code(/resource_exhausted/)],
  ["overload", code(/api_error/, /server_error/, /unavailable(?:_error)?/, /internal/)],
  ["invalid", code(/invalid_\w+/, /not_found_error/, /\w+_policy(?:_violation)?/)],
  ["rate-limit", text(/rate.?limit/, /too many requests/)],
  ["quota", text(/exceeded your current quota/)],
  ["overload", text(/overloaded/, /service unavailable/)],
  ["timeout", text(/timed out/, /\bETIMEDOUT\b/)],
  ["network", text(/\bECONN(?:RESET|REFUSED)\b/, /socket hang up/, /fetch failed/)]
]

const rules = [...falseFriends, ...byCode, ...byStatus, ...byText, ...byClass]

export const verdictOn = (report: Report): Verdict | undefined => rules.find(([, matches]) => matches(report))?.[0]

/** Common refusals in Pleat's words, since the provider's are not shown. */
const causes: ReadonlyArray<readonly [string, (report: Report) => boolean]> = [
  ["the output limit is more than the model allows", text(/max_\w{0,12}tokens.{0,40}(?:too large|maximum allowed)/)],
  ["a tool call and its result are not paired", text(/ids were found without/, /unexpected `tool_use_id/)],
  ["a tool call and its result are not paired", text(/no tool (?:output|call) found/)],
  ["earlier reasoning must be sent back", text(/must be passed back/, /missing a thought_signature/)],
  ["earlier reasoning must be sent back", text(/required 'reasoning' item/, /must start with a thinking block/)],
  ["the model takes no images or audio", lacksMedia],
  ["check the model's name and the base URL", status(404)]
]

const causeOf = (report: Report): string | undefined => causes.find(([, matches]) => matches(report))?.[0]

/** A code or a parameter is shown only if it is shaped like one, which keys and prose are not. */
export const detailOf = (report: Report): string | undefined => {
  const named = ["error_code", "code", "type"].map((name) => report.fields.get(name) ?? "")
  const code = named.find((each) => each !== "error" && /^[a-z_]{1,60}$/.test(each))
  const parameter = /^[a-z_]{1,40}(?:\[\d{1,6}\]|\.\d{1,6}|\.[a-z_]{1,40}){0,8}(?=$|: )/.exec(
    report.fields.get("param") ?? (/^(?:messages|system|tools)\./.test(report.text) ? report.text : "")
  )?.[0]
  const facts = [report.status && `HTTP ${report.status}`, code, parameter && `at ${parameter}`, causeOf(report)]
  return facts.filter(Boolean).join(", ") || undefined
}
