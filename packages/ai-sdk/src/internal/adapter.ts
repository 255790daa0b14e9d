/** An AI SDK model as a `LanguageModel`. */
import { CallSettings } from "@pleat/core/CallSettings"
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Errors from "./errors.ts"
import * as Messages from "./prompt.ts"
import * as Response from "./response.ts"
import type * as Sdk from "./sdk.ts"
import * as Settings from "./settings.ts"
import * as Tools from "./tools.ts"

export interface Target {
  readonly model: Sdk.Model
  readonly settings: Settings.Settings
}

const definitions = ({ tools, toolChoice, responseFormat: format }: LanguageModel.ProviderOptions) =>
  Effect.try({
    try: (): Pick<Sdk.Params, "tools" | "toolChoice" | "responseFormat"> => ({
      ...Tools.toSdk(tools, toolChoice),
      ...(format.type === "json" && {
        responseFormat: { type: "json", name: format.objectName, schema: Tools.jsonSchemaOf(format.schema) }
      })
    }),
    catch: (cause) => Errors.make(new AiError.UnsupportedSchemaError({ description: String(cause) }))
  })

const warn = (warnings: Sdk.Generated["warnings"]) =>
  Effect.forEach(warnings, (warning) => Effect.logWarning("The AI SDK provider gave a warning", warning))

/** The request is aborted when the scope closes. */
const paramsOf = Effect.fnUntraced(function* (options: LanguageModel.ProviderOptions, settings: Settings.Settings) {
  return {
    ...Settings.tuned(settings, yield* CallSettings),
    ...(yield* definitions(options)),
    prompt: Messages.toSdk(options.prompt),
    abortSignal: yield* Effect.abortSignal
  } satisfies Sdk.Params
})

/** `target` is run for each call. */
export const make = (target: Effect.Effect<Target, AiError.AiError>): Effect.Effect<LanguageModel.LanguageModel> =>
  LanguageModel.make({
    generateText: Effect.fnUntraced(function* (options) {
      const { model, settings } = yield* target
      const params = yield* paramsOf(options, settings)
      const result = yield* Errors.attempt(() => model.doGenerate(params))
      yield* warn(result.warnings)
      return Response.ofResult(result, { model, options })
    }, Effect.scoped),
    streamText: Effect.fnUntraced(function* (options) {
      const { model, settings } = yield* target
      const params = yield* paramsOf(options, settings)
      const { stream } = yield* Errors.attempt(() => model.doStream(params))
      return Stream.fromReadableStream({ evaluate: () => stream, onError: Errors.fromSdk }).pipe(
        Stream.tap((part) => {
          if (part.type === "error") return Effect.fail(Errors.fromSdk(part.error))
          return part.type === "stream-start" ? warn(part.warnings) : Effect.void
        }),
        Stream.map((part) => Response.ofStreamPart(part, { model, options })),
        Stream.flattenIterable
      )
    }, Stream.unwrap)
  })
