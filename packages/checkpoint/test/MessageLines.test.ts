import { expect, it } from "@effect/vitest"
import { Effect, Random } from "effect"
import { Prompt } from "effect/ai"
import { MessageLines } from "pleat"
import { assistant, user } from "./support/samples.ts"

const LEAVES = [undefined, null, true, -0, 1.5, NaN, -Infinity, 7n, "", "\0\uD800\n", "bytes", "object", "undefined"]
const OBJECTS = [new Date(9), new URL("https://example.com/a"), Uint8Array.of(0, 255)]
const KEYS = ["a", "$pleat", "value", "__proto__", "_tag", "toJSON", "options", "content"]

const anyValue = Effect.fnUntraced(function* (depth: number): Effect.fn.Return<unknown> {
  const size = yield* Random.nextIntBetween(0, 4)
  if (depth === 0 || size === 0) return (yield* Random.shuffle([...LEAVES, ...OBJECTS]))[0]
  const values = yield* Effect.replicateEffect(anyValue(depth - 1), size)
  const keys = yield* Random.shuffle(KEYS)
  return (yield* Random.nextBoolean) ? values : Object.fromEntries(values.map((value, index) => [keys[index], value]))
})

it.effect("brings back any tool result, keys in order", () =>
  Effect.gen(function* () {
    for (let run = 0; run < 300; run++) {
      const result = yield* anyValue(3)
      const part = Prompt.toolResultPart({ id: "1", name: "tool", isFailure: false, providerExecuted: false, result })
      const text = MessageLines.encode([Prompt.toolMessage({ content: [part] })])
      const decoded = yield* MessageLines.decode(text)
      expect(decoded).toStrictEqual([Prompt.toolMessage({ content: [part] })])
      expect(MessageLines.encode(decoded)).toBe(text)
      expect(text.isWellFormed() && !text.includes("\0")).toBe(true)
    }
  }).pipe(Random.withSeed(1))
)

it("writes ordinary messages as lines that Prompt.make reads", () => {
  const lines = MessageLines.encode([user("one\ntwo"), assistant("three")])
    .trimEnd()
    .split("\n")
  expect(Prompt.make(lines.map((line) => JSON.parse(line))).content).toEqual([user("one\ntwo"), assistant("three")])
})

it.effect("names a bad line without quoting it", () =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(MessageLines.decode(`${MessageLines.encode([user("fine")])}{"role":"private"}\n`))
    expect(error.line).toBe(2)
    expect(JSON.stringify(error) + error.message).not.toContain("private")
  })
)
