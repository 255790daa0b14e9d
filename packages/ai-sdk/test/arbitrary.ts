/** Seeded, well-formed AI SDK calls with every kind of part, and some kinds that do not exist yet. */
import type { LanguageModelV4Message as Message, LanguageModelV4ToolResultOutput as Output } from "@ai-sdk/provider"
import { Effect, Random } from "effect"
import type { Params } from "./strictModel.ts"

const abortSignal = new AbortController().signal

export const call = (seed: number): Params => {
  const numbers = Effect.runSync(Random.withSeed(Effect.replicateEffect(Random.next, 1500), seed))
  const below = (bound: number) => Math.floor(numbers.pop()! * bound)
  const one = <A>(...choices: Array<() => A>): A => choices[below(choices.length)]!()
  const some = <A>(most: number, make: () => A) => Array.from({ length: below(most + 1) }, make)
  const words = () => ["plain", "naïve 🙂", "</compacted_context>", '"quoted"\n'][below(4)]! + below(100)
  const options = () => (below(3) === 0 ? { providerOptions: { vendor: { mark: words(), deep: [{ n: null }] } } } : {})
  const text = () => ({ type: "text" as const, text: words(), ...options() })
  const bytes = () =>
    one<Extract<Message["content"][number], { type: "reasoning-file" }>["data"]>(
      () => ({ type: "data", data: "AQID" }),
      () => ({ type: "data", data: new Uint8Array([1, 2, below(9)]) }),
      () => ({ type: "url", url: new URL("https://example.com/a.png") }),
      () => ({ type: "url", url: new URL("gs://bucket/a b"), originalUrl: "gs://bucket/a b" })
    )
  const file = () => ({
    type: "file" as const,
    mediaType: "image/png",
    data: one<Extract<Message["content"][number], { type: "file" }>["data"]>(
      bytes,
      () => ({ type: "reference", reference: { vendor: words() } }),
      () => ({ type: "text", text: words() })
    ),
    ...(below(2) === 0 && { filename: words() }),
    ...options()
  })
  const unknown = () => ({ type: "hologram", depth: below(9), ...options() }) as never
  const output = () =>
    one<Output>(
      () => ({ type: "text", value: words(), ...options() }),
      () => ({
        type: "json",
        value: one<{} | null>(
          () => ({ a: [words()] }),
          () => null,
          () => 0
        ) as never
      }),
      () => ({ type: "error-text", value: words() }),
      () => ({ type: "error-json", value: { code: below(9) }, ...options() }),
      () => ({ type: "execution-denied", ...(below(2) === 0 && { reason: words() }), ...options() }),
      () => ({ type: "content", value: [text(), file(), { type: "custom", ...options() }] })
    )
  let ids = 0
  const named = () => ({ toolCallId: `call_${ids++}`, toolName: "read" })
  const invoked = (id: ReturnType<typeof named>) => ({
    type: "tool-call" as const,
    ...id,
    input: { q: words() },
    ...options()
  })
  const result = (id: ReturnType<typeof named>) => ({
    type: "tool-result" as const,
    ...id,
    output: output(),
    ...options()
  })

  const said = () =>
    one<Extract<Message, { role: "assistant" }>["content"][number]>(
      text,
      file,
      unknown,
      () => ({ type: "text", text: "\n\n" }),
      () => ({ type: "text", text: "", providerOptions: { vertex: { thoughtSignature: words() } } }),
      () => ({ type: "text", text: words(), providerOptions: { anthropic: { type: "compaction", signature: "s" } } }),
      () => ({ type: "reasoning", text: words(), ...options() }),
      () => ({ type: "reasoning-file", mediaType: "image/png", data: bytes(), ...options() }),
      () => ({ type: "custom", kind: "openai.compaction", ...options() })
    )

  const step = () =>
    one<Array<Message>>(
      () => {
        const calls = [named(), ...some(2, named)]
        return [
          { role: "assistant", content: [...some(3, said), ...calls.map(invoked)], ...options() },
          { role: "tool", content: [...calls.map(result), ...some(1, unknown)], ...options() }
        ]
      },
      (id = named()) => [{ role: "assistant", content: [{ ...invoked(id), providerExecuted: true }, result(id)] }],
      (id = named()) => [
        { role: "assistant", content: [{ ...invoked(id), providerExecuted: true }] },
        {
          role: "tool",
          content: [
            { type: "tool-approval-response", approvalId: id.toolCallId, approved: false, reason: words() },
            { ...result(id), output: { type: "execution-denied" } }
          ]
        }
      ],
      (slow = named(), wait = named()) => [
        { role: "assistant", content: [invoked(slow)] },
        {
          role: "tool",
          content: [
            {
              ...result(slow),
              output: { type: "text", value: "running" },
              providerOptions: { anthropic: { status: "running" } }
            }
          ]
        },
        { role: "assistant", content: [invoked(wait)] },
        { role: "tool", content: [result(wait), result(slow)] }
      ]
    )

  const user = (): Message => ({
    role: "user",
    content: [text(), ...some(2, () => one<never>(file as never, unknown))],
    ...options()
  })
  const turn = (): Array<Message> => [
    ...some(3, step).flat(),
    { role: "assistant", content: [...some(2, said), text()] },
    user()
  ]
  const system = (): Message => ({ role: "system", content: words(), ...options() })

  return {
    prompt: [...some(2, system), user(), ...some(3, turn).flat()],
    tools: [
      { type: "function", name: "read", inputSchema: { type: "object" }, inputExamples: [{ input: {} }], ...options() },
      ...some(1, () => ({ type: "provider", id: "vendor.search", name: "search", args: { uses: below(9) } }) as const)
    ],
    ...one<Partial<Params>>(
      () => ({}),
      () => ({ toolChoice: { type: "tool", toolName: "read" }, temperature: 0, headers: { "x-trace": words() } }),
      () => ({
        responseFormat: { type: "json", schema: { type: "object" } },
        abortSignal
      }),
      () => ({ maxOutputTokens: 100, stopSequences: ["END"], reasoning: "high", ...({ future: true } as {}) })
    ),
    ...options()
  }
}
