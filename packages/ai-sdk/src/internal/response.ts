/** An AI SDK model's reply as Effect's response parts. */
import type * as LanguageModel from "effect/ai/LanguageModel"
import * as Response from "effect/ai/Response"
import * as Tool from "effect/ai/Tool"
import * as Base64 from "effect/encoding/Base64"
import * as Result from "effect/Result"
import * as Carried from "./opaque.ts"
import * as Options from "./options.ts"
import type * as Sdk from "./sdk.ts"
import { continuesOnServer } from "./settings.ts"

type Common = Extract<Response.PartEncoded, Response.StreamPartEncoded>
type Finish = Pick<Sdk.Generated, "finishReason" | "usage" | "providerMetadata">

/** Effect takes whole numbers only, and a provider's odd count must not cost the reply. */
const count = (tokens: number | undefined) => (Number.isFinite(tokens) ? Math.round(Number(tokens)) : undefined)

const finish = ({ finishReason, usage, providerMetadata }: Finish): Response.FinishPartEncoded => ({
  type: "finish",
  // A reply that broke off must not pass for a whole one, least of all a summary.
  reason: finishReason.unified === "interrupted" ? "error" : finishReason.unified,
  usage: {
    inputTokens: {
      total: count(usage.inputTokens.total),
      uncached: count(usage.inputTokens.noCache),
      cacheRead: count(usage.inputTokens.cacheRead),
      cacheWrite: count(usage.inputTokens.cacheWrite)
    },
    outputTokens: {
      total: count(usage.outputTokens.total),
      text: count(usage.outputTokens.text),
      reasoning: count(usage.outputTokens.reasoning)
    }
  },
  metadata: Options.fromSdk(providerMetadata)
})

/** For a reply that goes to the caller undecoded. */
export const decodedFinish = (reply: Finish, params: Sdk.Params): Response.FinishPart => {
  const { reason, usage } = finish({ finishReason: reply.finishReason, usage: reply.usage })
  // A count of more than was sent would teach the pipeline that all text is several times its size.
  const inputTokens = continuesOnServer(params) ? {} : usage.inputTokens
  return Response.makePart("finish", { reason, usage: new Response.Usage({ ...usage, inputTokens }) })
}

const responseMetadata = ({ id, modelId, timestamp }: NonNullable<Sdk.Generated["response"]>): Common => ({
  type: "response-metadata",
  id,
  modelId,
  // Null for an invalid date.
  timestamp: timestamp?.toJSON() ?? undefined
})

/** Arguments that are not JSON stay text, and the toolkit refuses them by the tool's own failure mode. */
const paramsOf = (input: string): unknown =>
  input.trim() === ""
    ? {}
    : Result.getOrElse(
        Result.try(() => Tool.unsafeSecureJsonParse(input)),
        () => input
      )

/** The parts that arrive whole, streamed or not. */
const whole = (part: Sdk.Content | Sdk.StreamPart): Common | [] => {
  const providerMetadata = "providerMetadata" in part ? part.providerMetadata : undefined
  const metadata = Options.fromSdk(providerMetadata)
  switch (part.type) {
    case "tool-call": {
      const { toolCallId: id, toolName: name, providerExecuted = false } = part
      return { type: "tool-call", id, name, params: paramsOf(part.input), providerExecuted, metadata }
    }
    case "tool-result": {
      const { toolCallId: id, toolName: name, result, isError: isFailure = false, preliminary = false } = part
      return { type: "tool-result", id, name, result, isFailure, preliminary, providerExecuted: true, metadata }
    }
    case "file":
    case "reasoning-file": {
      if (part.data.type === "url") {
        // A file part holds bytes, and an address that a model gave is never fetched here.
        const url = part.data.url.href
        return { type: "source", sourceType: "url", id: url, url, title: part.mediaType, metadata }
      }
      const { data } = part.data
      return {
        type: "file",
        mediaType: part.mediaType,
        data: typeof data === "string" ? data : Base64.encode(data),
        metadata: part.type === "file" ? metadata : Options.fromSdk(providerMetadata, { reasoning: true })
      }
    }
    case "source": {
      const source = { type: "source", id: part.id, title: part.title ?? "", metadata } as const
      if (part.sourceType === "url") {
        return URL.canParse(part.url) ? { ...source, sourceType: "url", url: part.url } : []
      }
      const { mediaType, filename } = part
      return { ...source, sourceType: "document", mediaType, ...(filename !== undefined && { fileName: filename }) }
    }
    default:
      return []
  }
}

