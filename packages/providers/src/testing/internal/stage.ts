/** What the scripted and the simulated model share: taking steps, keeping requests, and being a `LanguageModel`. */
import { CallSettings } from "@pleat/core/CallSettings"
import * as Failure from "@pleat/core/Failure"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Model from "effect/ai/Model"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import type { Mutable } from "effect/Types"
import type { Options, Reply, Request, ScriptedModel, Step } from "../ScriptedModel.ts"
import * as Parts from "./parts.ts"

export const SUMMARY = [
  "## Goal\nFinish the user's task.",
  "## Constraints\nNone stated.",
  "## Progress\nThe earlier steps are done.",
  "## Decisions\nNone.",
  "## Next steps\nContinue.",
  "## Critical context\nNone."
].join("\n\n")

/** Stands between a request and the script. If it fails without running `next`, the script does not advance. */
export type Provider = (request: Request, next: Effect.Effect<Reply>) => Effect.Effect<Parts.Signed, AiError.AiError>

export const refusal = (description: string, status = 400): AiError.AiError =>
  AiError.make({
    module: "TestModel",
    method: "call",
    reason: new AiError.InvalidRequestError({ description, http: { response: { status, headers: {} } } })
  })

const replyOf = (step: Step): Reply =>
  typeof step === "string" ? { text: step } : "_tag" in step ? { fail: step } : step

const player = ({ turns = () => "OK", summaries = [] }: Options) => {
  const taken = { turn: 0, summary: 0 }
  return (request: Request): Effect.Effect<Step> => {
    const script = request.purpose === "turn" ? turns : summaries
    const index = taken[request.purpose]++
    const step = typeof script === "function" ? script(request, index) : script[index]
    if (step === undefined) {
      return request.purpose === "summary"
        ? Effect.succeed(SUMMARY)
        : Effect.die(new Error(`The script has no step for turn ${index + 1}. Add one, or use a function.`))
    }
    // A failure is an Effect too.
    return Effect.isEffect(step) && !(step instanceof Error) ? step : Effect.succeed(step as Step)
  }
}

export const make = (options: Options, provider: Provider) => {
  const { model: modelId = "test", onRequest } = options
  const play = player(options)
  const requests: Array<Request> = []
  let received = 0

  const answer = Effect.fnUntraced(function* (request: Mutable<Request>) {
    const id = `${modelId}_${++received}`.replace(/\W/g, "_")
    if (onRequest === undefined) requests.push(request)
    const next = Effect.suspend(() => Effect.map(play(request), replyOf))
    const reply: Parts.Signed =
      options.streamingOnly && request.method === "generate"
        ? { fail: refusal("Stream must be set to true") }
        : yield* Effect.catch(provider(request, next), (fail) => Effect.succeed({ fail }))
    const { fail } = reply
    if (fail === undefined) request.usage = reply.usage
    else request.error = AiError.isAiError(fail) ? fail : Failure.toAiError(fail)
    const heard = onRequest?.(request)
    if (Effect.isEffect(heard)) yield* heard
    if (reply.delay !== undefined) yield* Effect.sleep(reply.delay)
    return { reply, error: request.error, parts: Parts.of(reply, id, modelId) }
  })

  const call = (method: Request["method"], sent: LanguageModel.ProviderOptions) =>
    Effect.flatMap(CallSettings, (settings) =>
      answer({
        ...settings,
        method,
        prompt: sent.prompt,
        tools: sent.tools,
        toolChoice: sent.toolChoice,
        schema: sent.responseFormat.type === "json" ? sent.responseFormat.schema : undefined,
        previousResponseId: sent.previousResponseId
      })
    )

  const languageModel = LanguageModel.make({
    generateText: (sent) =>
      Effect.flatMap(call("generate", sent), ({ error, parts }) => error ?? Effect.succeed(parts)),
    streamText: (sent) =>
      Stream.unwrap(
        Effect.map(call("stream", sent), ({ error, parts }) =>
          Stream.fromIterable(parts.flatMap(Parts.streamed)).pipe(
            Stream.rechunk(1),
            Stream.concat(error === undefined ? Stream.empty : Stream.fail(error))
          )
        )
      )
  })

  const model: ScriptedModel = {
    layer: Model.make(
      options.provider ?? "test",
      modelId,
      Layer.merge(Layer.effect(LanguageModel.LanguageModel, languageModel), ModelProfile.layer(options.profile ?? {}))
    ),
    requests,
    get turns() {
      return requests.filter(({ purpose }) => purpose === "turn")
    },
    get summaries() {
      return requests.filter(({ purpose }) => purpose === "summary")
    }
  }
  return { model, answer }
}
