import { describe, expect, it } from "@effect/vitest"
import { Context, Effect, Layer, Option, Redacted, Schema, Stream } from "effect"
import { LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { ModelProfile, NativeCompactor, Opaque } from "pleat"
import { OpenAi } from "pleat/providers"
import { seeded } from "../codecs/bodies.ts"
import { ask, asSummary, compactNatively, converse, opening, pages, Read } from "./agent.ts"
import { sendEvents, sendJson, serve } from "./loopback.ts"
import * as Gpt from "./openai.ts"

const on = ({ baseUrl }: { baseUrl: string }, options: Partial<OpenAi.Options> = {}) =>
  Effect.provide([OpenAi.layer({ model: "gpt-5.6-sol", baseUrl, ...options }), pages()])

const replying = (reply: ReturnType<typeof Gpt.reply>, events = Gpt.eventsOf(reply)) =>
  serve<Gpt.Body>(({ body }, response) => (body.stream ? sendEvents(response, events) : sendJson(response, reply)))

describe.each([false, true])("a reply (streaming: %s)", (streaming) => {
  it.effect("may leave empty the arguments of a tool that takes none", () =>
    Effect.gen(function* () {
      const toolkit = Toolkit.make(Tool.make("now", { success: Schema.String }))
      const server = yield* replying(Gpt.reply([{ type: "function_call", call_id: "c", name: "now", arguments: "" }]))
      const options = { prompt: "Hi", toolkit }
      const parts = yield* Effect.gen(function* () {
        if (streaming) return yield* Stream.runCollect(LanguageModel.streamText(options))
        return (yield* LanguageModel.generateText(options)).content
      }).pipe(on(server), Effect.provide(toolkit.toLayer({ now: () => Effect.succeed("noon") })))
      expect(parts).toContainEqual(expect.objectContaining({ type: "tool-result", result: "noon" }))
    })
  )

  it.effect("is replayed with its reasoning, ids, phase and the spelling of its arguments", () =>
    Effect.gen(function* () {
      const server = yield* Gpt.start()
      yield* converse(opening, 2, streaming).pipe(on(server))
      expect(server.requests[1]?.body.input.slice(2)).toMatchObject([
        { type: "reasoning", id: "rs_1", summary: [{ text: "Thinking about step 1." }] },
        Gpt.said("Step 1."),
        { type: "function_call", id: "fc_1", arguments: '{"page": 1}' },
        { type: "function_call_output", call_id: "call_1" }
      ])
    })
  )

  it.effect("counts cached tokens once, and makes no call that was cut off", () =>
    Effect.gen(function* () {
      const half = {
        type: "function_call",
        call_id: "a",
        name: "read",
        arguments: '{"pa',
        status: "incomplete"
      } as const
      const rest = { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } } as const
      const server = yield* replying(Gpt.reply([Gpt.said("Half"), half], { ...rest, usage: Gpt.usage(1000, 900, 60) }))
      const { finish, said } = yield* ask("Hi", streaming).pipe(on(server))
      expect(finish).toMatchObject({
        reason: "length",
        usage: {
          inputTokens: { total: 1000, cacheRead: 900, cacheWrite: 60, uncached: 40 },
          outputTokens: { reasoning: 12 }
        }
      })
      expect(said.content).toMatchObject([{ content: [{ text: "Half" }] }])
    })
  )

  it.effect("reports a refusal as filtered, though the server sends only the final event", () =>
    Effect.gen(function* () {
      const reply = Gpt.reply([{ ...Gpt.said(""), content: [{ type: "refusal", refusal: "No." }] }])
      const { finish, said } = yield* ask("Hi", streaming).pipe(
        on(yield* replying(reply, Gpt.eventsOf(reply).slice(-1)))
      )
      expect(finish.reason).toBe("content-filter")
      expect(said.content).toMatchObject([{ content: [{ text: "No." }] }])
    })
  )
})

it.effect("sends no id without its reasoning and no reasoning without its item, whichever parts were removed", () =>
  Effect.gen(function* () {
    const server = yield* Gpt.start()
    const history = yield* converse(opening, 11).pipe(on(server))
    const { pick } = seeded(2)
    for (let round = 0; round < 20; round++) {
      const thinned = history.content.map((message) =>
        message.role === "assistant"
          ? { ...message, content: message.content.filter(({ type }) => type === "tool-call" || pick(true, false)) }
          : message
      )
      yield* ask(Prompt.fromMessages(thinned), false).pipe(on(server))
    }
    expect(server.refusals).toEqual([])
  })
)

