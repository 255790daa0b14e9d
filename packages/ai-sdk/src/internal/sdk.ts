/** The AI SDK's provider interface, version 4. It is read off `ai`, so that `@ai-sdk/provider` need not resolve. */
import type { wrapLanguageModel } from "ai"

export type Model = ReturnType<typeof wrapLanguageModel>
export type Params = Parameters<Model["doGenerate"]>[0]
export type ProviderOptions = NonNullable<Params["providerOptions"]>
export type Tool = NonNullable<Params["tools"]>[number]
export type ToolChoice = NonNullable<Params["toolChoice"]>

export type Message = Params["prompt"][number]
export type Part = Exclude<Message["content"], string>[number]
export type FilePart = Extract<Part, { type: "file" }>
export type Output = Extract<Part, { type: "tool-result" }>["output"]
export type OutputPart = Extract<Output, { type: "content" }>["value"][number]

export type Generated = Awaited<ReturnType<Model["doGenerate"]>>
export type Content = Generated["content"][number]
export type Streamed = Awaited<ReturnType<Model["doStream"]>>
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Each> ? Each : never

/** A model, and everything that a call to it says. */
export interface Call {
  readonly model: Model
  readonly params: Params
}
