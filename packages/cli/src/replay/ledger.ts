/** The bill and the retention of one run, whichever compactor made its calls. */
import * as Content from "@pleat/core/Content"
import type { Prices } from "@pleat/core/ModelProfile"
import * as O200k from "@pleat/core/O200k"
import type * as Prompt from "effect/ai/Prompt"
import type { Recording } from "../formats/recording.ts"
import * as Retention from "./retention.ts"

/** Relative to a token of uncached input. */
export const PRICES: Prices = { input: 1, cacheRead: 0.1, cacheWrite: 1.25, output: 5 }

export const SUMMARY_TOKENS = 1000

/** What the stand-in summariser says. Each differs from the last, so that no cache outlives a compaction by luck. */
export const filler = (index: number): string => {
  const head = `summary ${index + 1}`
  return head + " word".repeat(SUMMARY_TOKENS - O200k.count(head))
}

/** The tool call that asks for a result again. */
const REREAD_OUTPUT_TOKENS = 100

export interface Usage {
  /** The whole prompt. */
  readonly input: number
  readonly cacheRead: number
}

/** Costs are in tokens of uncached input. */
export interface Figures {
  readonly turns: number
  readonly summaries: number
  /** Turns that could not be sent until a summary had been written. */
  readonly waited: number
  readonly peakTokens: number
  readonly cost: number
  readonly summaryCost: number
  readonly rereads: number
  readonly rereadCost: number
  /** The share of all prompt tokens that came from the cache. */
  readonly cacheShare: number
  readonly names: Retention.Share
  readonly userMessages: Retention.Share
}

/** One turn: its request's size, and the bill so far. */
export interface Point {
  readonly tokens: number
  readonly cost: number
}

export const make = (recording: Recording) => {
  const retention = Retention.make(recording)
  const points: Array<Point> = []
  const waits = new Set<number>()
  /** Results that were fetched again, with their tokens. They stay in the context until it next shrinks. */
  const fetched = new Map<Prompt.Part, number>()
  const sum = { summaries: 0, peakTokens: 0, turnCost: 0, summaryCost: 0, rereads: 0, rereadCost: 0 }
  const prompts = { input: 0, cacheRead: 0 }

  const charge = ({ input, cacheRead }: Usage, uncachedPrice: number) => {
    prompts.input += input
    prompts.cacheRead += cacheRead
    sum.peakTokens = Math.max(sum.peakTokens, input)
    return cacheRead * PRICES.cacheRead + (input - cacheRead) * uncachedPrice
  }

  const reread = (results: ReadonlySet<Prompt.Part>, { input }: Usage) => {
    if (input < (points.at(-1)?.tokens ?? 0)) fetched.clear()
    for (const tokens of fetched.values()) sum.rereadCost += tokens * PRICES.cacheRead
    for (const result of results) {
      if (fetched.has(result)) continue
      const tokens = O200k.count(Content.textOf(result))
      fetched.set(result, tokens)
      sum.rereads++
      sum.rereadCost += input * PRICES.cacheRead + REREAD_OUTPUT_TOKENS * PRICES.output + tokens * PRICES.cacheWrite
    }
  }

  const cost = () => Math.round(sum.turnCost + sum.summaryCost + sum.rereadCost)

  return {
    points: points as ReadonlyArray<Point>,

    turn: (request: ReadonlyArray<Prompt.Message>, usage: Usage): void => {
      sum.turnCost += charge(usage, PRICES.cacheWrite)
      reread(retention.turn(points.length, request), usage)
      points.push({ tokens: usage.input, cost: cost() })
    },

    /** No later request continues a summary call, so it does not pay to write the cache. */
    summary: (usage: Usage): void => {
      sum.summaries++
      sum.summaryCost += charge(usage, PRICES.input) + SUMMARY_TOKENS * PRICES.output
    },

    /** This turn, counted from 0, waited for a summary. */
    waited: (turn: number): void => void waits.add(turn),

    figures: (): Figures => ({
      turns: points.length,
      summaries: sum.summaries,
      waited: waits.size,
      peakTokens: sum.peakTokens,
      cost: cost(),
      summaryCost: Math.round(sum.summaryCost),
      rereads: sum.rereads,
      rereadCost: Math.round(sum.rereadCost),
      cacheShare: prompts.cacheRead / Math.max(1, prompts.input),
      ...retention.result()
    })
  }
}

export type Ledger = ReturnType<typeof make>
