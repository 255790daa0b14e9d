/**
 * What one model's usage reports have taught about one conversation: how to turn an estimate into a count. It learns
 * from the growth between two reports, which holds nothing that the provider adds to every request.
 */
import * as Kalman from "./internal/kalman.ts"
import type { ModelProfile } from "./ModelProfile.ts"
import * as Size from "./Size.ts"

/** A request's estimated size, and the prompt size that the provider reported for it. */
export interface Report {
  readonly size: Size.Size
  readonly tokens: number
}

export interface Count {
  /** The best guess. */
  readonly tokens: number
  /** What the true count is unlikely to exceed. */
  readonly high: number
}

export interface Calibration {
  /** Provider tokens for each estimated token. */
  readonly ratio: number
  /** Provider tokens for the markup of each tool call or result. */
  readonly overhead: number
  /** The share of doubtful tokens that the provider bills. */
  readonly billed: number
  /** How sure those three are. */
  readonly covariance: Kalman.Belief["covariance"]
  /** The share by which recent guesses were off. */
  readonly miss: number
  /** The last report that had grown as its request had. */
  readonly sound: Report
  /** A report since then has fallen short. */
  readonly slipping: boolean
  /** Reports have stalled once, and get no more benefit of the doubt until they pass this many tokens. */
  readonly waryUntil: number
}

/** No tokenizer is further from o200k than these. One token a byte is a ratio of 4 to 5. */
const MIN_RATIO = 0.5
const MAX_RATIO = 6
const MAX_OVERHEAD = 200

/** In tokens. Less says more about a chat template than about a tokenizer. */
const TELLING = 200

/** In tokens. About what a provider may add to every request, such as its instructions for tool use. */
const HIDDEN_PREFIX = 1000

/** The variance that each token adds to a count: a tenth of a thousand tokens is one standard deviation. */
const NOISE = 10

/** The variance that the three gain with each token, as a conversation moves on to other kinds of content. */
const DRIFT = [1e-7, 1e-4, 1e-6]

/** The share of a request that one report may leave out and still be trusted. */
const PAUSE = 0.25

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value))

const firm = (size: Size.Size) => size.tokens - size.doubtful

/** What `ratio`, `overhead` and `billed` apply to. */
const growth = (size: Size.Size, from = Size.zero) =>
  [firm(size) - firm(from), size.toolParts - from.toolParts, size.doubtful - from.doubtful] as const

/** The fewest tokens that an estimate can stand for. A high ratio need not hold for the next kind of content. */
const atLeast = ({ ratio }: Calibration, estimate: number) => MIN_RATIO * Math.min(ratio, 1) * estimate

const variance = ({ ratio }: Calibration, estimate: number) => NOISE * ratio ** 2 * Math.abs(estimate)

export const initial = (profile: ModelProfile): Calibration => ({
  ratio: profile.tokenRatio ?? 1,
  overhead: 0,
  billed: 1,
  covariance: Kalman.uncertain([1, 40, 1]),
  miss: 0.15,
  sound: { size: Size.zero, tokens: 0 },
  slipping: false,
  waryUntil: 0
})

/** `anchor` is the last trusted report, given only if this request is that one with more appended. */
export const count = (calibration: Calibration, size: Size.Size, anchor?: Report): Count => {
  const { ratio, overhead, billed, miss } = calibration
  const [text, toolParts, doubtful] = growth(size, anchor?.size)
  const known = anchor?.tokens ?? 0
  const guessed = ratio * text + overhead * toolParts
  // A ratio below 1 may come from one kind of content, such as emoji, and not hold for the next.
  const most = guessed + Math.max(0, 1 - ratio) * Math.max(0, text) + Math.max(billed, ratio) * doubtful
  const margin = Math.max(
    Math.abs(most) * Math.max(0.15, 2 * miss),
    2 * Math.sqrt(variance(calibration, text + doubtful))
  )
  return {
    tokens: Math.ceil(known + guessed + billed * doubtful),
    high: Math.ceil(known + most + margin)
  }
}