/** Who replied, and to what. */
export interface Exchange {
  readonly model: Sdk.Model
  readonly options: Pick<LanguageModel.ProviderOptions, "tools" | "responseFormat">
}

/**
 * Effect has no part for a custom one, and refuses a call that the provider ran with a tool that the toolkit lacks, as
 * on an MCP server. Such parts become metadata, in the form in which the AI SDK would send them back.
 */
const carried = (part: Sdk.Content | Sdk.StreamPart, { model, options }: Exchange) => {
  const carry = (sent: Sdk.Part, providerOptions?: Sdk.ProviderOptions) =>
    Carried.ofPart({ ...sent, ...(providerOptions && { providerOptions }) }, model)
  if (part.type === "custom") return carry({ type: part.type, kind: part.kind }, part.providerMetadata)
  if (part.type !== "tool-call" && part.type !== "tool-result") return undefined
  const { toolCallId, toolName, providerMetadata } = part
  if (options.tools.some(({ name }) => name === toolName)) return undefined
  if (part.type === "tool-result") {
    const output = { type: part.isError ? "error-json" : "json", value: part.result } as const
    return carry({ type: part.type, toolCallId, toolName, output }, providerMetadata)
  }
  const call = { type: part.type, toolCallId, toolName, input: paramsOf(part.input), providerExecuted: true }
  return part.providerExecuted ? carry(call, providerMetadata) : undefined
}

/** Effect's text has no field for citations. */
const metadataOf = (part: Sdk.Content | Sdk.StreamPart, { model }: Exchange) => ({
  ...Carried.ofText("providerMetadata" in part ? part.providerMetadata : undefined, model),
  ...("citations" in part && part.citations && Options.fromSdk(undefined, { citations: part.citations }))
})

const isPreliminary = (part: Sdk.Content | Sdk.StreamPart) => part.type === "tool-result" && part.preliminary

const content = (part: Sdk.Content, exchange: Exchange): Response.PartEncoded | [] => {
  const opaque = carried(part, exchange)
  if (opaque) return isPreliminary(part) ? [] : { type: "text", text: "", metadata: opaque }
  switch (part.type) {
    case "text":
    case "reasoning":
      return { type: part.type, text: part.text, metadata: metadataOf(part, exchange) }
    default:
      return whole(part)
  }
}

export const ofResult = (result: Sdk.Generated, exchange: Exchange): Array<Response.PartEncoded> => {
  // Effect reads the object from all the text, so drafts that came before it have to go.
  const text = exchange.options.responseFormat.type === "json" ? result.structuredOutputText : undefined
  const parts: Array<Sdk.Content> =
    text === undefined
      ? result.content
      : [...result.content.filter((part) => part.type !== "text"), { type: "text", text }]
  return [responseMetadata(result.response ?? {}), ...parts.flatMap((part) => content(part, exchange)), finish(result)]
}

export const ofStreamPart = (part: Sdk.StreamPart, exchange: Exchange): Array<Response.StreamPartEncoded> => {
  const opaque = carried(part, exchange)
  if (opaque) {
    const id = "pleat-opaque"
    return isPreliminary(part)
      ? []
      : [
          { type: "text-start", id, metadata: opaque },
          { type: "text-end", id }
        ]
  }
  const metadata = metadataOf(part, exchange)
  switch (part.type) {
    case "text-start":
    case "text-end":
    case "reasoning-start":
    case "reasoning-end":
      return [{ type: part.type, id: part.id, metadata }]
    case "text-delta":
    case "reasoning-delta":
      return [{ type: part.type, id: part.id, delta: part.delta, metadata }]
    case "tool-input-start": {
      const { id, toolName: name, providerExecuted = false } = part
      return [{ type: "tool-params-start", id, name, providerExecuted, metadata }]
    }
    case "tool-input-delta":
      return [{ type: "tool-params-delta", id: part.id, delta: part.delta, metadata }]
    case "tool-input-end":
      return [{ type: "tool-params-end", id: part.id, metadata }]
    case "response-metadata":
      return [responseMetadata(part)]
    case "finish":
      return [finish(part)]
    default:
      return [whole(part)].flat()
  }
}
