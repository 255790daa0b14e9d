/**
 * A scripted model behind a provider as strict as a real one. It counts with o200k, refuses what providers refuse,
 * reports usage and has a prefix cache.
 */
import type { Facts } from "@pleat/core/ModelProfile"
import { NativeCompactor } from "@pleat/core/NativeCompactor"
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Response from "effect/ai/Response"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Meter from "./internal/meter.ts"
import * as Parts from "./internal/parts.ts"
import * as PrefixCache from "./internal/prefixCache.ts"
import * as Shape from "./internal/shape.ts"
import * as Stage from "./internal/stage.ts"
import type * as ScriptedModel from "./ScriptedModel.ts"

export interface Options extends ScriptedModel.Options {
  /** Input and output together. Default: the profile's, else 200,000. */
  readonly contextWindow?: number | undefined
  /** The provider keeps to the limits and rules given here. Its cache lasts five minutes by default. */
  readonly profile?: Facts | undefined
  /** Leave the token and byte limits out of the profile, so that they can only be learned from errors. */
  readonly hideLimits?: boolean | undefined
  /** Drop the oldest messages of a prompt that is too long, and say nothing, as Ollama does. */
  readonly truncates?: boolean | undefined
  /** This model's tokens for each o200k token. The profile does not tell. Default: 1. */
  readonly tokenMultiplier?: number | undefined
  /** Offer a `NativeCompactor`. It takes its replies from `summaries`. */
  readonly native?: boolean | { readonly minTokens?: number | undefined } | undefined
}

export interface SimulatedModel extends ScriptedModel.ScriptedModel {
  /** A text's tokens, as this provider counts them. */
  readonly count: (text: string) => number
}

const OPAQUE_FORMAT = "pleat/simulated"

const total = (blocks: ReadonlyArray<Meter.Block>, unit: "tokens" | "bytes") =>
  blocks.reduce((sum, block) => sum + block[unit], 0)

const overflow = (input: number, output: number, { contextWindow = Infinity, maxInputTokens = Infinity }: Facts) => {
  const limit = Math.min(contextWindow, maxInputTokens)
  if (input > limit) return `prompt is too long: ${input} tokens > ${limit} maximum`
  if (input + output <= contextWindow) return undefined
  return `input length and \`max_tokens\` exceed context limit: ${input} + ${output} > ${contextWindow}`
}

/** Drops the oldest messages until `excess` tokens are gone. System messages and the last message stay. */
const truncate = (messages: ReadonlyArray<Prompt.Message>, excess: number, tokensOf: (m: Prompt.Message) => number) =>
  messages.filter((message, index) => {
    if (excess <= 0 || message.role === "system" || index === messages.length - 1) return true
    excess -= tokensOf(message)
    return false
  })

/** A compaction block stands for all that precedes it, but for the system messages. */
const sinceCompaction = (messages: ReadonlyArray<Prompt.Message>) => {
  const start = messages.findLastIndex(
    (message) => message.role !== "system" && message.content.some((part) => Opaque.of(part)?.kind === "compaction")
  )
  return start <= 0 ? messages : messages.filter(({ role }, index) => index >= start || role === "system")
}

/** The signature for the next reply, or nothing if the request holds one that was made over another prefix. */
const sign = (messages: ReadonlyArray<Prompt.Message>, tools: Meter.Block, blocks: ReadonlyArray<Meter.Block>) => {
  let signature = tools.signed
  for (const [index, message] of messages.entries()) {
    const isStale = (part: Prompt.Part) => (part.options[Parts.SIGNATURE] ?? signature) !== signature
    if (message.role === "assistant" && message.content.some(isStale)) return undefined
    signature = Meter.hash(String(blocks[index]?.signed), signature)
  }
  return signature
}

