import { Effect, Exit, Layer, Schema, Scope, Stream } from "effect"
import { type AiError, LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { Compaction, CompactionEvent, Compactor, Failure, type Middleware, Pipeline, Session } from "pleat"
import { EventRecorder, SimulatedModel } from "pleat/testing"
import * as Content from "../../core/src/Content.ts"
import { random } from "../../core/test/support.ts"

export { overloaded, random } from "../../core/test/support.ts"

export type History = ReadonlyArray<Prompt.Message>
type Sent = { readonly prompt: Prompt.Prompt }

const WORDS = "the of and to in is that for it as was with be by on not this are or from at but have an they".split(" ")

/** About `tokens` tokens of prose. The label begins it, so that a test can look for it. */
export const prose = (tokens: number, label = "text") => {
  const next = random([...label].reduce((seed, letter) => seed * 31 + letter.charCodeAt(0), 7) >>> 0)
  return [label, ...Array.from({ length: tokens }, () => WORDS[next(WORDS.length)])].join(" ")
}

type Said<Part> = ReadonlyArray<string | Part>
const parts = <Part>(said: Said<Part>) =>
  said.map((text) => (typeof text === "string" ? Prompt.textPart({ text }) : text))

export const system = (content: string) => Prompt.systemMessage({ content })
export const user = (...said: Said<Prompt.UserMessagePart>) => Prompt.userMessage({ content: parts(said) })
export const assistant = (...said: Said<Prompt.AssistantMessagePart>) =>
  Prompt.assistantMessage({ content: parts(said) })
export const tool = (...content: Array<Prompt.ToolMessagePart>) => Prompt.toolMessage({ content })
export const call = (id: string, params: unknown = { id }, name = "read") =>
  Prompt.toolCallPart({ id, name, params, providerExecuted: false })
export const result = (id: string, value: unknown, name = "read") =>
  Prompt.toolResultPart({ id, name, result: value, isFailure: false, providerExecuted: false })
export const thought = (text: string) => Prompt.reasoningPart({ text })
export const asks = (id: string) => Prompt.toolApprovalRequestPart({ approvalId: `ok-${id}`, toolCallId: id })
export const answers = (id: string, approved = true) =>
  Prompt.toolApprovalResponsePart({ approvalId: `ok-${id}`, approved })

/** A PNG's header for a square of 256 pixels, padded to `bytes`. */
export const image = (bytes: number, fill = 0) => {
  const data = Buffer.alloc(bytes, fill)
  data.write("89504e470d0a1a0a0000000d494844520000010000000100", "hex")
  return Prompt.filePart({ mediaType: "image/png", data: data.toString("base64") })
}

const times = (count: number, from: number, make: (n: number) => History) =>
  Array.from({ length: count }, (_, n) => make(from + n)).flat()

/** Replies of `tokens` each, labelled "reply-N.", and the user's "ask-N." after each. Masks can do nothing with it. */
export const exchanges = (count: number, tokens = 400, from = 0) =>
  times(count, from, (n) => [assistant(prose(tokens, `reply-${n}.`)), user(`ask-${n}.`)])

/** Calls of the tool "read", with results of `tokens` each, labelled "output-N.". */
export const steps = (count: number, tokens = 400, from = 0) =>
  times(count, from, (n) => [assistant(call(`c${n}`)), tool(result(`c${n}`, prose(tokens, `output-${n}.`)))])

export const TASK = "Move the billing service to the new queue."
export const talk = (count: number, tokens?: number): History => [user(TASK), ...exchanges(count, tokens)]
export const loop = (count: number, tokens?: number): History => [user(TASK), ...steps(count, tokens)]

export const partsOf = ({ prompt }: Sent) => prompt.content.flatMap(Content.partsOf)
export const textOf = (sent: Sent) => partsOf(sent).map(Content.textOf).join("\n")
export const isFlattened = (sent: Sent) => textOf(sent).includes("<transcript>")

/** The tool "read", and how often it has run. */
export const reader = (options: { needsApproval?: boolean; description?: string; output?: string } = {}) => {
  const { output = "done", ...definition } = options
  const runs = { count: 0 }
  const kit = Toolkit.make(Tool.make("read", { success: Schema.String, ...definition }))
  const read = () => Effect.sync(() => (runs.count++, output))
  return { runs, kit, toolkit: Effect.provide(kit, kit.toLayer({ read })) }
}

export interface Setup extends Compaction.Options {
  /** The window is 8,000 unless this says otherwise. */
  readonly model?: SimulatedModel.Options
  /** `null`: the calls have no session id. */
  readonly id?: string | null
  readonly before?: ReadonlyArray<Middleware.Middleware>
  readonly after?: ReadonlyArray<Middleware.Middleware>
  readonly services?: Layer.Layer<never>
}

export interface CallOptions {
  readonly method?: "text" | "object" | "stream"
  readonly toolkit?: unknown
  readonly toolChoice?: unknown
  readonly disableToolCallResolution?: boolean
}

const generate = (history: History, { method = "text", ...rest }: CallOptions) => {
  // The overloads cannot follow a toolkit that may be absent.
  const options = { ...(rest as {}), prompt: Prompt.fromMessages(history) }
  if (method === "stream") return Stream.runCollect(LanguageModel.streamText(options))
  const whole =
    method === "text"
      ? LanguageModel.generateText(options)
      : LanguageModel.generateObject({ ...options, schema: Schema.Struct({}) })
  return Effect.map(whole, (response) => response.content)
}

/** Opens a pipeline with compaction over a strict provider. Start another over the same store for a restart. */
export const start = Effect.fnUntraced(function* (setup: Setup = {}) {
  const { model: modelOptions, id = "s", before = [], after = [], services = Layer.empty, ...options } = setup
  const model = SimulatedModel.make({ contextWindow: 8_000, ...modelOptions })
  const recorder = EventRecorder.make()
  const scope = yield* Scope.fork(yield* Effect.scope)
  const pipeline = Pipeline.layer([...before, Compaction.middleware(options), ...after, recorder])
  const context = yield* Layer.buildWithScope(Layer.provide(pipeline, [model.layer, services]), scope)

  const run = <A, E, R>(effect: Effect.Effect<A, E, R>, session = id) =>
    Effect.provideContext(session === null ? effect : Session.withId(effect, session), context)
  /** One call. Background work is left running. */
  const ask = (history: History, options: CallOptions = {}, session = id) =>
    run(generate(history, options) as Effect.Effect<Array<any>, AiError.AiError, LanguageModel.LanguageModel>, session)
  /** One call, with its background work. Gives the request that the model answered. */
  const send = (history: History, options?: CallOptions, session = id) =>
    ask(history, options, session).pipe(
      Effect.andThen(run(Pipeline.settled)),
      Effect.map(() => model.turns.at(-1)!)
    )
  const events = <E extends Middleware.Event>(kind: new (...args: never) => E) => run(recorder.of(kind))

  return {
    model,
    recorder,
    run,
    ask,
    send,
    events,
    compactions: events(CompactionEvent.Compacted),
    /** Sends each request that an agent would have sent on its way to this history. */
    replay: (history: History, options?: CallOptions) =>
      Effect.forEach(requestsOf(history), (request) => send(request, options)),
    fails: (history: History, options?: CallOptions) =>
      Effect.map(Effect.flip(ask(history, options)), Failure.classify),
    status: (history: History) => run(Compactor.status(Prompt.fromMessages(history))),
    compact: (history: History, options?: Compactor.Options) =>
      run(Compactor.compact(Prompt.fromMessages(history), options)),
    undo: (history: History) => run(Compactor.undo(Prompt.fromMessages(history))),
    pin: (history: History, index: number) => run(Compactor.pin(Prompt.fromMessages(history), index)),
    refused: () => model.requests.flatMap(({ error }) => (error === undefined ? [] : [error.message])),
    close: Scope.close(scope, Exit.void)
  }
})

export const requestsOf = (history: History) =>
  history.flatMap((message, at) =>
    message.role !== "system" && (history[at + 1]?.role ?? "assistant") === "assistant"
      ? [history.slice(0, at + 1)]
      : []
  )

/** Lets other fibers run until they all wait, without moving the clock. */
export const idle = Effect.promise(() => new Promise<void>((resolve) => setImmediate(resolve))).pipe(
  Effect.replicateEffect(5, { discard: true })
)
