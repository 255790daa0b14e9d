/** Has the compiler check what the layers really send, and what the stand-ins reply, against the vendors' SDKs. */
import { expect, it, onTestFinished } from "@effect/vitest"
import { Effect, Layer, Schema } from "effect"
import { LanguageModel, Prompt, Tool, Toolkit } from "effect/ai"
import { spawnSync } from "node:child_process"
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { Anthropic, ChatCompletions, OpenAi } from "pleat/providers"
import { ask, asSummary, compactNatively, converse, labelledClient, opening, pages, Read } from "./agent.ts"
import * as Claude from "./anthropic.ts"
import * as Gpt from "./openai.ts"

const root = resolve(import.meta.dirname, "../../../..")

const withMedia = Prompt.concat(opening, [
  {
    role: "user",
    content: [
      { type: "file", mediaType: "image/png", data: Uint8Array.of(1, 2, 3) },
      { type: "file", mediaType: "image/*", data: new URL("https://example.com/mill.jpg") },
      { type: "file", mediaType: "application/pdf", fileName: "mill.pdf", data: "JVBERg==" }
    ]
  },
  { role: "assistant", content: [{ type: "tool-call", id: "a", name: "read", params: { page: 0 } }] },
  { role: "tool", content: [{ type: "tool-result", id: "a", name: "read", isFailure: true, result: "No such page" }] }
])

const Strict = Toolkit.make(Read.annotate(Tool.Strict, true))

/** One request of each kind. The stand-ins write no JSON, so the call for an object fails once it has been sent. */
const exercise = (model: ReturnType<typeof Anthropic.layer>) =>
  Effect.gen(function* () {
    const prompt = yield* converse(withMedia, 4, true)
    const summary = asSummary({ maxOutputTokens: 2000, reasoningEffort: "low", verbosity: "low" })
    yield* ask(Prompt.concat(prompt, "Summarise."), false).pipe(summary)
    for (const toolChoice of ["none", "required", { tool: "read" }] as const) {
      yield* LanguageModel.generateText({ prompt: "Hi", toolkit: Strict, toolChoice, disableToolCallResolution: true })
    }
    yield* Effect.flip(LanguageModel.generateObject({ prompt: "Hi", schema: Schema.Struct({ title: Schema.String }) }))
    // Above the lowest threshold that Anthropic takes.
    const long = Prompt.concat(prompt, "word ".repeat(41_000))
    const { messages } = yield* compactNatively({ prompt: long, tools: [Read] }, { instructions: "Keep page numbers." })
    yield* converse(Prompt.concat(opening, Prompt.fromMessages(messages)), 1)
  }).pipe(Effect.provide([Layer.provide(model, labelledClient), pages()]))

/** The compiler's complaints about `source` and the stand-ins. */
const compile = (source: string) => {
  const folder = mkdtempSync(join(tmpdir(), "pleat-sdk-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const config = {
    extends: `${root}/tsconfig.base.json`,
    compilerOptions: { types: ["node"], typeRoots: [`${root}/node_modules/@types`] },
    files: ["requests.mts", `${import.meta.dirname}/anthropic.ts`, `${import.meta.dirname}/openai.ts`]
  }
  symlinkSync(`${root}/packages/providers/node_modules`, join(folder, "node_modules"))
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config))
  writeFileSync(join(folder, "requests.mts"), source)
  return spawnSync(`${root}/node_modules/.bin/tsc`, ["--pretty", "false"], { cwd: folder, encoding: "utf8" }).stdout
}

const IMPORTS = `
import type { MessageCreateParams } from "@anthropic-ai/sdk/resources/beta/messages/messages"
import type { ChatCompletionCreateParams } from "openai/resources/chat/completions/completions"
import type { ResponseCompactParams, ResponseCreateParams } from "openai/resources/responses/responses"`

const TYPES: Record<string, string> = {
  "/v1/messages": "MessageCreateParams",
  "/v1/responses": "ResponseCreateParams",
  "/v1/responses/compact": "ResponseCompactParams",
  "/v1/chat/completions": "ChatCompletionCreateParams"
}

/** OpenAI asks for a window to be resent as it came, yet its type for a user's message lacks the id that came with it. */
const literal = (body: unknown) => JSON.stringify(body).replace(/"id":"msg_\d+_\d+",/g, "")

it.effect("sends nothing that the vendors' SDK types do not allow, and is tested with replies of those types", () =>
  Effect.gen(function* () {
    const [claude, gpt] = [yield* Claude.start({ bound: false }), yield* Gpt.start()]
    const onClaude = { model: "claude-opus-5-6", baseUrl: claude.baseUrl }
    yield* exercise(Anthropic.layer({ ...onClaude, thinking: "adaptive", nativeCompaction: "on-demand", cache: "1h" }))
    yield* exercise(Anthropic.layer({ ...onClaude, thinking: 1024, nativeCompaction: "threshold" }))
    yield* exercise(OpenAi.layer({ model: "gpt-5.6-sol", baseUrl: gpt.baseUrl, nativeCompaction: true }))
    const chat = ChatCompletions.encodeRequest({ model: "any", prompt: withMedia, tools: [Read] })
    // Shows that the compiler runs, and minds a field too many.
    const wrong = { model: "any", max_tokens: 1, messages: [{ role: "user", content: "Hi", misspelt: true }] }

    const requests = [
      ...claude.requests,
      ...gpt.requests,
      { path: "/v1/chat/completions", body: chat },
      { path: "/v1/messages", body: wrong }
    ]
    const lines = requests.map(({ body, path }) => `void (${literal(body)} satisfies ${TYPES[path]})`)
    expect(compile([IMPORTS, ...lines].join("\n")).match(/^\S.*/gm)).toEqual([expect.stringContaining("misspelt")])

    const image = { type: "base64", media_type: "image/png", data: "AQID" }
    expect(claude.requests[0]?.body.messages[0]?.content).toMatchObject([
      { type: "image", source: image },
      { type: "image", source: { url: "https://example.com/mill.jpg" } },
      { type: "document", title: "mill.pdf", source: { media_type: "application/pdf", data: "JVBERg==" } }
    ])
    expect(gpt.requests[0]?.body.input[1]).toHaveProperty("content", [
      { type: "input_image", image_url: "data:image/png;base64,AQID", detail: "auto" },
      { type: "input_image", image_url: "https://example.com/mill.jpg", detail: "auto" },
      { type: "input_file", filename: "mill.pdf", file_data: "data:application/pdf;base64,JVBERg==" }
    ])
  })
)