const provider = (options: Options, facts: Facts, meter: ReturnType<typeof Meter.make>): Stage.Provider => {
  const { contextWindow = Infinity, cacheTtlMillis = 0 } = facts
  const cache = PrefixCache.make(cacheTtlMillis)

  return Effect.fnUntraced(function* (request, next) {
    const fault = Shape.fault(request.prompt.content, facts.opaqueFormat)
    if (fault !== undefined) return yield* Stage.refusal(fault)

    let messages = request.prompt.content
    const tools = meter.tools(request)
    let blocks = messages.map(meter.message)
    if (tools.bytes + total(blocks, "bytes") > (facts.maxRequestBytes ?? Infinity)) {
      return yield* Stage.refusal("request_too_large: Request exceeds the maximum allowed number of bytes.", 413)
    }

    const signature = facts.reasoning === "bound" ? sign(messages, tools, blocks) : undefined
    if (facts.reasoning === "bound" && signature === undefined) {
      return yield* Stage.refusal("Invalid `signature` in `thinking` block: it is bound to a different conversation.")
    }

    messages = sinceCompaction(messages)
    blocks = messages.map(meter.message)
    let input = tools.tokens + total(blocks, "tokens")
    if (options.truncates) {
      messages = truncate(messages, input - contextWindow, (message) => meter.message(message).tokens)
      blocks = messages.map(meter.message)
      input = Math.min(contextWindow, tools.tokens + total(blocks, "tokens"))
    } else {
      const tooLong = overflow(input, request.maxOutputTokens ?? facts.outputLimit ?? 0, facts)
      if (tooLong !== undefined) return yield* Stage.refusal(tooLong)
    }

    const reply = yield* next
    if (reply.fail !== undefined) return { ...reply, signature }

    // The tool choice stands between the system prompt and the messages, so changing it loses only the latter.
    const choice = {
      tokens: 0,
      hash: facts.cacheSurvivesToolChoice ? 0 : Meter.hash(JSON.stringify(request.toolChoice))
    }
    const firstTurn = messages.findIndex(({ role }) => role !== "system")
    const prefixes = [tools, ...blocks.slice(0, firstTurn), choice, ...blocks.slice(firstTurn)]
    const cacheRead = Math.min(input, cache(prefixes, yield* Clock.currentTimeMillis))
    const reasoning = meter.count(reply.reasoning ?? "")
    const calls = (reply.toolCalls ?? []).map(({ name, params }) => name + JSON.stringify(params ?? {}))
    const output = reasoning + meter.count((reply.text ?? "") + calls.join(""))
    const cacheWrite = cacheTtlMillis > 0 ? input - cacheRead : 0
    return { ...reply, signature, usage: { input, cacheRead, cacheWrite, output, reasoning, ...reply.usage } }
  })
}

const nativeCompactor = (answer: ReturnType<typeof Stage.make>["answer"], minTokens: number | undefined) =>
  Layer.succeed(NativeCompactor, {
    options: ["instructions", "maxOutputTokens"],
    minTokens,
    keepsReasoning: false,
    compact: Effect.fnUntraced(function* (request, { maxOutputTokens }) {
      const toolChoice = request.toolChoice ?? (request.tools.length > 0 ? "auto" : "none")
      const { reply, error } = yield* answer({
        ...request,
        toolChoice,
        maxOutputTokens,
        purpose: "summary",
        method: "compact"
      })
      if (error !== undefined) return yield* error
      if (!reply.text) return yield* Stage.refusal("The compaction returned no summary.")
      const tokens = reply.usage?.output ?? 0
      const part = Opaque.part({ format: OPAQUE_FORMAT, kind: "compaction", item: { content: reply.text }, tokens })
      return {
        messages: [Prompt.assistantMessage({ content: [part] })],
        usage: new Response.Usage(Parts.usage(reply.usage))
      }
    })
  })

export const make = (options: Options = {}): SimulatedModel => {
  const { provider: providerName = "test", model: modelName = "simulated", native, tokenMultiplier = 1 } = options
  const facts: Facts = {
    cacheTtlMillis: 300_000,
    ...(native ? { opaqueFormat: OPAQUE_FORMAT } : {}),
    tuning: ["maxOutputTokens", "reasoningEffort", "verbosity"],
    ...options.profile,
    contextWindow: options.contextWindow ?? options.profile?.contextWindow ?? 200_000
  }
  for (const [name, value = 1] of Object.entries({ contextWindow: facts.contextWindow, tokenMultiplier })) {
    if (!(value > 0)) throw new RangeError(`The simulated model's ${name} must be above zero, and is ${value}.`)
  }
  const hidden = { contextWindow: undefined, maxInputTokens: undefined, maxRequestBytes: undefined }
  const profile = options.hideLimits ? { ...facts, ...hidden } : facts
  const meter = Meter.make({ ...facts, provider: providerName, model: modelName }, tokenMultiplier)
  const { model, answer } = Stage.make({ ...options, model: modelName, profile }, provider(options, facts, meter))
  const layer = native
    ? Layer.merge(model.layer, nativeCompactor(answer, native === true ? undefined : native.minTokens))
    : model.layer
  return Object.assign(model, { layer, count: meter.count })
}
