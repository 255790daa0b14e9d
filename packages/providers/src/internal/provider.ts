/** Makes a model layer of one vendor's way to write requests and read replies. */
import { CallSettings } from "@pleat/core/CallSettings"
import * as ModelProfile from "@pleat/core/ModelProfile"
import { NativeCompactor, type Options as CompactOptions, type Window } from "@pleat/core/NativeCompactor"
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Model from "effect/ai/Model"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Telemetry from "effect/ai/Telemetry"
import * as Tool from "effect/ai/Tool"
import * as Effect from "effect/Effect"
import type * as JsonSchema from "effect/JsonSchema"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { withValidCallIds } from "./callIds.ts"
import { disconnected, type Http, type Post } from "./http.ts"
import * as OutputLimit from "./outputLimit.ts"
import type { EventReader } from "./reply.ts"

export interface Call {
  readonly messages: ReadonlyArray<Prompt.Message>
  readonly tools: ReadonlyArray<Tool.Any>
  /** Absent where there are no tools, or the choice is the model's. */
  readonly toolChoice: "none" | "required" | { readonly tool: string } | undefined
  readonly output?: { readonly name: string; readonly schema: JsonSchema.JsonSchema } | undefined
  readonly settings: CallSettings
}

export interface Dialect<Reply, Event> {
  readonly provider: string
  readonly model: string
  readonly facts: ModelProfile.Facts
  readonly http: Http
  /** Rewrites a schema into what the vendor can enforce. */
  readonly transformer: LanguageModel.CodecTransformer
  readonly systemMessagesInHistory: boolean
  readonly outputLimit: OutputLimit.Options
  readonly request: (call: Call, outputLimit: number | undefined) => Post
  readonly Reply: Schema.Codec<Reply, unknown>
  readonly readReply: (reply: Reply) => Effect.Effect<Array<Response.PartEncoded>, AiError.AiError>
  readonly Event: Schema.Codec<Event, unknown>
  readonly readEvents: () => EventReader<Event>
  readonly compactor: Compactor | undefined
}

export interface Compactor extends Omit<NativeCompactor["Service"], "compact"> {
  readonly compact: (call: Call, options: CompactOptions) => Effect.Effect<Window, AiError.AiError>
}

export type Services = LanguageModel.LanguageModel | Model.ModelName | Model.ProviderName

const refuse = (reason: AiError.AiErrorReason) => AiError.make({ module: "Pleat", method: "call", reason })

const transform = <A>(rewrite: () => A) =>
  Effect.try({
    try: rewrite,
    catch: (cause) => refuse(new AiError.UnsupportedSchemaError({ description: String(cause) }))
  })

/** A strict tool is offered with a schema that the vendor can enforce, so its calls have to be read back through it. */
const offer = Effect.fnUntraced(function* (tool: Tool.Any, transformer: LanguageModel.CodecTransformer) {
  if (Tool.isProviderDefined(tool)) {
    const description = `"${tool.name}" is defined by a provider package. This layer takes tools made with Tool.make or Tool.dynamic.`
    return yield* refuse(new AiError.InvalidUserInputError({ description }))
  }
  if (!Tool.getStrictMode(tool) || (Tool.isDynamic(tool) && tool.jsonSchema !== undefined)) return { tool }
  const { codec, jsonSchema } = yield* transform(() => transformer(Schema.toEncoded(tool.parametersSchema)))
  const strict = Tool.dynamic(tool.name, { description: Tool.getDescription(tool), parameters: jsonSchema })
  return { tool: strict.annotate(Tool.Strict, true), readParams: Schema.decodeUnknownOption(codec) }
})

type Asked = Pick<LanguageModel.ProviderOptions, "prompt" | "tools"> & {
  readonly toolChoice?: LanguageModel.ToolChoice<string> | undefined
}

