import { describe, expect, it } from "@effect/vitest"
import * as Calibration from "../src/Calibration.ts"
import * as Size from "../src/Size.ts"
import { random } from "./support.ts"

const start = Calibration.initial({ provider: "test", model: "test" })
const sized = (tokens: number, doubtful = 0, toolParts = 0): Size.Size => ({
  tokens: tokens + doubtful,
  doubtful,
  toolParts,
  bytes: 0
})

/** Steps of 50 to 1,000 estimated tokens, most with a tool call and its result. */
const steps = (seed: number, length: number, reasoning = 0) => {
  const next = random(seed)
  return Array.from({ length }, () => sized(50 + next(950), next(reasoning), next(4) === 0 ? 0 : 2))
}

/** Runs a conversation as compaction does. `provider` gives the count that it reports for the steps so far. */
const converse = (all: ReadonlyArray<Size.Size>, provider: (steps: ReadonlyArray<Size.Size>) => number) => {
  let calibration = start
  let anchor: Calibration.Report | undefined
  const calls = all.map((_, index) => {
    const sofar = all.slice(0, index + 1)
    const report = { size: Size.sum(sofar, (each) => each), tokens: Math.round(provider(sofar)) }
    const count = Calibration.count(calibration, report.size, anchor)
    const trusted = Calibration.trusts(calibration, report)
    if (trusted) [calibration, anchor] = [Calibration.learn(calibration, report, anchor), report]
    return { ...count, trusted, reported: report.tokens, estimated: report.size.tokens }
  })
  return { calibration, calls }
}

/** Each step is up to a tenth off, and always by the same amount. */
const honest =
  ({ ratio = 1, overhead = 0, billed = 1, prefix = 0 }) =>
  (sofar: ReadonlyArray<Size.Size>) =>
    sofar.reduce((total, { tokens, doubtful, toolParts }) => {
      const text = (tokens - doubtful) * ratio * (0.9 + (tokens % 21) / 100)
      return total + text + overhead * toolParts + billed * doubtful
    }, prefix)

const seeds = [1, 2, 3, 4, 5, 6, 7, 8]

describe("learning", () => {
  it.each([
    { ratio: 1.3, overhead: 45 },
    { ratio: 1, overhead: 0, prefix: 20_000 },
    { ratio: 1.1, overhead: 20, prefix: 1500, billed: 0 },
    { ratio: 0.75, overhead: 0 },
    { ratio: 4.2, overhead: 30, billed: 4.2 }
  ])("finds %j, trusts every report, and keeps `high` above them", (truth) => {
    for (const seed of seeds) {
      const { calibration, calls } = converse(steps(seed, 60, 300), honest(truth))
      expect(Math.abs(calibration.ratio / truth.ratio - 1)).toBeLessThan(0.1)
      expect(Math.abs(calibration.overhead - truth.overhead)).toBeLessThan(25 * truth.ratio)
      expect(calls.filter(({ trusted }) => !trusted)).toEqual([])
      expect(calls.slice(8).filter(({ high, reported }) => high < reported)).toEqual([])
    }
  })

  it("knows a byte-level tokenizer from one large report, or from the first growth after a tiny one", () => {
    const bytewise = (sofar: ReadonlyArray<Size.Size>) => 30 + 4 * Size.sum(sofar, (each) => each).tokens
    expect(converse([sized(3000)], bytewise).calibration.ratio).toBeCloseTo(4, 0)
    expect(converse([sized(10), sized(300)], bytewise).calibration.ratio).toBeCloseTo(4, 0)
  })

  it("does not take a provider's own instructions in a small first request for a costly tokenizer", () => {
    expect(converse([sized(250)], () => 900).calibration.ratio).toBeLessThan(1.2)
  })

  it("is not misled by a provider that drops all earlier reasoning now and then", () => {
    const dropping = (sofar: ReadonlyArray<Size.Size>) => {
      const turn = sofar.length - (sofar.length % 10)
      return honest({ billed: 0 })(sofar.slice(0, turn)) + honest({})(sofar.slice(turn))
    }
    for (const seed of seeds) {
      const { calibration, calls } = converse(steps(seed, 60, 2000), dropping)
      expect(Math.abs(calibration.ratio - 1)).toBeLessThan(0.15)
      expect(calls.filter(({ trusted }) => !trusted)).toEqual([])
    }
  })

  it.each([
    ["a constant 190,000", () => 190_000],
    ["a leap to 190,000", (sofar: ReadonlyArray<Size.Size>) => (sofar.length < 3 ? 300 * sofar.length : 190_000)],
    ["a constant 10", () => 10],
    ["zero", () => 0],
    ["no number", () => Number.NaN]
  ])("learns nothing from a mock that reports %s", (_, mock) => {
    const { calibration } = converse(Array(8).fill(sized(300)), mock)
    expect(Calibration.count(calibration, sized(1000)).tokens).toBe(1000)
  })
})

describe("a count", () => {
  it("is the report itself when nothing was appended", () => {
    const anchor = { size: sized(900), tokens: 1234 }
    expect(Calibration.count(start, anchor.size, anchor)).toEqual({ tokens: 1234, high: 1234 })
  })

  it("starts from the profile's ratio, and errs higher before reports than after them", () => {
    const known = Calibration.initial({ provider: "test", model: "test", tokenRatio: 1.5 })
    expect(Calibration.count(known, sized(10_000))).toEqual({ tokens: 15_000, high: 19_500 })
    const { tokens, high } = Calibration.count(converse(steps(1, 30), honest({})).calibration, sized(10_000))
    expect(high / tokens).toBeCloseTo(1.15, 1)
  })

  it("does not rely on a ratio below 1 to say that a request fits", () => {
    const low = Calibration.initial({ provider: "test", model: "test", tokenRatio: 0.5 })
    expect(Calibration.count(low, sized(10_000))).toEqual({ tokens: 5_000, high: 13_000 })
  })
})

describe("trust", () => {
  /** Drops the oldest steps until the rest fits, and reports the rest. */
  const truncating = (window: number) => (sofar: ReadonlyArray<Size.Size>) =>
    sofar.map((_, index) => honest({})(sofar.slice(index))).find((tokens) => tokens <= window) ?? window

  it.each([
    [4096, 1.6],
    [32_768, 1.2]
  ])("in a server that truncates at %d ends before the request is %d times that, and stays ended", (window, most) => {
    for (const seed of seeds) {
      const { calls } = converse(steps(seed, 120, 10 * seed), truncating(window))
      const first = calls.findIndex(({ trusted }) => !trusted)
      expect(calls[first]!.estimated / window).toBeGreaterThan(0.95)
      expect(calls[first]!.estimated / window).toBeLessThan(most)
      expect(calls.filter(({ trusted, estimated }) => trusted && estimated > most * window)).toEqual([])
    }
  })

  it("survives one message of a fifth of the request, which the provider left out", () => {
    const all = steps(1, 60).with(30, sized(3000))
    const { calls } = converse(all, (sofar) => honest({})(sofar.toSpliced(30, 1)))
    expect(calls.filter(({ trusted }) => !trusted)).toEqual([])
  })

  it("is not given to a report that leaves out cached tokens", () => {
    expect(Calibration.trusts(start, { size: sized(50_000), tokens: 800 })).toBe(false)
  })
})
