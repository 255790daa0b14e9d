/** An agent that reads pages, and the ways that tests call a model. */
import { Effect, Layer, Option, Schema, Stream } from "effect"
import { LanguageModel, Prompt, type Response, Tool, Toolkit } from "effect/ai"
import { FetchHttpClient, HttpClient, HttpClientRequest } from "effect/http"
import { CallSettings, type Middleware, NativeCompactor } from "pleat"

export const Read = Tool.make("read", {
  description: "Reads a page",
  parameters: Schema.Struct({ page: Schema.Int }),
  success: Schema.String
})
export const Pages = Toolkit.make(Read)

export const pages = (lines = 12) =>
  Pages.toLayer({
    read: ({ page }) =>
      Effect.succeed(
        Array.from(
          { length: lines },
          (_, line) => `Line ${line} of page ${page} tells of the river and the mill.`
        ).join("\n")
      )
  })

/** Tells the stand-in servers which calls are summaries, since their models cannot read. */
export const labelledClient = Layer.effect(
  HttpClient.HttpClient,
  Effect.map(
    HttpClient.HttpClient,
    HttpClient.mapRequestEffect((request) =>
      Effect.map(CallSettings.CallSettings, ({ purpose }) => HttpClientRequest.setHeader(request, "x-purpose", purpose))
    )
  )
).pipe(Layer.provide(FetchHttpClient.layer))

export const ask = (prompt: Prompt.RawInput, streaming: boolean) =>
  Effect.gen(function* () {
    const options = { prompt, toolkit: Pages }
    const parts: ReadonlyArray<Response.AnyPart> = streaming
      ? yield* Stream.runCollect(LanguageModel.streamText(options))
      : (yield* LanguageModel.generateText(options)).content
    return { parts, said: Prompt.fromResponseParts(parts), finish: parts.findLast((part) => part.type === "finish")! }
  })

export const opening = Prompt.make([{ role: "system", content: "You read pages." }])

/** Makes `turns` model calls. The user speaks whenever the model has finished. */
export const converse = (history: Prompt.Prompt, turns: number, streaming = false) =>
  Effect.gen(function* () {
    for (let turn = 0; turn < turns; turn++) {
      if (history.content.at(-1)?.role !== "tool") {
        history = Prompt.concat(history, `Read on from message ${history.content.length}.`)
      }
      history = Prompt.concat(history, (yield* ask(history, streaming)).said)
    }
    return history
  })

export const asSummary = (tuning: CallSettings.Tuning = {}) =>
  Effect.provideService(CallSettings.CallSettings, { ...tuning, purpose: "summary" })

export const compactNatively = (request: Middleware.Request, options: NativeCompactor.Options = {}) =>
  Effect.flatMap(Effect.serviceOption(NativeCompactor.NativeCompactor), (native) =>
    Option.getOrThrow(native).compact(request, options)
  )
