export * as AiSdkLanguageModel from "../packages/ai-sdk/src/AiSdkLanguageModel.ts"
export type { CompactOptions, Conversation } from "../packages/ai-sdk/src/Controls.ts"
export {
  type Options as PleatOptions,
  type PleatMiddleware,
  pleatMiddleware
} from "../packages/ai-sdk/src/PleatMiddleware.ts"
export { UsageError } from "../packages/ai-sdk/src/UsageError.ts"
