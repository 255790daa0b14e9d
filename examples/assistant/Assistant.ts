/** The application under test. Its provider is the last thing provided, so a test can give it another. */
import { Context, Effect, Layer } from "effect"
import { Chat, LanguageModel } from "effect/ai"
import { Compaction, Pipeline, Retry, Session } from "pleat"
import { Anthropic } from "pleat/providers"

const Model = Pipeline.layer([Compaction.middleware(), Retry.middleware()])

const make = Effect.gen(function* () {
  const model = yield* LanguageModel.LanguageModel
  const open = Effect.fnUntraced(function* (ticketId: string) {
    const chat = yield* Chat.fromPrompt([{ role: "system", content: "You answer support tickets." }])
    const ask = (prompt: string) =>
      chat.generateText({ prompt }).pipe(
        Effect.map((response) => response.text),
        Pipeline.catchFailure("RequestTooLarge", () => Effect.succeed("That is too long. Please send less.")),
        Session.withId(ticketId),
        Effect.provideService(LanguageModel.LanguageModel, model)
      )
    return { ask }
  })
  return { open }
})

export class Assistant extends Context.Service<Assistant>()("support/Assistant", { make }) {
  static readonly layerWithoutProvider = Layer.effect(this, make).pipe(Layer.provide(Model))
  static readonly layer = this.layerWithoutProvider.pipe(Layer.provide(Anthropic.layer({ model: "claude-sonnet-4-5" })))
}