/** Whether a report shows what the request has grown by since the last sound one. */
const progress = (calibration: Calibration, { size, tokens }: Report): "shown" | "unclear" | "paused" | "stalled" => {
  const { sound, ratio, billed, slipping, waryUntil } = calibration
  const grown = firm(size) - firm(sound.size)
  const missing = sound.tokens + atLeast(calibration, grown) - tokens
  if (missing <= 0) return "shown"
  // Some providers stop counting earlier reasoning at each user turn.
  if (missing <= billed * sound.size.doubtful) return "unclear"
  const wary = sound.tokens < waryUntil
  if (ratio * grown <= Math.max(TELLING, wary ? 0 : 0.1 * sound.tokens)) return "unclear"
  // An honest provider may leave one message out, such as an aborted turn. It does not go on doing so.
  return !wary && !slipping && tokens >= sound.tokens && ratio * grown <= PAUSE * tokens ? "paused" : "stalled"
}

/**
 * A report far under the estimate comes from a server that truncates, or that does not count what it cached. So do
 * reports that stand still while the request grows.
 */
export const trusts = (calibration: Calibration, report: Report): boolean =>
  Number.isFinite(report.tokens) &&
  report.tokens > 0 &&
  report.tokens >= atLeast(calibration, firm(report.size)) &&
  progress(calibration, report) !== "stalled"

/** A whole request gives a first idea of the ratio, to be used until growth gives a better one. */
const learnFromWhole = (calibration: Calibration, { size, tokens }: Report): Calibration => {
  const implied = (tokens - size.doubtful) / firm(size)
  const unsure = calibration.covariance[0]! > 0.1
  const telling = firm(size) >= Math.max(TELLING, 4 * size.doubtful)
  if (!(unsure && telling && implied >= MIN_RATIO && implied <= MAX_RATIO)) return calibration
  const weight = firm(size) ** 2 / (firm(size) ** 2 + HIDDEN_PREFIX ** 2)
  return { ...calibration, ratio: calibration.ratio + weight * (implied - calibration.ratio) }
}

const learnFromGrowth = (calibration: Calibration, report: Report, anchor: Report): Calibration => {
  const terms = growth(report.size, anchor.size)
  const [text, , doubtful] = terms
  const grown = report.tokens - anchor.tokens
  const possible =
    text > 0 && grown >= MIN_RATIO * text && grown <= Kalman.dot([MAX_RATIO, MAX_OVERHEAD, MAX_RATIO], terms)
  if (!possible) return calibration

  const weights = [calibration.ratio, calibration.overhead, calibration.billed]
  const amount = text + Math.abs(doubtful)
  const drift = DRIFT.map((each) => each * amount)
  const belief = { weights, covariance: calibration.covariance }
  const learned = Kalman.observe(belief, terms, grown, variance(calibration, amount + TELLING), drift)
  const [ratio = 1, overhead = 0, billed = 1] = learned.weights
  const off = Math.min(0.25, Math.abs(Kalman.dot(weights, terms) / grown - 1))
  return {
    ...calibration,
    ratio: clamp(ratio, MIN_RATIO, MAX_RATIO),
    overhead: clamp(overhead, 0, MAX_OVERHEAD),
    billed: clamp(billed, 0, MAX_RATIO),
    covariance: learned.covariance,
    miss: calibration.miss + ((off - calibration.miss) * amount) / (amount + 10 * TELLING)
  }
}

/** Takes in a trusted report. `anchor` is as in `count`. */
export const learn = (calibration: Calibration, report: Report, anchor?: Report): Calibration => {
  if (anchor === undefined) return { ...learnFromWhole(calibration, report), sound: report, slipping: false }
  switch (progress(calibration, report)) {
    case "shown":
      return { ...learnFromGrowth(calibration, report, anchor), sound: report, slipping: false }
    case "paused":
      return { ...calibration, sound: report, waryUntil: (1 + PAUSE) * report.tokens }
    default:
      return { ...learnFromGrowth(calibration, report, anchor), slipping: true }
  }
}
