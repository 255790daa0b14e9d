/** Errors in the shapes that providers send them, each with the failure that it means. */
interface Refusal {
  readonly name: string
  readonly status: number | undefined
  readonly body: unknown
  readonly headers: Record<string, string> | undefined
  readonly failure: object
}

type Row = [name: string, status: number | undefined, body: unknown, failure: object, headers?: Record<string, string>]

const openai = (message: string, code: string | null = null, type = "invalid_request_error") => ({
  error: { message, type, param: null, code }
})
const anthropic = (type: string, message: string, error_code?: string) => ({
  type: "error",
  error: { type, message, details: error_code && { error_code } }
})
const gemini = (code: number, status: string, message: string, ...details: Array<object>) => ({
  error: { code, message, status, details }
})
const openrouter = (code: number, message: string, metadata?: object) => ({ error: { code, message, metadata } })

const tokens = (limit?: number, size?: number) => ({ _tag: "Overflow", unit: "tokens", limit, size })
const bytes = { _tag: "Overflow", unit: "bytes" }
const wait = (kind: string, retryAfterMillis?: number) => ({ _tag: "Transient", kind, retryAfterMillis })
const quota = { _tag: "Denied", kind: "quota" }
const auth = { _tag: "Denied", kind: "authentication" }
const stale = { _tag: "StaleReasoning" }
const invalid = { _tag: "Invalid" }

const BAD = "invalid_request_error"
const OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."
const WINDOW = "This model's maximum context length is 8192 tokens"
const stream = undefined

