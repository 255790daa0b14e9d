/** Turns a window and the options into limits, in the model's tokens. Everything scales with the window. */
import type { ModelProfile } from "@pleat/core/ModelProfile"
import type { Options } from "../options.ts"

const LATEST_DEFAULT_TRIGGER = 250_000
const DEFAULT_MAX_BYTES = 32_000_000

export interface Budget {
  /** As the options and the profile state it. Infinite when unknown. */
  readonly declared: number
  /** After what the provider's answers have taught. */
  readonly window: number
  /** The most that a request may hold. */
  readonly limit: number
  readonly maxBytes: number
  readonly trigger: number
  readonly prepareAt: number
  readonly tail: number
  readonly envelope: number
  readonly summary: number
}

export interface Conditions {
  readonly learnedWindow: number
  readonly learnedBytes: number
  /** A per-route trigger. */
  readonly earlier: number
  /** The summary instruction, which has to fit after any request. */
  readonly instruction: number
}

const defaultReserve = (window: number) => Math.min(16_384, Math.floor(window / 8))

/** What the model takes as input. A provider counts the layer's output limit against the window, however large. */
export const inputLimit = (profile: ModelProfile, cap = Infinity, learned = Infinity, reserve?: number): number => {
  const real = Math.min(profile.contextWindow ?? Infinity, learned)
  const window = Math.min(real, profile.maxInputTokens ?? Infinity, cap)
  const { outputLimit = Infinity } = profile
  // A default output limit that dwarfs a small cap says nothing about what fits in the real window.
  const reserved =
    reserve ?? (outputLimit <= window / 2 && outputLimit < Infinity ? outputLimit : defaultReserve(window))
  return Math.min(window - Math.min(reserved, window * 0.9), outputLimit < real ? real - outputLimit : Infinity)
}

export const make = (options: Options, profile: ModelProfile, conditions: Conditions): Budget => {
  const declared = Math.min(
    options.contextWindow ?? Infinity,
    profile.contextWindow ?? Infinity,
    profile.maxInputTokens ?? Infinity
  )
  const window = Math.min(declared, conditions.learnedWindow)
  const limit = inputLimit(profile, options.contextWindow, conditions.learnedWindow, options.outputReserve)
  const latest = limit < Infinity ? limit - Math.min(limit / 4, Math.max(window / 50, conditions.instruction)) : limit
  const asked = typeof options.trigger === "object" ? options.trigger.ratio * window : options.trigger
  const wanted = asked !== undefined && asked < Infinity ? asked : Math.max(LATEST_DEFAULT_TRIGGER, options.floor ?? 0)
  const trigger = Math.floor(Math.min(latest, wanted, conditions.earlier))
  return {
    declared,
    window,
    limit: Math.floor(limit),
    maxBytes: Math.min(
      options.maxRequestBytes ?? profile.maxRequestBytes ?? DEFAULT_MAX_BYTES,
      conditions.learnedBytes
    ),
    trigger,
    // An early trigger in a large window would otherwise have a summary written from the first call on.
    prepareAt: Math.floor(trigger - Math.min(window / 10, trigger / 4)),
    tail: options.tail?.tokens ?? Math.min(20_000, 0.16 * window),
    envelope: options.envelope?.maxTokens ?? Math.min(options.policy === "economy" ? 6_000 : 12_000, 0.08 * window),
    summary: options.summary?.maxTokens ?? Math.min(8_000, 0.15 * window)
  }
}
