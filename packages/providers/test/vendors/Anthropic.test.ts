import { describe, expect, it } from "@effect/vitest"
import { Context, Effect, Layer, Option, Redacted, Schema } from "effect"
import { LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { Failure, ModelProfile, NativeCompactor, Opaque } from "pleat"
import { Anthropic } from "pleat/providers"
import { seeded } from "../codecs/bodies.ts"
import { ask, asSummary, compactNatively, converse, labelledClient, opening, Pages, pages, Read } from "./agent.ts"
import * as Claude from "./anthropic.ts"
import type { Body } from "./anthropicRules.ts"
import { sendEvents, sendJson, serve, SUMMARY } from "./loopback.ts"

const on = ({ baseUrl }: { baseUrl: string }, options: Partial<Anthropic.Options> = {}) =>
  Effect.provide([
    Anthropic.layer({ model: "claude-opus-5-6", baseUrl, ...options }).pipe(Layer.provide(labelledClient)),
    pages()
  ])

const replying = (reply: ReturnType<typeof Claude.message>, events = Claude.eventsOf(reply)) =>
  serve<Body>(({ body }, response) => (body.stream ? sendEvents(response, events) : sendJson(response, reply)))

const call = (id: string, params: unknown = { page: 1 }) => ({ type: "tool-call", id, name: "read", params }) as const
const result = (id: string, said = "Text") =>
  ({ type: "tool-result", id, name: "read", isFailure: false, result: said }) as const

describe("the cache", () => {
  it.effect("is read whole by the next turn, though more than twenty blocks were added", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start()
      const history = yield* converse(opening, 3).pipe(on(server))
      const notes = Array.from({ length: 30 }, (_, n) => ({ role: "user", content: `Note ${n}` }) as const)
      yield* ask(Prompt.concat(history, notes), false).pipe(on(server))
      expect(server.calls.slice(1).map(({ read }) => read)).toEqual(server.calls.slice(0, -1).map(({ total }) => total))
    })
  )

  it.effect("is read whole by a fork, and not written for its instruction or for a transcript", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start()
      const history = yield* converse(opening, 3).pipe(on(server))
      yield* ask(history, false).pipe(on(server))
      yield* ask(Prompt.concat(history, "Summarise."), false).pipe(asSummary(), on(server))
      yield* LanguageModel.generateText({ prompt: "Summarise this transcript." }).pipe(asSummary(), on(server))
      const [turn, fork, flattened] = server.calls.slice(-3)
      expect(fork).toMatchObject({ purpose: "summary", read: turn!.total, written: 0 })
      expect(flattened).toMatchObject({ written: 0 })
    })
  )

  it.effect("gets at most four breakpoints in a valid order, whatever the prompt carries", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start({ bound: false })
      const { pick, some } = seeded(1)
      const options = () => ({
        anthropic: { cacheControl: pick(null, { type: "ephemeral" }, { type: "ephemeral", ttl: "1h" }) }
      })
      const text = () => ({ type: "text", text: "Text", options: options() }) as const
      for (let round = 0; round < 30; round++) {
        const steps = some(4, (): Array<Prompt.MessageEncoded> => [
          { role: "assistant", options: options(), content: [{ ...call("a"), options: options() }] },
          { role: "tool", content: [{ ...result("a"), modelOutput: [text(), text()] }] }
        ])
        const prompt = [
          { role: "system", content: "Read.", options: options() },
          { role: "user", content: [text()] }
        ] as const
        const cache = pick<Anthropic.Options["cache"]>("5m", "1h", false)
        yield* ask([...prompt, ...steps.flat()], false).pipe(on(server, { cache }))
        if (cache) expect(server.requests.at(-1)?.body.messages.at(-1)?.content?.at(-1)).toHaveProperty("cache_control")
      }
      expect(server.refusals).toEqual([])
    })
  )
})

