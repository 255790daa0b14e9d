import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Prompt } from "effect/ai"
import * as Recording from "../src/formats/recording.ts"
import * as Ledger from "../src/replay/ledger.ts"

const line = "const total = prices.reduce((sum, price) => sum + price, 0)"
const call = (id: string, input: object) => ({
  role: "assistant",
  content: [{ type: "tool_use", id, name: "t", input }]
})

const body = {
  messages: [
    { role: "user", content: "Fix the total." },
    call("a", { path: "cart.ts" }),
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: `1\tsumPrices\n2\t  ${line}` }] },
    { role: "user", content: "Keep it\nsmall." },
    call("b", { path: "cart.ts", in: "sumPrices", old: line, new: "freshName" })
  ]
}
const recording = Effect.runSync(Recording.parse(Buffer.from(JSON.stringify(body))))

const figuresWith = (secondRequest: ReadonlyArray<Prompt.Message>) => {
  const ledger = Ledger.make(recording)
  ledger.turn(recording.messages.slice(0, 1), { input: 1000, cacheRead: 0 })
  ledger.summary({ input: 1200, cacheRead: 1000 })
  ledger.turn(secondRequest, { input: 800, cacheRead: 400 })
  return ledger.figures()
}

it("bills cache reads, cache writes and summaries at their prices", () => {
  expect(figuresWith(recording.messages.slice(0, 4))).toMatchObject({
    summaryCost: 100 + 200 + 5000,
    cost: 1250 + 5300 + 40 + 500,
    cacheShare: 1400 / 3000,
    peakTokens: 1200
  })
})

it("finds everything kept in a whole history, and does not count a name that is new", () => {
  expect(figuresWith(recording.messages.slice(0, 4))).toMatchObject({
    names: { kept: 2, of: 2 },
    userMessages: { kept: 2, of: 2 },
    rereads: 0
  })
})

it("counts what a request lacks, and bills a call to read a quoted result again", () => {
  const figures = figuresWith(Prompt.make("Read cart.ts. The user said: Keep it small.").content)
  expect(figures).toMatchObject({ names: { kept: 1, of: 2 }, userMessages: { kept: 1, of: 2 }, rereads: 1 })
  expect(figures.rereadCost).toBeGreaterThan(80 + 500)
  expect(figures.cost).toBe(7090 + figures.rereadCost)
})
