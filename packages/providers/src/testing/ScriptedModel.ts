/** A `LanguageModel` that says what a script tells it to, accepts any request, and keeps each one. */
import type { CallSettings } from "@pleat/core/CallSettings"
import type { Failure } from "@pleat/core/Failure"
import type * as Middleware from "@pleat/core/Middleware"
import type { Facts } from "@pleat/core/ModelProfile"
import type * as AiError from "effect/ai/AiError"
import type * as LanguageModel from "effect/ai/LanguageModel"
import type * as Model from "effect/ai/Model"
import type * as Response from "effect/ai/Response"
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Stage from "./internal/stage.ts"

export interface Usage {
  /** The whole prompt, cached or not. */
  readonly input?: number | undefined
  readonly cacheRead?: number | undefined
  readonly cacheWrite?: number | undefined
  /** Reasoning included. */
  readonly output?: number | undefined
  readonly reasoning?: number | undefined
}

export interface ToolCall {
  readonly name: string
  readonly params?: unknown
  /** Default: one that this model has not used before. */
  readonly id?: string | undefined
  /** The provider runs the tool itself. */
  readonly providerExecuted?: boolean | undefined
}

export interface Reply {
  readonly reasoning?: string | undefined
  /** For `generateObject`, the object as JSON. */
  readonly text?: string | undefined
  readonly toolCalls?: ReadonlyArray<ToolCall> | undefined
  readonly usage?: Usage | undefined
  /** Default: "tool-calls" if there are any, else "stop". */
  readonly finishReason?: Response.FinishReason | undefined
  /** Passes on the `Clock` before anything arrives. */
  readonly delay?: Duration.Input | undefined
  /** The call fails with this. A stream first delivers its metadata and the reply's content. */
  readonly fail?: Failure | AiError.AiError | undefined
}

/** A string is a reply's text. A failure is the call's result, before any output. */
export type Step = string | Reply | Failure | AiError.AiError

/** One step for each call, or a function of the request and of how many steps were taken before. */
export type Script = ReadonlyArray<Step> | ((request: Request, index: number) => Step | Effect.Effect<Step>)

/** A request as the provider got it. */
export interface Request extends Middleware.Request, CallSettings {
  readonly method: "generate" | "stream" | "compact"
  readonly previousResponseId?: string | undefined
  /** What the model reported, once it has answered. */
  readonly usage?: Usage | undefined
  /** Set once the request has been refused or has failed. */
  readonly error?: AiError.AiError | undefined
}

export interface Options {
  /** Default: "OK" to every turn. A turn past the end of a list is a defect. */
  readonly turns?: Script | undefined
  /** Default, and past the end of a list: `summary`. */
  readonly summaries?: Script | undefined
  readonly provider?: string | undefined
  readonly model?: string | undefined
  readonly profile?: Facts | undefined
  /** Refuse every call that is not a stream. */
  readonly streamingOnly?: boolean | undefined
  /** Gets each request once its answer is decided. `requests` then stays empty, so a long run holds none. */
  readonly onRequest?: ((request: Request) => Effect.Effect<void> | void) | undefined
}

export interface ScriptedModel {
  readonly layer: Layer.Layer<LanguageModel.LanguageModel | Model.ModelName | Model.ProviderName>
  /** In order of arrival, refused ones included. */
  readonly requests: ReadonlyArray<Request>
  /** The requests of each purpose. */
  readonly turns: ReadonlyArray<Request>
  readonly summaries: ReadonlyArray<Request>
}

/** What a summary call gets unless the script says otherwise. */
export const summary: string = Stage.SUMMARY

/** The script and the record belong to the returned object, however often its layer is built. */
export const make = (script: Script | Options = {}): ScriptedModel => {
  const options = typeof script === "function" || Symbol.iterator in script ? { turns: script } : script
  return Stage.make({ model: "scripted", ...options }, (_, next) => next).model
}