const prepare = Effect.fnUntraced(function* (asked: Asked, transformer: LanguageModel.CodecTransformer) {
  const { toolChoice = "auto" } = asked
  const some = typeof toolChoice === "object" && "oneOf" in toolChoice
  const allowed = some ? asked.tools.filter(({ name }) => toolChoice.oneOf.includes(name)) : asked.tools
  const choice = some ? (toolChoice.mode ?? "auto") : toolChoice
  const offers = yield* Effect.forEach(allowed, (tool) => offer(tool, transformer))
  const call: Omit<Call, "settings"> = {
    messages: withValidCallIds(asked.prompt.content),
    tools: offers.map(({ tool }) => tool),
    toolChoice: choice === "auto" || allowed.length === 0 ? undefined : choice
  }
  const readBack = <Part extends Response.PartEncoded | Response.StreamPartEncoded>(part: Part): Part => {
    const read = part.type === "tool-call" && offers.find(({ tool }) => tool.name === part.name)?.readParams
    return read ? { ...part, params: Option.getOrElse(read(part.params), () => part.params) } : part
  }
  return { call, readBack }
})

const languageModel = <Reply, Event>(dialect: Dialect<Reply, Event>, { send }: OutputLimit.OutputLimit) => {
  const { http, transformer } = dialect

  const begin = Effect.fnUntraced(function* (options: LanguageModel.ProviderOptions) {
    const { responseFormat: format, span } = options
    const { call, readBack } = yield* prepare(options, transformer)
    const output =
      format.type === "json"
        ? { name: format.objectName, schema: yield* transform(() => transformer(format.schema).jsonSchema) }
        : undefined
    Telemetry.addGenAIAnnotations(span, {
      provider: { name: dialect.provider },
      operation: { name: "chat" },
      request: { model: dialect.model }
    })
    const receive: typeof readBack = (part) => {
      if (part.type !== "finish") return readBack(part)
      Telemetry.addGenAIAnnotations(span, {
        response: { finishReasons: [part.reason] },
        usage: { inputTokens: part.usage.inputTokens.total, outputTokens: part.usage.outputTokens.total }
      })
      return part
    }
    return { call: { ...call, output, settings: yield* CallSettings }, receive }
  })

  const stream = (call: Call) => {
    const read = dialect.readEvents()
    const events = send((limit) => {
      const post = dialect.request(call, limit)
      return http.events({ ...post, body: { ...post.body, stream: true } }, dialect.Event)
    })
    return Stream.unwrap(events).pipe(
      Stream.flatMap((event) => {
        const parts = read(event)
        return AiError.isAiError(parts) ? Stream.fail(parts) : Stream.fromArray(parts)
      }),
      // Only a stream that was cut short gets this far.
      Stream.concat(Stream.failSync(disconnected)),
      Stream.takeUntil((part) => part.type === "finish")
    )
  }

  return LanguageModel.make({
    codecTransformer: transformer,
    supportsSystemMessagesInHistory: Effect.succeed(dialect.systemMessagesInHistory),
    generateText: Effect.fnUntraced(function* (options) {
      const { call, receive } = yield* begin(options)
      const reply = yield* send((limit) => http.json(dialect.request(call, limit), dialect.Reply))
      const parts = yield* dialect.readReply(reply)
      return parts.map(receive)
    }),
    streamText: (options) =>
      Stream.unwrap(Effect.map(begin(options), ({ call, receive }) => Stream.map(stream(call), receive)))
  })
}

const nativeCompactor = (compactor: Compactor, transformer: LanguageModel.CodecTransformer) =>
  Layer.succeed(NativeCompactor, {
    ...compactor,
    compact: Effect.fn("pleat.nativeCompaction")(function* (request, options) {
      const { call } = yield* prepare(request, transformer)
      // It is written as the turn that it repeats, so that it reads the same cache.
      return yield* compactor.compact({ ...call, settings: { ...options, purpose: "turn" } }, options)
    })
  })

export const layer = <Reply, Event>(dialect: Dialect<Reply, Event>): Layer.Layer<Services> => {
  const outputLimit = OutputLimit.make(dialect.outputLimit, dialect.facts)
  return Model.make(
    dialect.provider,
    dialect.model,
    Layer.mergeAll(
      Layer.effect(LanguageModel.LanguageModel, languageModel(dialect, outputLimit)),
      ModelProfile.layer(outputLimit.facts),
      dialect.compactor === undefined ? Layer.empty : nativeCompactor(dialect.compactor, dialect.transformer)
    )
  )
}
