/** An agent on the real `ai` package, which reads files until it is told to stop. */
import type { LanguageModelV4 } from "@ai-sdk/provider"
import { generateText, jsonSchema, type ModelMessage, streamText, tool, wrapLanguageModel } from "ai"
import { CompactionEvent, type Middleware } from "pleat"
import { type PleatOptions, pleatMiddleware } from "pleat/ai-sdk"
import { onTestFinished } from "vitest"
import { prose } from "./strictModel.ts"

/** Closed when the test ends. */
export const pleat: typeof pleatMiddleware = (options) => {
  const middleware = pleatMiddleware(options)
  onTestFinished(middleware.close)
  return middleware
}

export const wrap = (model: LanguageModelV4, options?: PleatOptions) =>
  wrapLanguageModel({ model, middleware: pleat(options) })

export const reader = (words: number) => {
  const runs: Array<number> = []
  const read = tool({
    description: "Reads a file",
    inputSchema: jsonSchema<{ file: number }>({ type: "object", properties: { file: { type: "integer" } } }),
    execute: ({ file }) => (runs.push(file), prose(file, words))
  })
  return { tools: { read }, runs }
}

/** `turns` exchanges of about 250 tokens each, which end with the model's reply. */
export const history = (turns: number): Array<ModelMessage> =>
  Array.from({ length: turns }, (_, turn): Array<ModelMessage> => [
    { role: "user", content: `Question ${turn}?` },
    { role: "assistant", content: prose(turn, 240) }
  ]).flat()

export const asking = (turns: number): Array<ModelMessage> => [...history(turns), { role: "user", content: "And now?" }]

export const session = (sessionId: string) => ({ providerOptions: { pleat: { sessionId } } })

type Call = Parameters<typeof generateText>[0]

/** `generateText` and `streamText` in one shape. A stream's error is thrown. */
export const methods = {
  generateText: async (call: Call) => {
    const { text, responseMessages } = await generateText(call)
    return { text, responseMessages }
  },
  streamText: async (call: Call) => {
    const result = streamText({ ...call, onError: () => {} } as Parameters<typeof streamText>[0])
    for await (const part of result.stream) {
      if (part.type === "error") throw part.error
      if (part.type === "abort") throw call.abortSignal?.reason
    }
    return { text: await result.text, responseMessages: await result.responseMessages }
  }
}

export const compactions = (events: ReadonlyArray<Middleware.Event>) =>
  events.filter((event) => event instanceof CompactionEvent.Compacted)
