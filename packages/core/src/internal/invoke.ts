/** The seam between a `Request` and `LanguageModel`'s own options. */
import * as AiError from "effect/ai/AiError"
import type * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as ResponseIdTracker from "effect/ai/ResponseIdTracker"
import type * as Tool from "effect/ai/Tool"
import type * as Toolkit from "effect/ai/Toolkit"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import type * as Stream from "effect/Stream"
import * as Failure from "../Failure.ts"
import type { Outcome, Request } from "../Middleware.ts"

export interface Handlers {
  readonly tools: Record<string, Tool.Any>
  readonly handle: (
    ...call: Parameters<Toolkit.WithHandler<Record<string, Tool.Any>>["handle"]>
  ) => Effect.Effect<Stream.Stream<unknown, unknown>, AiError.AiError>
}

export interface Options {
  readonly prompt: Prompt.RawInput
  readonly toolkit?: Handlers | Effect.Effect<Handlers> | undefined
  readonly toolChoice?: Request["toolChoice"]
  readonly schema?: Schema.Top | undefined
  readonly disableToolCallResolution?: boolean | undefined
  readonly toolCallValidation?: "strict" | "deferred" | undefined
}

export interface Generated {
  readonly content: Array<Response.AnyPart>
}

/** A model without the overloads that compute each call's tool types, errors and services. */
export interface Untyped {
  readonly generateText: (options: Options) => Effect.Effect<Generated, AiError.AiError>
  readonly generateObject: (options: Options) => Effect.Effect<Generated, AiError.AiError>
  readonly streamText: (options: Options) => Stream.Stream<Response.AnyPart, AiError.AiError>
}

// A wrapper passes options and results through untouched, which those overloads cannot express.
export const untyped = (model: LanguageModel.LanguageModel) => model as unknown as Untyped
export const typed = (model: Untyped) => model as unknown as LanguageModel.LanguageModel

/** The tracker would mark a side call's messages as sent, and the next turn would chain to the wrong response. */
export const unchained = Context.omit(ResponseIdTracker.ResponseIdTracker)

const lists = new WeakMap<object, ReadonlyArray<Tool.Any>>()
const NO_TOOLS: ReadonlyArray<Tool.Any> = []

/** The same toolkit gives the same list, so what is worked out from it can be kept. */
export const toolList = (tools: Record<string, Tool.Any> | undefined): ReadonlyArray<Tool.Any> => {
  if (tools === undefined) return NO_TOOLS
  const list = lists.get(tools) ?? Object.values(tools)
  lists.set(tools, list)
  return list
}

export const toolRecord = (tools: ReadonlyArray<Tool.Any>): Record<string, Tool.Any> =>
  Object.fromEntries(tools.map((tool) => [tool.name, tool]))

/** Some layers hand on an error inside a 200 as a part of the stream, in the provider's own shape. */
export const errorOf = ({ error }: Response.ErrorPart): AiError.AiError =>
  AiError.isAiError(error) ? error : Failure.fromResponse({ body: error })

export const outcomeOf = (request: Request, parts: ReadonlyArray<Response.AnyPart>): Outcome => {
  const finish = parts.findLast((part) => part.type === "finish")
  const providerRanTools = parts.some((part) => part.type === "tool-call" && part.providerExecuted)
  return { request, usage: finish?.usage, finishReason: finish?.reason ?? "unknown", providerRanTools }
}
