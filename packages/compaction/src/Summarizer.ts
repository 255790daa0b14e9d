/** Writes summaries. By default the pipeline's own model does, by a fork of the last request where it can. */
import * as Failure from "@pleat/core/Failure"
import type { Model, Reply, Request, SendOptions } from "@pleat/core/Middleware"
import * as ModelProfile from "@pleat/core/ModelProfile"
import type * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { SummaryRejected, type UnsupportedOption } from "./CompactionError.ts"
import { inputLimit } from "./internal/call/budget.ts"
import { userText } from "./internal/parts.ts"
import { imitatesToolCall } from "./internal/summary/wording.ts"
import { frame, headAndEnd, quote } from "./internal/text.ts"
import { flatten } from "./internal/summary/transcript.ts"

export interface Job {
  /** The summary of what came before `messages`. */
  readonly previous: string | undefined
  /** What to summarise, as the rest of the middleware leaves it. */
  readonly messages: Effect.Effect<ReadonlyArray<Prompt.Message>, AiError.AiError>
  /** The last request plus the instruction, when that covers the messages and would be read from the cache. */
  readonly fork: Request | undefined
  readonly instruction: string
  /** The pipeline's model's input limit, by `count`. */
  readonly limit: number
  readonly count: (text: string) => number
  /** How much of each tool call and result a transcript keeps. */
  readonly resultChars: number
  /** A summary call through the rest of the middleware, timed and counted. */
  readonly send: (request: Request, options?: Pick<SendOptions, "model">) => Effect.Effect<Reply, SummaryError>
}

export interface Summary {
  readonly text: string
  /** It was written from `job.fork`, so it covers that whole request. */
  readonly forked?: boolean | undefined
  /** Messages that were not read. */
  readonly skipped?: number | undefined
}

export type SummaryError = Failure.Failure | SummaryRejected | UnsupportedOption

export interface Summarizer {
  readonly summarize: (job: Job) => Effect.Effect<Summary, SummaryError>
}

const textOf = ({ text, calledTools, finishReason }: Reply): Effect.Effect<string, SummaryRejected> => {
  const reject = (reason: SummaryRejected["reason"]) => Effect.fail(new SummaryRejected({ reason }))
  if (calledTools || imitatesToolCall(text)) return reject("tool-call")
  if (["length", "content-filter", "error", "pause"].includes(finishReason)) return reject("cut-off")
  return text.trim() === "" ? reject("empty") : Effect.succeed(text)
}

/** Estimates without a report to lean on can run this much low. */
const CAUTION = 1.25
/** For a model whose window is not known. An overflow corrects it. */
const ASSUMED_LIMIT = 100_000
const OVERFLOW_RETRIES = 4

const fromTranscript = Effect.fnUntraced(function* (job: Job, limit: number, model?: Model) {
  const messages = yield* Effect.mapError(job.messages, Failure.classify)
  const write = Effect.fnUntraced(function* (room: number) {
    const carriedTokens = room / 3
    const chunkTokens = Math.max(100, room - carriedTokens - job.count(job.instruction) - 60)
    const { chunks, skipped } = flatten(messages, { chunkTokens, resultChars: job.resultChars, count: job.count })
    let text = job.previous ?? ""
    for (const chunk of chunks) {
      const carried = headAndEnd(text, Math.floor((text.length * carriedTokens) / Math.max(1, job.count(text))))
      const parts = [text && frame("previous_summary", quote(carried)), frame("transcript", chunk), job.instruction]
      const prompt = Prompt.fromMessages([userText(parts.filter(Boolean).join("\n\n").toWellFormed())])
      text = yield* Effect.flatMap(job.send({ prompt, tools: [] }, { model }), textOf)
    }
    return { text, skipped }
  })
  const attempt = (room: number, retries: number): Effect.Effect<Summary, SummaryError> =>
    Effect.catchTag(write(room), "Overflow", (overflow) => {
      const stated = overflow.unit === "tokens" ? overflow.limit : undefined
      return retries > 0 ? attempt(Math.min(room, stated ?? room) / 2, retries - 1) : Effect.fail(overflow)
    })
  return yield* attempt((Number.isFinite(limit) ? limit : ASSUMED_LIMIT) / CAUTION, OVERFLOW_RETRIES)
})

/** A transcript has no tools to call and no signatures to break, so it can succeed where the fork did not. */
const sameModel: Summarizer = {
  summarize: (job) =>
    job.fork === undefined
      ? fromTranscript(job, job.limit)
      : job.send(job.fork).pipe(
          Effect.flatMap(textOf),
          Effect.map((text) => ({ text, forked: true })),
          Effect.catchTag(["SummaryRejected", "Overflow", "StaleReasoning", "Invalid"], () =>
            fromTranscript(job, job.limit)
          )
        )
}

export const Summarizer = Context.Reference<Summarizer>("pleat/Summarizer", { defaultValue: () => sameModel })

export const layer = (summarizer: Summarizer): Layer.Layer<never> => Layer.succeed(Summarizer, summarizer)

type ModelLayer = Layer.Layer<LanguageModel.LanguageModel, unknown, unknown>

const build = (model: ModelLayer): Effect.Effect<Model, unknown, unknown> =>
  Effect.map(Layer.build(model), (services) => ({
    languageModel: Context.get(services, LanguageModel.LanguageModel),
    profile: ModelProfile.fromContext(services)
  }))

/** Has other models write the summaries: the first, and each later one when those before it have failed. */
export const layerModel = <const Models extends readonly [ModelLayer, ...Array<ModelLayer>]>(
  ...models: Models
): Layer.Layer<never, Layer.Error<Models[number]>, Exclude<Layer.Services<Models[number]>, Scope.Scope>> =>
  Layer.effect(
    Summarizer,
    Effect.map(Effect.forEach(models, build), (built) => ({
      summarize: (job) =>
        Effect.firstSuccessOf(
          built.map((model) =>
            Effect.flatMap(model.profile, (profile) =>
              fromTranscript(job, inputLimit(profile) / (profile.tokenRatio ?? 1), model)
            )
          )
        )
    }))
    // The layers have mixed types; the signature works out their union.
  ) as never