describe("a history from elsewhere", () => {
  it.effect("is accepted with odd ids, unsigned reasoning, empty text and a late system message", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start()
      const foreign = Opaque.options({ format: "openai-responses", kind: "compaction", item: "sealed" })
      const history: Array<Prompt.MessageEncoded> = [
        {
          role: "assistant",
          content: [
            { type: "text", text: "", options: foreign },
            { type: "text", text: "Hello \ud83d" }
          ]
        },
        { role: "user", content: "Read." },
        {
          role: "assistant",
          content: [{ type: "reasoning", text: "sealed" }, call("f.read:0"), call("f.read:0", '{"page":')]
        },
        { role: "system", content: "Be brief." },
        { role: "tool", content: [result("f.read:0", "first"), result("f.read:0", "second")] },
        {
          role: "assistant",
          content: [{ type: "reasoning", text: "sealed", options: { anthropic: { signature: "" } } }]
        },
        { role: "assistant", content: [{ type: "text", text: " " }, call("f_read_0_2")] },
        { role: "tool", content: [result("f_read_0_2")] }
      ]
      yield* ask(history, false).pipe(on(server))
      expect(server.requests[0]?.body.messages[4]?.content).toMatchObject([
        { tool_use_id: "f_read_0", content: "first" },
        { tool_use_id: "f_read_0_2", content: "second" },
        { text: "Be brief." }
      ])
      expect(JSON.stringify(server.requests[0]?.body)).not.toMatch(/sealed|\\ud83d/)
    })
  )

  it.effect("finishes without a thinking budget a tool turn that has lost its thinking, in its fork too", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start({ bound: false })
      const cut = Prompt.concat(opening, [
        { role: "user", content: "Read." },
        { role: "assistant", content: [call("a")] },
        { role: "tool", content: [result("a")] }
      ])
      yield* Effect.gen(function* () {
        yield* ask(cut, false)
        yield* ask(Prompt.concat(cut, "Summarise."), false).pipe(asSummary())
        const next = yield* converse(Prompt.concat(cut, "Read more."), 2)
        yield* ask(Prompt.concat(next, "Summarise."), false).pipe(asSummary({ maxOutputTokens: 500 }))
      }).pipe(on(server, { model: "claude-sonnet-4-5", thinking: 2000 }))
      expect(server.requests.map(({ body }) => body.thinking?.type)).toEqual([
        undefined,
        undefined,
        "enabled",
        "enabled",
        "enabled"
      ])
      expect(server.requests.at(-1)?.body.max_tokens).toBe(2500)
    })
  )
})

describe.each([false, true])("a reply (streaming: %s)", (streaming) => {
  it.effect("counts cached tokens once, and takes the context's size from the last pass of the model", () =>
    Effect.gen(function* () {
      const counts = {
        cache_creation: null,
        cache_creation_input_tokens: 20,
        cache_read_input_tokens: 300,
        output_tokens: 5
      }
      const iterations = [
        { type: "message", model: "claude", ...counts, input_tokens: 1 },
        { type: "compaction", ...counts, input_tokens: 9000 }
      ] as const
      const block = { type: "compaction", content: "So far", encrypted_content: "sealed" } as const
      const server = yield* replying(Claude.message([block], { usage: Claude.usage({ iterations: [...iterations] }) }))
      const { finish, said } = yield* ask("Hi", streaming).pipe(on(server))
      expect(finish.usage.inputTokens).toEqual({ uncached: 1, cacheWrite: 20, cacheRead: 300, total: 321 })
      expect(finish.metadata.anthropic).toMatchObject({ iterations: [{}, { inputTokens: { total: 9320 } }] })
      expect(Opaque.of(said.content[0]!.content[0] as Prompt.Part)).toMatchObject({ kind: "compaction", item: block })
    })
  )

  it.effect("keeps text that was cut off, and makes no call that was", () =>
    Effect.gen(function* () {
      const half = { type: "tool_use", id: "a", name: "read", input: { page: 1 } } as const
      const events = Claude.eventsOf(Claude.message([Claude.text("Half"), half], { stop_reason: "max_tokens" }))
      const incomplete_content = [{ type: "incomplete_text", text: "Half", citations: null } as const]
      const server = yield* replying(
        Claude.message([], { stop_reason: "max_tokens", incomplete_content }),
        events.map((event) => (event.type === "content_block_stop" ? { ...event, incomplete: true } : event))
      )
      const { finish, said } = yield* ask("Hi", streaming).pipe(on(server))
      expect(finish.reason).toBe("length")
      expect(said.content).toMatchObject([{ content: [{ text: "Half" }] }])
    })
  )

  it.effect("is an overflow when the window filled before anything was written", () =>
    Effect.gen(function* () {
      const server = yield* replying(Claude.message([], { stop_reason: "model_context_window_exceeded" }))
      expect(Failure.classify(yield* ask("Hi", streaming).pipe(Effect.flip, on(server)))._tag).toBe("Overflow")
    })
  )
})

