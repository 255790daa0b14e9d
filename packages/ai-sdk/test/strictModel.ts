/** An AI SDK model that refuses what providers refuse, counts with o200k and replies as it is told. */
import {
  APICallError,
  type LanguageModelV4,
  type LanguageModelV4CallOptions as Params,
  type LanguageModelV4Content as Content,
  type LanguageModelV4GenerateResult as Generated,
  type LanguageModelV4StreamPart as StreamPart
} from "@ai-sdk/provider"
import { simulateReadableStream } from "ai"
import { countTokens } from "gpt-tokenizer"

export type { Content, Generated, Params, StreamPart }

export const refusal = (statusCode: number, message: string, responseHeaders: Record<string, string> = {}) =>
  new APICallError({
    message,
    statusCode,
    responseHeaders,
    url: "http://127.0.0.1/mock",
    requestBodyValues: { secret: "the whole request" },
    responseBody: JSON.stringify({ error: { message } })
  })

export const usage = (input = 1, output = 1): Generated["usage"] => ({
  inputTokens: { total: input, noCache: input, cacheRead: undefined, cacheWrite: undefined },
  outputTokens: { total: output, text: output, reasoning: undefined }
})

export const text = (value: string): Content => ({ type: "text", text: value })

export const toolCall = (toolCallId: string, toolName: string, input: object = {}) =>
  ({ type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) }) satisfies Content

const fault = ({ prompt, tools, toolChoice, providerOptions }: Params): string | undefined => {
  if (providerOptions?.pleat || /"(?:pleat|effect)\/[a-z-]+":/.test(JSON.stringify(prompt))) return "unknown options"
  if (tools?.length === 0 || (!tools && toolChoice && toolChoice.type !== "auto")) return "tool choice without tools"
  const waiting = new Set<string>()
  const running = new Set<string>()
  for (const message of prompt) {
    if (message.content.length === 0) return "empty message"
    if (message.role !== "tool" && waiting.size > 0) return "tool call without a result"
    if (message.role === "system") continue
    for (const part of message.content) {
      if (part.type === "text" && part.text === "" && !part.providerOptions) return "empty text"
      if (part.type === "tool-call" && !part.providerExecuted) waiting.add(part.toolCallId)
      if (part.type !== "tool-result" || message.role !== "tool" || part.output.type === "execution-denied") {
        if (part.type === "tool-result") waiting.delete(part.toolCallId)
        continue
      }
      if (!waiting.delete(part.toolCallId) && !running.delete(part.toolCallId)) return "result without a call"
      if (part.output.type === "text" && part.output.value === "running") running.add(part.toolCallId)
    }
  }
  return waiting.size > 0 ? "tool call without a result" : undefined
}

const READ = new Set(["text", "input", "output", "toolName"])

export const tokensOf = ({ prompt, tools = [], responseFormat }: Params): number => {
  const written = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value))
  const pieces = prompt.flatMap(({ content }) =>
    typeof content === "string"
      ? [content]
      : content.flatMap((part) => Object.entries(part).flatMap(([key, value]) => (READ.has(key) ? written(value) : [])))
  )
  return [...pieces, ...tools, responseFormat ?? ""].reduce<number>((sum, each) => sum + countTokens(written(each)), 0)
}

const streamed = (part: Content, index: number): Array<StreamPart> => {
  if (part.type !== "text" && part.type !== "reasoning") return [part]
  const id = String(index)
  const { type, text, ...atTheEnd } = part
  return [
    { type: `${type}-start`, id },
    ...text.split(/(?<= )/).map((delta) => ({ type: `${type}-delta` as const, id, delta })),
    { type: `${type}-end`, id, ...atTheEnd }
  ]
}

export interface Options {
  readonly provider?: string
  readonly modelId?: string
  readonly contextWindow?: number
  /** Given the number of turns answered so far. */
  readonly reply?: (turn: number, params: Params) => Array<Content> | Promise<Array<Content>>
  readonly summary?: (params: Params) => Array<Content> | Promise<Array<Content>>
  /** What it reports, if not the request's own size. */
  readonly inputTokens?: (params: Params) => number
  readonly finish?: Generated["finishReason"]["unified"]
  /** Report a refusal as an error part after the stream has started, as some servers do. */
  readonly refusesInStream?: boolean
}

const asksForSummary = ({ prompt }: Params) => JSON.stringify(prompt.at(-1)).includes("Reply with the summary alone")

export const SUMMARY = "The agent has been reading files, and should go on."

export const strictModel = (options: Options = {}) => {
  const { contextWindow = Infinity, reply = () => [text("Done.")], summary = () => [text(SUMMARY)] } = options
  const turns: Array<Params> = []
  const summaries: Array<Params> = []
  const refusals: Array<APICallError> = []

  const doGenerate = async (params: Params): Promise<Generated> => {
    params.abortSignal?.throwIfAborted()
    const tokens = tokensOf(params)
    const tooLong = tokens > contextWindow && `prompt is too long: ${tokens} tokens > ${contextWindow} maximum`
    const reason = fault(params) ?? tooLong
    if (reason) throw refusals[refusals.push(refusal(400, reason)) - 1]
    const content = await (asksForSummary(params)
      ? (summaries.push(params), summary(params))
      : reply(turns.push(params) - 1, params))
    const unified = options.finish ?? (content.some((part) => part.type === "tool-call") ? "tool-calls" : "stop")
    return {
      content,
      finishReason: { unified, raw: undefined },
      usage: usage(options.inputTokens?.(params) ?? tokens),
      warnings: []
    }
  }

  const model: LanguageModelV4 = {
    specificationVersion: "v4",
    provider: options.provider ?? "strict",
    modelId: options.modelId ?? "strict-1",
    supportedUrls: { "*/*": [/./] },
    doGenerate,
    doStream: async (params) => {
      const parts = await doGenerate(params).then(
        ({ content, finishReason, usage }): Array<StreamPart> => [
          ...content.flatMap(streamed),
          { type: "finish", finishReason, usage }
        ],
        (error): Array<StreamPart> => {
          if (options.refusesInStream) return [{ type: "error", error: { message: error.message } }]
          throw error
        }
      )
      return { stream: streamOf([{ type: "stream-start", warnings: [] }, ...parts]) }
    }
  }
  return Object.assign(model, { turns, summaries, refusals })
}

export const streamOf = (chunks: Array<StreamPart>) =>
  simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null })

/** A reply that comes only as an abort does. */
export const hanging = () => {
  const started = Promise.withResolvers<Params>()
  const reply = (params: Params) =>
    new Promise<never>((_, reject) => {
      params.abortSignal?.addEventListener("abort", () => reject(params.abortSignal?.reason))
      started.resolve(params)
    })
  return { started: started.promise, reply }
}

/** About `words` tokens of prose that differs for each `seed`. */
export const prose = (seed: number, words: number) => {
  const vocabulary = "the river stone light over under green small house north wind table paper".split(" ")
  return `${seed}: ${Array.from({ length: words }, (_, i) => vocabulary[(i * i + seed * i) % vocabulary.length]).join(" ")}`
}
