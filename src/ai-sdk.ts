export * as AiSdkLanguageModel from "../packages/ai-sdk/src/AiSdkLanguageModel.ts"
export { UsageError } from "../packages/ai-sdk/src/UsageError.ts"
