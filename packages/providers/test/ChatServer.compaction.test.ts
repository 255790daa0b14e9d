import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import type { LanguageModel } from "effect/ai"
import { createHash } from "node:crypto"
import { Compaction, CompactionEvent, Pipeline, Session } from "pleat"
import { ChatServer } from "pleat/providers"
import { EventRecorder } from "pleat/testing"
import { compat, converse, routed } from "./chat/models.ts"
import { type Behaviour, type Body, chatServer, isSummary, type Message, tokensOf } from "./chat/server.ts"

const WINDOW = 4096
const TURNS = 24

const hold = (model: Layer.Layer<LanguageModel.LanguageModel>, streaming: boolean, contextWindow?: number) => {
  const recorder = EventRecorder.make()
  return converse(TURNS, streaming).pipe(
    Effect.andThen(
      Effect.all({
        compactions: recorder.of(CompactionEvent.Compacted),
        learned: recorder.of(CompactionEvent.WindowLearned)
      })
    ),
    Session.withId("chat"),
    Effect.provide(Layer.provide(Pipeline.layer([Compaction.middleware({ contextWindow }), recorder]), model))
  )
}

const refusing = (message: string, status = 400) => ({ status, body: { error: { code: 400, message } } })
const replies = ({ messages }: Body) => messages.filter(({ role }) => role === "assistant")

describe.each([false, true])("a conversation of several windows (streaming: %s)", (streaming) => {
  it.effect.each([400, 200])("learns the window from an overflow sent with status %i", (status) =>
    Effect.gen(function* () {
      const overflow = (size: number) =>
        `This model's maximum context length is ${WINDOW} tokens. However, your request has ${size} input tokens.`
      const server = yield* chatServer({
        refuse: ({ messages }) =>
          tokensOf(messages) > WINDOW ? refusing(overflow(tokensOf(messages)), status) : undefined
      })
      const { compactions, learned } = yield* hold(compat(ChatServer.vllm, "any", server), streaming)
      expect(learned).toMatchObject([{ from: "overflow", limit: WINDOW }])
      expect(server.refused).toHaveLength(1)
      expect(compactions.length).toBeGreaterThan(2)
    })
  )

  const shorten: Behaviour["shorten"] = (messages) =>
    messages.slice(messages.findIndex((_, i) => tokensOf(messages.slice(i)) <= WINDOW))
  const tooLong = ({ messages }: Body) => tokensOf(messages) > WINDOW

  it.effect("is never shortened by an Ollama that tells its window", () =>
    Effect.gen(function* () {
      const routes = { "/api/ps": () => ({ models: [{ name: "qwen3:latest", context_length: WINDOW }] }) }
      const server = yield* chatServer({ routes, shorten })
      const { compactions } = yield* hold(compat(ChatServer.ollama, "qwen3", server), streaming)
      expect(compactions.length).toBeGreaterThan(2)
      expect(server.requests.filter(tooLong)).toHaveLength(0)
    })
  )

  it.effect("notices a server that shortens it silently, and stays inside from then on", () =>
    Effect.gen(function* () {
      const server = yield* chatServer({ shorten })
      const { learned } = yield* hold(compat(ChatServer.ollama, "qwen3", server), streaming, 32_000)
      expect(learned[0]).toMatchObject({ from: "truncation" })
      expect(learned.at(-1)!.limit).toBeGreaterThan(WINDOW * 0.75)
      expect(server.requests.slice(-TURNS / 2).filter(tooLong)).toHaveLength(0)
    })
  )

  it.effect("keeps DeepSeek's reasoning on every reply that is sent back", () =>
    Effect.gen(function* () {
      const server = yield* chatServer({ decorate: (reply) => ({ ...reply, reasoning_content: "Hm." }) })
      const { compactions } = yield* hold(compat(ChatServer.deepSeek, "deepseek-v4-pro", server), streaming, WINDOW)
      expect(compactions.length).toBeGreaterThan(2)
      expect(new Set(server.requests.flatMap(replies).map((reply) => reply.reasoning_content))).toEqual(
        new Set(["Hm."])
      )
    })
  )

  it.effect("keeps Gemini's signature on every call that is sent back", () =>
    Effect.gen(function* () {
      const signed = (call: Record<string, unknown>) => ({ google: { thought_signature: `signed ${call.id}` } })
      const server = yield* chatServer({
        decorate: ({ tool_calls, ...reply }) =>
          tool_calls
            ? { ...reply, tool_calls: tool_calls.map((call) => ({ ...call, extra_content: signed(call) })) }
            : reply
      })
      const { compactions } = yield* hold(compat(ChatServer.hosted, "gemini-3.5-flash", server), streaming, WINDOW)
      const calls = server.requests.flatMap(replies).flatMap((reply) => reply.tool_calls ?? [])
      expect(compactions.length).toBeGreaterThan(2)
      expect(calls.length).toBeGreaterThan(TURNS)
      expect(calls.map((call) => call.extra_content)).toEqual(calls.map(signed))
    })
  )

  describe("with Claude behind OpenRouter, whose thinking is signed over what came before", () => {
    const signatureOver = (messages: Body["messages"]) =>
      createHash("sha1")
        .update(JSON.stringify(messages.map(({ content }) => content)))
        .digest("hex")
    const signaturesOf = (message: Message) =>
      ((message.reasoning_details ?? []) as Array<{ signature: string }>).map(({ signature }) => signature)
    const claude: Behaviour = {
      decorate: (reply, { messages }) => ({
        ...reply,
        reasoning_details: [
          {
            type: "reasoning.text",
            text: `Step ${signatureOver(messages)}.`,
            signature: signatureOver(messages),
            format: "anthropic-claude-v1",
            index: 0
          }
        ]
      }),
      refuse: ({ messages }) =>
        messages.some((message, i) =>
          signaturesOf(message).some((each) => each !== signatureOver(messages.slice(0, i)))
        )
          ? refusing("A thinking block is bound to a different conversation.")
          : undefined
    }

    it.effect("is never refused, and still sends back the thinking that is valid", () =>
      Effect.gen(function* () {
        const server = yield* chatServer(claude)
        const { compactions } = yield* hold(routed("anthropic/claude-opus-5.6", server), streaming, WINDOW)
        expect(compactions.length).toBeGreaterThan(2)
        expect(server.refused).toHaveLength(0)
        const late = server.requests.slice(-8).filter((body) => !isSummary(body))
        expect(late.flatMap(replies).flatMap(signaturesOf).length).toBeGreaterThan(0)
      })
    )

    it.effect("is refused only once under a name that the catalogue does not know", () =>
      Effect.gen(function* () {
        const server = yield* chatServer(claude)
        const { compactions } = yield* hold(routed("acme/alias", server), streaming, WINDOW)
        expect(compactions.length).toBeGreaterThan(2)
        expect(server.refused).toHaveLength(1)
      })
    )
  })
})
