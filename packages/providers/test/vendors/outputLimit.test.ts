import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import type { LanguageModel } from "effect/ai"
import { Compaction, Pipeline, Session } from "pleat"
import { Anthropic, OpenAi } from "pleat/providers"
import { ask, pages } from "./agent.ts"
import * as Claude from "./anthropic.ts"
import { sendEvents, sendJson, serve, SUMMARY, tokensIn } from "./loopback.ts"
import * as Gpt from "./openai.ts"

const WINDOW = 8192

interface Body {
  readonly stream?: boolean
  readonly max_tokens?: number
  readonly max_output_tokens?: number
}

const limitOf = ({ body }: { readonly body: Body }) => body.max_tokens ?? body.max_output_tokens ?? 0

const [claude, gpt] = [Claude.message([Claude.text(SUMMARY)]), Gpt.reply([Gpt.said(SUMMARY)])]

/** Counts the output limit against its window. */
const smallServer = serve<Body>((request, response) => {
  const [input, output] = [tokensIn(JSON.stringify(request.body)), limitOf(request)]
  const message = `input length and \`max_tokens\` exceed context limit: ${input} + ${output} > ${WINDOW}`
  if (input + output > WINDOW) return sendJson(response, { error: { type: "invalid_request_error", message } }, 400)
  const [reply, events] = request.path.endsWith("/messages")
    ? [claude, Claude.eventsOf(claude)]
    : [gpt, Gpt.eventsOf(gpt)]
  return request.body.stream ? sendEvents(response, events) : sendJson(response, reply)
})

const compacting = <A, E>(model: Layer.Layer<A | LanguageModel.LanguageModel, E>) =>
  Effect.provide([Layer.provide(Pipeline.layer([Compaction.middleware()]), model), pages()])

describe.each([
  { layer: Anthropic.layer, model: "unknown" },
  { layer: Anthropic.layer, model: "claude-sonnet-4-5" },
  { layer: OpenAi.layer, model: "gpt-5" }
])("$model on a server with a small window", ({ layer, model }) => {
  it.effect.each([false, true])("gets a lower output limit after one refusal (streaming: %s)", (streaming) =>
    Effect.gen(function* () {
      const { baseUrl, requests } = yield* smallServer
      yield* Effect.replicateEffect(ask("Hi", streaming), 2).pipe(compacting(layer({ model, baseUrl })))
      expect(requests.map(limitOf)).toEqual([16_384, 1024, 1024])
    })
  )

  it.effect("is compacted, if the prompt is too long as well", () =>
    Effect.gen(function* () {
      const { baseUrl, requests } = yield* smallServer
      const history = Array.from({ length: 41 }, (_, n) => ({
        role: n % 2 === 0 ? ("user" as const) : ("assistant" as const),
        content: `Message ${n}. ${"The mill stands by the river. ".repeat(40)}`
      }))
      yield* ask(history, false).pipe(Session.withId("s"), compacting(layer({ model, baseUrl })))
      expect(limitOf(requests.at(-1)!)).toBe(1024)
    })
  )

  it.effect("fails at once, naming the option, if the limit that was chosen fills the window", () =>
    Effect.gen(function* () {
      const { baseUrl, requests } = yield* smallServer
      const error = yield* Effect.flip(
        ask("Hi", false).pipe(compacting(layer({ model, baseUrl, maxOutputTokens: 9000 })))
      )
      expect(error.message).toContain("maxOutputTokens")
      expect(requests).toHaveLength(1)
    })
  )
})

it.effect("keeps the lowered limit above a thinking budget", () =>
  Effect.gen(function* () {
    const { baseUrl, requests } = yield* smallServer
    yield* ask("Hi", false).pipe(compacting(Anthropic.layer({ model: "unknown", baseUrl, thinking: 2000 })))
    expect(requests.map(limitOf)).toEqual([16_384, 3024])
  })
)
