/** Effect's two Chat Completions packages under a profile, and a conversation to hold over them. */
import { OpenAiClient, OpenAiLanguageModel } from "@effect/ai-openai-compat"
import { OpenRouterClient, OpenRouterLanguageModel } from "@effect/ai-openrouter"
import { Effect, Layer, Schema, Stream } from "effect"
import { Chat, type Prompt, Tool, Toolkit } from "effect/ai"
import { FetchHttpClient } from "effect/http"
import { ChatServer } from "pleat/providers"

type Options = ChatServer.Options & { readonly apiUrl: string }

export const compat = (
  profile: (options: Options) => ChatServer.Profile,
  model: string,
  options: Options,
  config = {}
) =>
  OpenAiLanguageModel.model(model, config).pipe(
    Layer.provide(OpenAiClient.layer(options)),
    profile(options),
    Layer.provide(FetchHttpClient.layer)
  )

export const routed = (model: string, options: Options, config = {}) =>
  OpenRouterLanguageModel.model(model, config).pipe(
    Layer.provide(OpenRouterClient.layer(options)),
    ChatServer.openRouter(options),
    Layer.provide(FetchHttpClient.layer)
  )

const Files = Toolkit.make(
  Tool.make("read", { parameters: Schema.Struct({ path: Schema.String }), success: Schema.String })
)

const prose = (seed: string, sentences: number) =>
  Array.from({ length: sentences }, (_, i) => `Line ${i} of ${seed} says that the quick brown fox is well.`).join(" ")

/** Holds `turns` user turns of two calls each. */
export const converse = Effect.fnUntraced(
  function* (turns: number, streaming: boolean, history: Prompt.RawInput = []) {
    const chat = yield* Chat.fromPrompt(history)
    const say = (prompt: Prompt.RawInput) =>
      streaming
        ? Stream.runDrain(chat.streamText({ prompt, toolkit: Files }))
        : Effect.asVoid(chat.generateText({ prompt, toolkit: Files }))
    for (let turn = 0; turn < turns; turn++) {
      yield* say(`Task ${turn}. ${prose(`task ${turn}`, 20)}`)
      yield* say([])
    }
  },
  Effect.provide(Files.toLayer({ read: ({ path }) => Effect.succeed(prose(path, 4)) }))
)
