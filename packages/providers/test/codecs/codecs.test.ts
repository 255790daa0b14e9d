import { describe, expect, it } from "@effect/vitest"
import { Effect, Schema } from "effect"
import { Prompt, Tool } from "effect/ai"
import { Opaque } from "pleat"
import { AnthropicMessages, ChatCompletions, type Codec, OpenAiResponses } from "pleat/providers"
import { anthropicBody, chatBody, responsesBody, seeded } from "./bodies.ts"

const wire = (value: unknown) => JSON.parse(JSON.stringify(value))
const decode = (codec: Codec.Codec, body: unknown) => Effect.runSync(codec.decodeRequest(body))
const encode = (codec: Codec.Codec, prompt: Prompt.RawInput, tools: ReadonlyArray<Tool.Any> = []) =>
  wire(codec.encodeRequest({ prompt: Prompt.make(prompt), tools }))
const listOf = (body: Codec.Body) => (body.messages ?? body.input) as ReadonlyArray<unknown>

const formats = [
  { codec: AnthropicMessages, generate: anthropicBody },
  { codec: OpenAiResponses, generate: responsesBody },
  { codec: ChatCompletions, generate: chatBody }
]

const Stored = Schema.fromJsonString(Schema.toCodecJson(Prompt.Prompt))

/** What a model reads. Reasoning goes only to its own provider, and Chat Completions puts calls after all text. */
const readable = ({ content }: Prompt.Prompt) => {
  const said: Array<string> = []
  const tools: Array<unknown> = []
  for (const message of content) {
    if (message.role === "system") said.push(message.content)
    for (const part of message.role === "system" ? [] : message.content) {
      if (part.type === "text" && !Opaque.of(part)) said.push(part.text)
      if (part.type === "file") said.push(String(part.data))
      if (part.type === "tool-call") tools.push([part.id, part.params])
      if (part.type === "tool-result") tools.push(part.id)
    }
  }
  return { said, tools }
}

describe.each(formats)("$codec.format", ({ codec, generate }) => {
  const bodies = Array.from({ length: 60 }, (_, seed) => wire(generate(seeded(seed))))

  it("writes back the body that it read, faults and unknown blocks included, after storage as JSON too", () => {
    for (const body of bodies) {
      const request = decode(codec, body)
      expect(wire(codec.encodeRequest(request))).toEqual(body)
      const prompt = Schema.decodeSync(Stored)(Schema.encodeSync(Stored)(request.prompt))
      expect(wire(codec.encodeRequest({ ...request, prompt }))).toEqual(body)
    }
  })

  it.each(formats)("carries every text, file and call into $codec.format, and no opaque part", (other) => {
    for (const body of bodies) {
      const request = decode(codec, body)
      const translated = wire(other.codec.encodeRequest(request))
      expect(readable(decode(other.codec, translated).prompt)).toEqual(readable(request.prompt))
      if (other.codec !== codec) expect(JSON.stringify(translated)).not.toContain("sealed")
    }
  })

  it.each(formats)("encodes a longer prompt for $codec.format by adding to the end only", (other) => {
    for (const body of bodies) {
      const { prompt } = decode(codec, body)
      const all = listOf(encode(other.codec, prompt))
      for (let end = 0; end < prompt.content.length; end++) {
        const start = listOf(encode(other.codec, Prompt.fromMessages(prompt.content.slice(0, end))))
        expect(JSON.stringify(start)).toBe(JSON.stringify(all.slice(0, start.length)))
      }
    }
  })

  it("offers a tool whose parameters are a class as an object", () => {
    class Query extends Schema.Class<Query>("Query")({ words: Schema.String }) {}
    const [tool] = encode(codec, "Hi", [Tool.make("find", { parameters: Query })]).tools
    const schema = tool.input_schema ?? tool.parameters ?? tool.function.parameters
    expect(schema).toMatchObject({ type: "object", properties: { words: { type: "string" } } })
    expect(schema).not.toHaveProperty("$ref")
  })

  it("reads a file from bytes, base64 and a data URL alike", () => {
    const [first, ...rest] = [new Uint8Array([1, 2, 3]), "AQID", "data:image/png;base64,AQID"].map((data) =>
      encode(codec, [{ role: "user", content: [{ type: "file", mediaType: "image/png", data }] }])
    )
    expect(rest).toEqual([first, first])
    expect(JSON.stringify(first)).toContain("AQID")
  })

  it("describes in text a tool that another provider ran", () => {
    const ran = { id: "a", name: "search", providerExecuted: true }
    const content = [
      { type: "tool-call", ...ran, params: { q: "mills" } },
      { type: "tool-result", ...ran, isFailure: false, result: "two found" }
    ] as const
    const { prompt } = decode(codec, encode(codec, [{ role: "assistant", content }]))
    expect(readable(prompt).said).toEqual([expect.stringContaining("mills"), expect.stringContaining("two found")])
  })

  it.effect("refuses a malformed block, and says where it is", () =>
    Effect.gen(function* () {
      const broken = [{ role: "user", content: [{ type: "text" }, { type: "input_text" }] }]
      const error = yield* Effect.flip(codec.decodeRequest({ messages: broken, input: broken }))
      expect(error.message).toMatch(/\[0\]\["content"\]\[[01]\]/)
    })
  )
})

it("sends a call's new parameters, not the model's spelling of the old, once they are redacted", () => {
  const call = { id: "a", function: { name: "login", arguments: '{ "password": "hunter2" }' } }
  const [message] = decode(ChatCompletions, { messages: [{ role: "assistant", tool_calls: [call] }] }).prompt.content
  const content = (message as Prompt.AssistantMessage).content.map((part) => ({ ...part, params: { password: "*" } }))
  const redacted = Prompt.fromMessages([Prompt.assistantMessage({ content })])
  expect(encode(ChatCompletions, redacted).messages[0].tool_calls[0].function.arguments).toBe('{"password":"*"}')
})

it("takes an Anthropic compaction block for a compaction only if it has content", () => {
  const content = [
    { type: "compaction", content: "So far" },
    { type: "compaction", content: null }
  ]
  const [message] = decode(AnthropicMessages, { messages: [{ role: "assistant", content }] }).prompt.content
  expect((message as Prompt.AssistantMessage).content.map((part) => Opaque.of(part)?.kind)).toEqual([
    "compaction",
    "other"
  ])
})

it("parts an Anthropic user message into its results and its text, and names the results", () => {
  const messages = [
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: {} }] },
    {
      role: "user",
      content: [
        { type: "tool_result", tool_use_id: "a" },
        { type: "text", text: "Stop" }
      ]
    }
  ]
  expect(decode(AnthropicMessages, { messages }).prompt.content.slice(1)).toMatchObject([
    { role: "tool", content: [{ name: "read", result: "" }] },
    { role: "user", content: [{ text: "Stop" }] }
  ])
})

it("replays thinking that @effect/ai-anthropic saved", () => {
  const options = { anthropic: { info: { type: "thinking", signature: "s" } } }
  const body = encode(AnthropicMessages, [{ role: "assistant", content: [{ type: "reasoning", text: "Hm", options }] }])
  expect(body.messages[0].content).toEqual([{ type: "thinking", thinking: "Hm", signature: "s" }])
})
