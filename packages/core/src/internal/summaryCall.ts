/** A side call made by a middleware. It offers the turn's tools, to keep the cache, but can run none. */
import type * as AiError from "effect/ai/AiError"
import type * as Response from "effect/ai/Response"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { CallSettings, type Tuning } from "../CallSettings.ts"
import * as Failure from "../Failure.ts"
import type { Model, Reply, Request } from "../Middleware.ts"
import { errorOf, type Options, outcomeOf, toolRecord, unchained, untyped } from "./invoke.ts"
import type { Passage } from "./passage.ts"

const inert = (request: Request): Options => ({
  prompt: request.prompt,
  toolkit: {
    tools: toolRecord(request.tools),
    handle: (name) => Effect.die(new Error(`A summary call must not run the tool "${name}".`))
  },
  toolChoice: request.toolChoice,
  disableToolCallResolution: true,
  toolCallValidation: "deferred"
})

const replyOf = (request: Request, parts: ReadonlyArray<Response.AnyPart>): Effect.Effect<Reply, AiError.AiError> => {
  const broken = parts.find((part) => part.type === "error")
  if (broken !== undefined) return Effect.fail(errorOf(broken))
  return Effect.succeed({
    ...outcomeOf(request, parts),
    text: parts
      .map((part) => (part.type === "text" ? part.text : part.type === "text-delta" ? part.delta : ""))
      .join(""),
    calledTools: parts.some((part) => part.type === "tool-call")
  })
}

/** Some layers end a stream that was cut short with no error. Half a summary must not pass for a whole one. */
const isWhole = (parts: ReadonlyArray<Response.AnyPart>) =>
  parts.some(({ type }) => type === "finish" || type === "error")
const cutShort = () => Failure.toAiError(new Failure.Transient({ kind: "network" }))

export const summaryCall = (passage: Passage, model: Model, request: Request, tuning: Tuning) => {
  const { generateText, streamText } = untyped(model.languageModel)
  const send = (prepared: Request) =>
    Effect.flatMap(
      passage.setting.streaming
        ? Effect.filterOrFail(Stream.runCollect(streamText(inert(prepared))), isWhole, cutShort)
        : Effect.map(generateText(inert(prepared)), (response) => response.content),
      (parts) => replyOf(prepared, parts)
    )
  return passage
    .run(request, send, (_, reply) => reply)
    .pipe(
      Effect.onExit((exit) => passage.exit(exit)),
      Effect.updateContext((services: Context.Context<never>) =>
        Context.add(unchained(services), CallSettings, { ...tuning, purpose: "summary" })
      ),
      Effect.withSpan("pleat.summary")
    )
}