it.effect("asks for an object by its schema, and passes on the call's settings and the tool choice", () =>
  Effect.gen(function* () {
    const server = yield* replying(Claude.message([Claude.text('{"title":"Mill","year":null}')]))
    const schema = Schema.Struct({ title: Schema.String, year: Schema.optionalKey(Schema.Int) })
    const { value } = yield* LanguageModel.generateObject({
      prompt: "Hi",
      schema,
      toolkit: Pages,
      toolChoice: "none"
    }).pipe(
      asSummary({ maxOutputTokens: 700, reasoningEffort: "low" }),
      on(server, { body: { service_tier: "auto" }, betas: ["one"], headers: { "Anthropic-Beta": "two, three" } })
    )
    expect(value).toEqual({ title: "Mill" })
    expect(server.requests[0]).toMatchObject({
      headers: { "anthropic-beta": "one,two,three" },
      body: {
        max_tokens: 700,
        service_tier: "auto",
        tool_choice: { type: "none" },
        output_config: { effort: "low", format: { type: "json_schema", schema: { required: ["title", "year"] } } }
      }
    })
  })
)

it.effect("refuses a provider package's tool before anything is sent", () =>
  Effect.gen(function* () {
    const server = yield* Claude.start()
    const Search = Tool.providerDefined({ id: "other.search", customName: "Search", providerName: "search" })
    const error = yield* LanguageModel.generateText({ prompt: "Hi", toolkit: Toolkit.make(Search()) }).pipe(
      Effect.flip,
      on(server)
    )
    expect(error.message).toContain("Tool.make")
    expect(server.requests).toEqual([])
  })
)

describe("native compaction", () => {
  it.effect("reads the turn's cache, adds to its instructions, and gives a block that keeps later thinking valid", () =>
    Effect.gen(function* () {
      const server = yield* Claude.start()
      yield* Effect.gen(function* () {
        const early = yield* converse(opening, 3)
        const history = yield* converse(early, 3)
        const window = yield* compactNatively(
          { prompt: early, tools: [Read], toolChoice: "required" },
          { instructions: "Keep page numbers." }
        )
        const { total } = server.calls[3]!
        expect(window).toMatchObject({ summary: SUMMARY, usage: { inputTokens: { total, cacheRead: total } } })
        expect(Opaque.of(window.messages[0]!.content[0] as Prompt.Part)?.tokens).toBe(window.usage?.outputTokens.total)
        expect(server.requests.at(-1)?.body.compaction?.instructions).toMatch(/^Summarise .*Keep page numbers\.$/s)
        // A block in the middle of a history stands for all that precedes it.
        const tail = history.content.slice(early.content.length)
        yield* converse(Prompt.fromMessages([...early.content, ...window.messages, ...tail]), 2)
        expect(server.requests.at(-1)?.body.messages[0]?.content).toMatchObject([{ type: "compaction" }])
        const unsigned = Prompt.concat(Prompt.concat(opening, "A summary"), Prompt.fromMessages(tail))
        expect(Failure.classify(yield* Effect.flip(Effect.asVoid(ask(unsigned, false))))._tag).toBe("StaleReasoning")
      }).pipe(on(server, { thinking: "adaptive", nativeCompaction: "on-demand" }))
    })
  )

  it.effect.each([
    [{ model: "claude-opus-5-6" }, { outputLimit: 16_384, reasoning: "bound", refusesOverflow: true }, true],
    [{ model: "claude-mythos-5", cache: "1h" }, { cacheTtlMillis: 3_600_000 }, false],
    [{ model: "claude-haiku-4-5", cache: false }, { tuning: ["maxOutputTokens"], cacheTtlMillis: 0 }, undefined],
    [{ model: "claude-opus-4-20250514" }, { opaqueFormat: "anthropic-messages" }, undefined],
    [{ model: "claude-opus-5-6", nativeCompaction: false }, {}, undefined],
    [
      { model: "claude-opus-5-6", baseUrl: "http://127.0.0.1:1", contextWindow: 4096 },
      { outputLimit: 512, refusesOverflow: false, opaqueFormat: undefined },
      undefined
    ]
  ] as const)("is offered, and the model described, according to %o", ([options, facts, keepsReasoning]) =>
    Effect.gen(function* () {
      const services = yield* Layer.build(Anthropic.layer({ ...options, apiKey: Redacted.make("key") }))
      expect(yield* ModelProfile.fromContext(services)).toMatchObject({
        provider: "anthropic",
        model: options.model,
        ...facts
      })
      const native = Option.getOrUndefined(Context.getOption(services, NativeCompactor.NativeCompactor))
      expect(native?.keepsReasoning).toBe(keepsReasoning)
    })
  )
})
