import { describe, expect, it } from "@effect/vitest"
import { Duration, Effect, Random, Redacted, Schema } from "effect"
import { AiError } from "effect/ai"
import { inspect } from "node:util"
import { Failure } from "pleat"
import { refusals } from "./refusals.ts"

const errorOf = (reason: AiError.AiErrorReason) => AiError.make({ module: "Test", method: "call", reason })
const described = (description: string) => Failure.classify(errorOf(new AiError.UnknownError({ description })))
const answered = (response: Failure.ErrorResponse) => Failure.classify(Failure.fromResponse(response))

/** The fields that are set, without the free-form detail. */
const factsOf = (failure: Failure.Failure) => ({ ...Schema.encodeSync(Failure.Failure)(failure), detail: undefined })

describe("a provider's refusal", () => {
  it.each(refusals)("$name", ({ status, headers, body, failure }) => {
    const text = typeof body === "string" ? body : JSON.stringify(body)
    expect(factsOf(answered({ status, headers, body }))).toEqual(failure)
    expect(factsOf(answered({ status, headers, body: text }))).toEqual(failure)
    if (headers === undefined) expect(factsOf(described(`${status ?? ""} ${text}`))).toEqual(failure)
  })

  it("is typed from its words alone, in an error made by hand", () => {
    expect(described("prompt is too long: 9 tokens > 8 maximum")).toMatchObject({ _tag: "Overflow", limit: 8, size: 9 })
    expect(described("failed [code: context_length_exceeded]")._tag).toBe("Overflow")
    expect(described("Rate limit reached on tokens per min (TPM)")).toMatchObject({ kind: "rate-limit" })
    expect(described("You exceeded your current quota")).toMatchObject({ kind: "quota" })
    expect(described("read ECONNRESET")).toMatchObject({ kind: "network" })
    expect(described("something else")._tag).toBe("Unknown")
  })

  it.effect("gives the same figures at any size, however gateways wrap it", () =>
    Effect.gen(function* () {
      const wrappers: ReadonlyArray<(inner: unknown) => unknown> = [
        (error) => ({ error }),
        (inner) => [inner],
        (inner) => ({ message: `Upstream said: ${JSON.stringify(inner)}` }),
        (inner) => ({ error: { message: "Provider returned error", metadata: { raw: JSON.stringify(inner) } } })
      ]
      for (let run = 0; run < 200; run++) {
        const [limit, size, output] = yield* Effect.replicateEffect(Random.nextIntBetween(1, 5_000_000), 3)
        const n = (value = 0) => (run % 2 ? value.toLocaleString("en") : value)
        const message = `Its maximum context length is ${n(limit)} tokens. However, you requested ${n(size! + output!)} tokens (${n(size)} in the messages, ${n(output)} in the completion).`
        const layers = (yield* Random.shuffle(wrappers)).slice(0, run % 5)
        const body = layers.reduce<unknown>((inner, wrap) => wrap(inner), { message })
        expect(answered({ status: 400, body })).toMatchObject({ _tag: "Overflow", limit, size })
      }
    }).pipe(Random.withSeed("figures"))
  )

  it("falls back on the reason that the layer chose", () => {
    const of = (reason: AiError.AiErrorReason) => factsOf(Failure.classify(errorOf(reason)))
    const request = { method: "POST", url: "http://127.0.0.1" }
    expect(of(new AiError.RateLimitError({ retryAfter: Duration.seconds(3) }))).toMatchObject({
      kind: "rate-limit",
      retryAfterMillis: 3000
    })
    expect(of(new AiError.QuotaExhaustedError({}))).toMatchObject({ kind: "quota" })
    expect(of(new AiError.AuthenticationError({ kind: "MissingKey" }))).toMatchObject({ kind: "authentication" })
    expect(of(new AiError.InternalProviderError({ description: "oops" }))).toMatchObject({ kind: "overload" })
    expect(of(new AiError.NetworkError({ ...request, reason: "TransportError" }))).toMatchObject({ kind: "network" })
    expect(of(new AiError.NetworkError({ ...request, reason: "InvalidUrlError" }))._tag).toBe("Invalid")
    expect(of(new AiError.InvalidRequestError({}))._tag).toBe("Invalid")
  })

  it("is not read out of what the model or the user wrote", () => {
    const words = "prompt is too long: 9 tokens > 8 maximum"
    expect(Failure.classify(errorOf(new AiError.InvalidOutputError({ description: words })))._tag).toBe("Unknown")
    const echoes = [
      { detail: [{ type: "missing", msg: "Field required", input: { message: words } }] },
      { error: { message: `1 validation error: {'type': 'missing', 'input': '${words}'}` } }
    ]
    for (const body of echoes) expect(answered({ status: 400, body })._tag).toBe("Invalid")
  })

  it("is typed whatever the body is", () => {
    const loop: Record<string, unknown> = {}
    loop.error = loop
    const long = ["9", "[ ", " ", "exceeds ", "a_"].map((piece) => piece.repeat(500_000))
    for (const body of [undefined, null, 7, "", "{", "<html>", [], { error: null }, loop, ...long]) {
      expect(answered({ status: 502, body })).toMatchObject({ kind: "overload" })
    }
  })
})

