export * as AnthropicMessages from "../packages/providers/src/codecs/AnthropicMessages.ts"
export * as ChatCompletions from "../packages/providers/src/codecs/ChatCompletions.ts"
export type * as Codec from "../packages/providers/src/codecs/Codec.ts"
export * as OpenAiResponses from "../packages/providers/src/codecs/OpenAiResponses.ts"