// prettier-ignore
const rows: ReadonlyArray<Row> = [
  ["OpenAI: over the window", 400, openai("Your input exceeds the context window of this model.", "context_length_exceeded"), tokens()],
  ["OpenAI: over the window, with sizes", 400, openai(`${WINDOW}. However, your messages resulted in 9000 tokens.`), tokens(8192, 9000)],
  ["OpenAI: over the input limit", 400, openai("Input tokens exceed the configured limit of 272,000 tokens. Your messages resulted in 290,114 tokens."), tokens(272_000, 290_114)],
  ["OpenAI: no quota, by code", 429, openai(OVER_QUOTA, "insufficient_quota"), quota],
  ["OpenAI: no quota, by type", 429, openai(OVER_QUOTA, null, "insufficient_quota"), quota],
  ["OpenAI: no credit", 429, openai("No credit.", "credit_balance_exhausted"), quota],
  ["OpenAI: spend limit", 429, openai("Limit reached.", "project_spend_limit_exceeded"), quota],
  ["OpenAI: tokens a minute is a wait", 429, openai("Rate limit reached for gpt-5 on tokens per min (TPM): Limit 30000, Used 28000, Requested 4000. Please try again in 1m4.5s.", "rate_limit_exceeded"), wait("rate-limit", 64_500)],
  ["OpenAI: a request above the minute's allowance must shrink", 429, openai("Request too large for gpt-5 in organization org-1 on tokens per min (TPM): Limit 30000, Requested 41000.", "rate_limit_exceeded"), tokens(30_000)],
  ["OpenAI: slow down", 429, openai("Slow down.", "slow_down"), wait("rate-limit")],
  ["OpenAI: overloaded", 503, openai("Busy.", "server_is_overloaded"), wait("overload")],
  ["OpenAI: wrong key", 401, openai("Incorrect API key provided.", "invalid_api_key"), auth],
  ["OpenAI: forbidden", 403, openai("Region not supported."), auth],
  ["OpenAI: the output cap is no overflow", 400, openai("max_tokens is too large: 90000. This model supports at most 16384 completion tokens."), invalid],
  ["OpenAI: reasoning without its item", 400, openai("Item 'rs_1' of type 'reasoning' was provided without its required following item."), stale],
  ["OpenAI: reasoning that was not stored", 404, openai("Item with id 'rs_1' not found. Items are not persisted when `store` is set to false."), stale],
  ["OpenAI: a flat error event", stream, { type: "error", code: "context_length_exceeded", message: "Too long." }, tokens()],
  ["OpenAI: a nested error event", stream, { type: "error", ...openai(OVER_QUOTA, "insufficient_quota") }, quota],
  ["OpenAI: a failed response", stream, { type: "response.failed", response: { status: "failed", error: { code: "server_error", message: "Sorry." } } }, wait("overload")],
  ["OpenAI: a refused prompt in a stream", stream, { type: "error", code: "invalid_prompt", message: "No." }, invalid],
  ["OpenAI: a new code in a stream", stream, { type: "error", code: "novel", message: "No." }, { _tag: "Unknown" }],
  ["Anthropic: over the window", 400, anthropic(BAD, "prompt is too long: 210000 tokens > 200000 maximum"), tokens(200_000, 210_000)],
  ["Anthropic: over the window with the output", 400, anthropic(BAD, "input length and `max_tokens` exceed context limit: 190000 + 20000 > 200000"), tokens(200_000, 190_000)],
  ["Anthropic: too many bytes", 413, anthropic("request_too_large", "Request exceeds the maximum size"), bytes],
  ["Anthropic: tier limit", 429, anthropic("rate_limit_error", "Limit.", "enforced_spend_limit_reached"), quota],
  ["Anthropic: contract limit", 429, anthropic("rate_limit_error", "Limit.", "contract_spend_limit_reached"), quota],
  ["Anthropic: billing", 402, anthropic("billing_error", "Pay."), quota],
  ["Anthropic: no credit", 400, anthropic(BAD, "Your credit balance is too low to access the API."), quota],
  ["Anthropic: own usage limit", 400, anthropic(BAD, "You have reached your specified API usage limits."), quota],
  ["Anthropic: a rate limit that speaks of the prompt", 429, anthropic("rate_limit_error", "Too many input tokens per minute. Reduce the length of the messages."), wait("rate-limit", 12_000), { "Retry-After": "12" }],
  ["Anthropic: ramp limit", 429, anthropic("rate_limit_error", "Ramp.", "ramp_limit_exceeded"), wait("rate-limit")],
  ["Anthropic: overloaded", 529, anthropic("overloaded_error", "Overloaded"), wait("overload")],
  ["Anthropic: its own fault", 500, anthropic("api_error", "Internal error"), wait("overload")],
  ["Anthropic: compaction unavailable", 529, anthropic("overloaded_error", "Later.", "compaction_unavailable"), wait("overload")],
  ["Anthropic: a misplaced block", 400, anthropic(BAD, "Misplaced.", "compaction_block_misplaced"), invalid],
  ["Anthropic: wrong key", 401, anthropic("authentication_error", "invalid x-api-key"), auth],
  ["Anthropic: no permission", 403, anthropic("permission_error", "No."), auth],
  ["Anthropic: thinking bound elsewhere", 400, anthropic(BAD, "messages.1.content.0: The block is bound to a different conversation."), stale],
  ["Anthropic: a bad signature", 400, anthropic(BAD, "messages.1.content.0: Invalid `signature` in `thinking` block"), stale],
  ["Anthropic: overloaded in a stream", stream, anthropic("overloaded_error", "Overloaded"), wait("overload")],
  ["Anthropic: its own fault in a stream", stream, anthropic("api_error", "Internal error"), wait("overload")],
  ["Gemini: over the window", 400, [gemini(400, "INVALID_ARGUMENT", "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).")], tokens(1_048_576, 1_200_000)],
  ["Gemini: no credit", 402, gemini(402, "RESOURCE_EXHAUSTED", "Pay."), quota],
  ["Gemini: no credit, as a 429", 429, gemini(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."), quota],
  ["Gemini: the day's quota", 429, gemini(429, "RESOURCE_EXHAUSTED", OVER_QUOTA, { violations: [{ quotaId: "RequestsPerMinutePerProject" }, { quotaId: "RequestsPerDayPerProject" }] }), quota],
  ["Gemini: a rate limit worded as a quota", 429, gemini(429, "RESOURCE_EXHAUSTED", OVER_QUOTA, { violations: [{ quotaId: "RequestsPerMinutePerProject" }] }, { retryDelay: "34s" }), wait("rate-limit", 34_000)],
  ["Gemini: unavailable in a stream", stream, { error: { code: 503, status: "UNAVAILABLE" } }, wait("overload")],
  ["Gemini: wrong key", 400, gemini(400, "INVALID_ARGUMENT", "No.", { reason: "API_KEY_INVALID" }), auth],
  ["Gemini: a missing signature is not mended by stripping", 400, gemini(400, "INVALID_ARGUMENT", "Function call is missing a thought_signature."), invalid],
  ["OpenRouter: over the window", 400, openrouter(400, "This endpoint's maximum context length is 8192 tokens. However, you requested about 9500 tokens (8000 of text input, 500 of tool input, 1000 in the output)."), tokens(8192, 8500)],
  ["OpenRouter: an upstream overflow", 400, openrouter(400, "Provider returned error", { raw: JSON.stringify(anthropic(BAD, "prompt is too long: 9 tokens > 8 maximum")) }), tokens(8, 9)],
  ["OpenRouter: fewer tokens means money", 402, openrouter(402, "This request requires more credits, or fewer max_tokens."), quota],
  ["OpenRouter: too much in flight", 402, openrouter(402, "Wait.", { reason: "in_flight_budget_exhausted" }), wait("rate-limit")],
  ["OpenRouter: flagged input", 403, openrouter(403, "Flagged.", { reasons: ["x"], flagged_input: "..." }), invalid],
  ["OpenRouter: timeout", 408, openrouter(408, "Slow."), wait("timeout")],
  ["OpenRouter: rate limit inside a 200", 200, openrouter(429, "Busy."), wait("rate-limit"), {}],
  ["OpenRouter: a bare error in a stream", stream, { code: 502, message: "Upstream failed." }, wait("overload")],
  ["DeepSeek: over the window", 400, openai(`${WINDOW}. However, you requested 9000 tokens (7000 in the messages, 2000 in the completion).`), tokens(8192, 7000)],
  ["DeepSeek: no balance", 402, openai("Insufficient Balance"), quota],
  ["DeepSeek: missing reasoning is not mended by stripping", 400, openai("The `reasoning_content` in the thinking mode must be passed back to the API."), invalid],
  ["llama.cpp: over the window", 400, { error: { code: 400, type: "exceed_context_size_error", message: "Too long.", n_prompt_tokens: 5000, n_ctx: 4096 } }, tokens(4096, 5000)],
  ["llama.cpp: over the window, in words", 400, openai("request (5000 tokens) exceeds the available context size (4096 tokens)"), tokens(4096, 5000)],
  ["llama.cpp: loading", 503, { error: { code: 503, type: "unavailable_error", message: "Loading model" } }, wait("overload")],
  ["llama.cpp: an image for a text model is no outage", 500, { error: { code: 500, type: "server_error", message: "image input is not supported - hint: provide the mmproj" } }, invalid],
  ["llama.cpp: a malformed tool is no outage", 500, { error: { code: 500, type: "server_error", message: "Failed to parse tools: type must be string" } }, invalid],
  ["vLLM: no room for the output", 400, { object: "error", code: 400, message: `'max_tokens' is too large: 4096. ${WINDOW} and your request has 5000 input tokens.` }, tokens(8192, 5000)],
  ["vLLM: a lower bound is no size", 400, openai(`${WINDOW}. However, you requested 100 output tokens and your prompt contains at least 8093 input tokens.`), tokens(8192)],
  ["Ollama: over the window", 400, { error: "the prompt is longer than the context length" }, tokens()],
  ["Ollama: over the window, as a 500", 500, openai("the input length exceeds the context length", null, "api_error"), tokens()],
  ["Bedrock: over the window", 400, { message: "Input is too long for requested model." }, tokens()],
  ["Bedrock: too many tokens is a wait", 400, { message: "Too many tokens, please wait before trying again." }, wait("rate-limit")],
  ["xAI: over the window", 400, { error: "This model's maximum prompt length is 8192 but the request contains 9000 tokens." }, tokens(8192, 9000)],
  ["Groq: over the window", 400, openai("Please reduce the length of the messages or completion."), tokens()],
  ["LM Studio: over the window", 400, { error: "The number of tokens to keep is greater than the context length" }, tokens()],
  ["a proxy's 413", 413, "<html>nginx</html>", bytes],
  ["milliseconds come before seconds", 429, "", wait("rate-limit", 250), { "retry-after-ms": "250", "retry-after": "1" }],
  ["a date is read against the server's clock", 503, "", wait("overload", 30_000), { "retry-after": "Tue, 05 Jan 2027 10:00:30 GMT", date: "Tue, 05 Jan 2027 10:00:00 GMT" }],
  ["a senseless wait is ignored", 429, "", wait("rate-limit"), { "retry-after": "-5" }],
  ["the provider can forbid a retry", 500, "", { _tag: "Unknown" }, { "x-should-retry": "false" }],
  ["the provider can ask for a retry", 409, "", wait("overload"), { "x-should-retry": "true" }]
]

export const refusals: ReadonlyArray<Refusal> = rows.map(([name, status, body, failure, headers]) => ({
  name,
  status,
  body,
  failure,
  headers
}))
