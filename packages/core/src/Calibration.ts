/** What one model's usage reports have taught about one conversation: how to turn an estimate into a count. */
import type { ModelProfile } from "./ModelProfile.ts"
import type { Size } from "./Size.ts"

/** A request's estimated size, and the prompt size that the provider reported for it. */
export interface Report {
  readonly size: Size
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
}

export const initial = (profile: ModelProfile): Calibration => ({ ratio: profile.tokenRatio ?? 1 })

/** `anchor` is the last trusted report, given only if this request is that one with more appended. */
export const count = ({ ratio }: Calibration, size: Size, anchor?: Report): Count => {
  const guessed = (size.tokens - (anchor?.size.tokens ?? 0)) * ratio
  const known = anchor?.tokens ?? 0
  return { tokens: Math.ceil(known + guessed), high: Math.ceil(known + guessed * 1.2) }
}

/** A report far under the estimate comes from a server that truncates, or that does not count what it cached. */
export const trusts = ({ ratio }: Calibration, { size, tokens }: Report): boolean =>
  tokens > 0 && tokens >= 0.6 * ratio * (size.tokens - size.doubtful)

/** Takes in a trusted report. `anchor` is as in `count`. */
export const learn = (calibration: Calibration, report: Report, _anchor?: Report): Calibration => {
  const ratio = report.tokens / report.size.tokens
  return report.size.tokens < 200 || ratio > 8 ? calibration : { ratio }
}