it.effect("offers a strict tool with a schema that OpenAI can enforce, and reads its calls back", () =>
  Effect.gen(function* () {
    const parameters = Schema.Struct({ words: Schema.String, limit: Schema.optionalKey(Schema.Int) })
    const toolkit = Toolkit.make(Tool.make("find", { parameters }).annotate(Tool.Strict, true), Read)
    const server = yield* replying(
      Gpt.reply([{ type: "function_call", call_id: "a", name: "find", arguments: '{"words":"mill","limit":null}' }])
    )
    const { toolCalls } = yield* LanguageModel.generateText({
      prompt: "Hi",
      toolkit,
      toolChoice: { mode: "required", oneOf: ["find"] },
      disableToolCallResolution: true
    }).pipe(on(server))
    expect(toolCalls[0]?.params).toEqual({ words: "mill" })
    expect(server.requests[0]?.body).toMatchObject({
      tool_choice: "required",
      tools: [{ strict: true, parameters: { required: ["words", "limit"], additionalProperties: false } }]
    })
  })
)

it.effect("asks for an object by its schema, and passes on only the settings that the model takes", () =>
  Effect.gen(function* () {
    const server = yield* replying(Gpt.reply([Gpt.said('{"title":"Mill"}')]))
    const generate = LanguageModel.generateObject({
      prompt: "Hi",
      schema: Schema.Struct({ title: Schema.String })
    }).pipe(asSummary({ maxOutputTokens: 700, reasoningEffort: "low", verbosity: "low" }))
    expect((yield* generate.pipe(on(server, { body: { reasoning: { summary: "auto" } } }))).value).toEqual({
      title: "Mill"
    })
    yield* generate.pipe(on(server, { model: "gpt-4.1" }))
    const [recent, older] = server.requests.map(({ body }) => body)
    expect(recent).toMatchObject({
      max_output_tokens: 700,
      reasoning: { effort: "low", summary: "auto" },
      text: { verbosity: "low", format: { type: "json_schema", strict: true } }
    })
    expect([older?.reasoning, older?.text?.verbosity]).toEqual([undefined, undefined])
  })
)

it.effect("compacts into a window that is replayed whole, with the system prompt once", () =>
  Effect.gen(function* () {
    const server = yield* Gpt.start()
    yield* Effect.gen(function* () {
      const prompt = yield* converse(opening, 11)
      const { messages } = yield* compactNatively({ prompt, tools: [Read] })
      expect(Opaque.of(messages.at(-1)!.content[0] as Prompt.Part)).toMatchObject({ kind: "compaction", tokens: 30 })
      yield* converse(Prompt.concat(opening, Prompt.fromMessages(messages)), 1)
    }).pipe(on(server, { nativeCompaction: true, body: { prompt_cache_key: "k", temperature: 1 } }))
    const sent = server.requests.at(-1)?.body.input.map((item) => ("role" in item ? item.role : item.type))
    expect(sent).toEqual(["system", "user", "user", "compaction", "user"])
  })
)

it.effect.each([
  [{ model: "gpt-5" }, { outputLimit: 16_384, maxInputTokens: 272_000, opaqueFormat: "openai-responses" }, true],
  [{ model: "gpt-5", nativeCompaction: false, maxOutputTokens: 50_000 }, { outputLimit: 50_000 }, false],
  [
    { model: "unheard-of", baseUrl: "http://127.0.0.1:1/v1" },
    { outputLimit: undefined, opaqueFormat: undefined },
    false
  ]
] as const)("describes the model, and offers native compaction, according to %o", ([options, facts, native]) =>
  Effect.gen(function* () {
    const services = yield* Layer.build(OpenAi.layer({ ...options, apiKey: Redacted.make("key") }))
    expect(yield* ModelProfile.fromContext(services)).toMatchObject({
      provider: "openai",
      model: options.model,
      ...facts
    })
    expect(Option.isSome(Context.getOption(services, NativeCompactor.NativeCompactor))).toBe(native)
  })
)
