/**
 * When automatic compaction stops paying for attempts that keep failing. Masking, the envelope and clipping are never
 * suppressed, so requests still fit.
 */
import type { NoProgress } from "./CompactionError.ts"
import type { SummaryError } from "./Summarizer.ts"

export type Cause = SummaryError | NoProgress

export type Suppression =
  | { readonly state: "none" }
  /** `until` is in milliseconds since the epoch. */
  | { readonly state: "backing-off"; readonly until: number }
  | { readonly state: "until-success"; readonly model: string }
  | { readonly state: "sticky" }

export const none: Suppression = { state: "none" }

const FIRST_DELAY_MILLIS = 5_000
const LONGEST_DELAY_MILLIS = 300_000

export interface Attempt {
  readonly now: number
  /** The model that was asked for the summary. */
  readonly model: string
  /** Failures since the last summary that was had, not counting this one. */
  readonly repeats: number
}

const backingOff = ({ now, repeats }: Attempt, retryAfterMillis = 0): Suppression => ({
  state: "backing-off",
  until: now + Math.max(retryAfterMillis, Math.min(FIRST_DELAY_MILLIS * 2 ** repeats, LONGEST_DELAY_MILLIS))
})

const of = (cause: Cause, attempt: Attempt): Suppression => {
  switch (cause._tag) {
    case "Transient":
      return backingOff(attempt, cause.retryAfterMillis)
    case "SummaryRejected":
    case "StaleReasoning":
    case "Unknown":
      return backingOff(attempt)
    case "Denied":
      return { state: "until-success", model: attempt.model }
    case "Overflow":
    case "RequestTooLarge":
    case "Invalid":
    case "UnsupportedOption":
    case "NoProgress":
      return { state: "sticky" }
  }
}

const strength = (suppression: Suppression): number =>
  ({
    none: 0,
    "backing-off": "until" in suppression ? suppression.until : 0,
    "until-success": Number.MAX_SAFE_INTEGER,
    sticky: Infinity
  })[suppression.state]

/** A later failure never weakens the state. */
export const afterFailure = (current: Suppression, cause: Cause, attempt: Attempt): Suppression => {
  const next = of(cause, attempt)
  return strength(next) > strength(current) ? next : current
}

/** What has happened since the state was last looked at. */
export interface Signs {
  readonly now: number
  readonly userSpoke: boolean
  readonly rewound: boolean
  readonly modelSwitched: boolean
  readonly hasSucceeded: (model: string) => boolean
}

/** A successful manual compaction clears every state too. */
export const isCleared = (suppression: Suppression, signs: Signs): boolean => {
  switch (suppression.state) {
    case "none":
      return true
    case "backing-off":
      return signs.userSpoke || signs.now >= suppression.until
    case "until-success":
      return signs.hasSucceeded(suppression.model)
    case "sticky":
      return signs.modelSwitched || signs.rewound
  }
}
