/** A call to an AI SDK model, with Pleat's middleware or bare. The AI SDK builds its prompt anew for each call. */
import { wrapLanguageModel } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { Effect } from "effect"
import { LanguageModel } from "effect/ai"
import { AiSdkLanguageModel, pleatMiddleware, type PleatOptions } from "../src/ai-sdk.ts"
import { micros, type Subject } from "./timing.ts"

export const aiSdk = (options?: PleatOptions): Subject => {
  const mock = new MockLanguageModelV4({
    doGenerate: async ({ prompt }) => ({
      content: [{ type: "text", text: "Done." }],
      finishReason: { unified: "stop", raw: undefined },
      usage: {
        inputTokens: { total: prompt.length * 150, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
        outputTokens: { total: 5, text: 5, reasoning: undefined }
      },
      warnings: []
    })
  })
  const model = options ? wrapLanguageModel({ model: mock, middleware: pleatMiddleware(options) }) : mock
  return (histories, sessionId) =>
    Effect.forEach(
      histories(),
      Effect.fnUntraced(function* (history) {
        // An untimed call through the layer puts the history into the AI SDK's form.
        yield* LanguageModel.generateText({ prompt: history() })
        const params = {
          prompt: mock.doGenerateCalls.splice(0).at(-1)!.prompt,
          providerOptions: { pleat: { sessionId } }
        }
        return yield* micros(() => Effect.promise(() => model.doGenerate(params)))
      })
    ).pipe(Effect.provide(AiSdkLanguageModel.layer(mock)))
}