describe("the error of a refusal", () => {
  const secret = "sk-Ab3dEf6hIj9"

  it("shows nothing that the provider echoed", () => {
    for (const status of [400, 401, 402, 413, 429, 500, undefined]) {
      const body = { error: { message: `Bad ${secret}`, code: secret, type: secret, param: secret } }
      const error = Failure.fromResponse({ status, headers: { "set-cookie": secret }, body })
      const shown = [inspect(error, { depth: 20, showHidden: true }), JSON.stringify(error), error.message]
      expect([...shown, Failure.classify(error).message].join().toLowerCase()).not.toContain(secret.toLowerCase())
      expect(Redacted.value(Failure.providerMessage(error))).toBe(`Bad ${secret}`)
    }
  })

  it("names the status, the code, the place and a known cause", () => {
    const message = "messages.4: `tool_use` ids were found without `tool_result` blocks immediately after: t1"
    const error = Failure.fromResponse({
      status: 400,
      headers: { "request-id": "req_1" },
      body: { type: "error", error: { type: "invalid_request_error", message } }
    })
    expect(error.message).toContain("HTTP 400, invalid_request_error, at messages.4, a tool call and its result")
    expect(error.reason).toMatchObject({ http: { response: { status: 400, headers: { "request-id": "req_1" } } } })
  })
})

describe("toAiError", () => {
  const sizes = { limit: 9, system: 7, tools: 1, user: 1, rest: 1 }
  it.each([
    [new Failure.RequestTooLarge({ unit: "tokens", ...sizes }), "InvalidRequestError"],
    [new Failure.Overflow({ unit: "tokens", limit: 8, size: 9 }), "InvalidRequestError"],
    [new Failure.Transient({ kind: "rate-limit", retryAfterMillis: 1500 }), "RateLimitError"],
    [new Failure.Transient({ kind: "overload" }), "InternalProviderError"],
    [new Failure.Transient({ kind: "timeout" }), "InternalProviderError"],
    [new Failure.Transient({ kind: "network", retryAfterMillis: 5 }), "NetworkError"],
    [new Failure.Denied({ kind: "quota" }), "QuotaExhaustedError"],
    [new Failure.Denied({ kind: "authentication" }), "AuthenticationError"],
    [new Failure.StaleReasoning(), "InvalidRequestError"],
    [new Failure.Invalid(), "InvalidRequestError"],
    [new Failure.Unknown(), "UnknownError"]
  ])("carries %s as %s, through JSON too", (failure, reason) => {
    const json = Schema.fromJsonString(Schema.toCodecJson(AiError.AiError))
    const error = Schema.decodeSync(json)(Schema.encodeSync(json)(Failure.toAiError(failure)))
    expect(error.reason._tag).toBe(reason)
    expect(error.isRetryable).toBe(failure._tag === "Transient")
    expect(factsOf(Failure.classify(error))).toEqual(factsOf(failure))
  })
})
