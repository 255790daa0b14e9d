/**
 * One AI SDK call, taken through a pipeline. Only the request is translated. The reply is never decoded: middleware
 * gets its usage and finish reason, and the caller gets the provider's own objects.
 */
import { type Options, toolRecord, typed, untyped, type Untyped } from "@pleat/core/internal/invoke"
import type * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Arr from "effect/Array"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Struct from "effect/Struct"
import * as Errors from "./errors.ts"
import type { Runner } from "./host.ts"
import { peek } from "./peek.ts"
import * as Messages from "./prompt.ts"
import { decodedFinish } from "./response.ts"
import type * as Sdk from "./sdk.ts"
import * as Tools from "./tools.ts"

/** Parts that may come before a provider's refusal. They are no output, so the call can still be repeated. */
const PREAMBLE = new Set<string>(["stream-start", "response-metadata", "ping", "raw"])

/** A stream part on its way through the pipeline, which reads nothing but a finish part. */
type Carried = Response.AnyPart & { readonly original: Sdk.StreamPart }

const carry = (original: Sdk.StreamPart, params: Sdk.Params) =>
  ({ ...(original.type === "finish" ? decodedFinish(original, params) : { type: "relayed" }), original }) as Carried

const sameItems = Arr.makeEquivalence((a: unknown, b: unknown) => a === b)

const modelIn = (services: Context.Context<LanguageModel.LanguageModel>) =>
  untyped(Context.get(services, LanguageModel.LanguageModel))

export class Relay {
  /** What to give the pipeline's model. The pipeline hands unknown options on, so this relay comes out below it. */
  readonly #options: Options & { readonly relay: Relay }
  readonly #call: Sdk.Call
  readonly #tools: ReadonlyArray<unknown>
  #generated: Sdk.Generated | undefined
  #streamed: Sdk.Streamed | undefined
  /** Set while the latest stream begins with an error part, and nobody has taken it. */
  #refusal: AiError.AiError | undefined

  constructor(call: Sdk.Call) {
    const tools = toolRecord((call.params.tools ?? []).map(Tools.fromSdk))
    this.#call = call
    this.#tools = Object.values(tools)
    this.#options = {
      relay: this,
      prompt: Messages.fromSdk(call),
      toolkit: { tools, handle: (name) => Effect.die(new Error(`Only the AI SDK may run the tool "${name}".`)) },
      toolChoice: Tools.choiceFromSdk(call.params.toolChoice),
      schema: Tools.schemaFromSdk(call.params.responseFormat)
    }
  }

  /** The model below the pipeline. Calls that are not a relay's, such as summaries, go to `other`. */
  static model(other: LanguageModel.LanguageModel): LanguageModel.LanguageModel {
    const rest = untyped(other)
    const relayOf = (options: Options) => ("relay" in options && options.relay instanceof Relay ? options.relay : null)
    const relayed: Pick<Untyped, "generateText" | "streamText"> = {
      generateText: (options) => {
        const relay = relayOf(options)
        return relay ? relay.#generate(options) : rest.generateText(options)
      },
      streamText: (options) => {
        const relay = relayOf(options)
        return relay ? Stream.unwrap(relay.#stream(options)) : rest.streamText(options)
      }
    }
    return typed({ ...rest, ...relayed })
  }

  async generate({ services, run }: Runner<LanguageModel.LanguageModel>): Promise<Sdk.Generated> {
    await run(modelIn(services).generateText(this.#options))
    // The pipeline succeeds only after an attempt has.
    return this.#generated!
  }

  /** Resolves at the first output, since an earlier attempt's headers and warnings are not the caller's. */
  async stream({ services, signal }: Runner<LanguageModel.LanguageModel>): Promise<Sdk.Streamed> {
    let refused = false
    const parts = modelIn(services)
      .streamText(this.#options)
      .pipe(
        // The pipeline hands on the very parts that `carry` made.
        Stream.map((part) => (part as Carried).original),
        Stream.tapError((error) => Effect.sync(() => (refused = error === this.#refusal))),
        Stream.mapError(Errors.toCaller)
      )
    try {
      const { stream } = await peek(Stream.toReadableStreamWith(parts, services, { signal }), () => true, signal)
      return { ...this.#streamed, stream }
    } catch (error) {
      // Nobody recovered from an error part, so the caller gets that stream as the provider made it.
      if (refused) return this.#streamed!
      this.#dropRefusal()
      throw error
    }
  }

  #dropRefusal(): void {
    if (this.#refusal) this.#streamed?.stream.cancel().catch(() => {})
    this.#refusal = undefined
  }

  #params({ prompt, toolkit, toolChoice }: Options): Sdk.Params {
    const tools = toolkit && "tools" in toolkit ? Object.values(toolkit.tools) : []
    const params = { ...this.#call.params, prompt: Messages.toSdk(Prompt.make(prompt)) }
    return toolChoice === this.#options.toolChoice && sameItems(tools, this.#tools)
      ? params
      : { ...Struct.omit(params, ["tools", "toolChoice"]), ...Tools.toSdk(tools, toolChoice) }
  }

  #generate(options: Options) {
    const params = this.#params(options)
    return Effect.map(
      Errors.attempt(() => this.#call.model.doGenerate(params)),
      (result) => {
        this.#generated = result
        return { content: [decodedFinish(result, params)] }
      }
    )
  }

  #stream(options: Options) {
    this.#dropRefusal()
    const params = this.#params(options)
    const opened = Errors.attempt(async (signal) => {
      const result = await this.#call.model.doStream(params)
      return { result, ...(await peek(result.stream, (part) => !PREAMBLE.has(part.type), signal)) }
    })
    return Effect.flatMap(opened, ({ result, found, stream }) => {
      this.#streamed = { ...result, stream }
      if (found?.type === "error") return Effect.fail((this.#refusal = Errors.fromSdk(found.error)))
      const parts = Stream.fromReadableStream({ evaluate: () => stream, onError: Errors.fromSdk })
      return Effect.succeed(Stream.map(parts, (part) => carry(part, params)))
    })
  }
}
