/**
 * The output limit that a layer sends. Servers count it against their window, so a default that was made for a large
 * window has even the shortest prompt refused by a small one, and no compaction can mend that.
 */
import { CallSettings } from "@pleat/core/CallSettings"
import * as Failure from "@pleat/core/Failure"
import type { Facts } from "@pleat/core/ModelProfile"
import type * as AiError from "effect/ai/AiError"
import * as Effect from "effect/Effect"

export interface Options {
  readonly tokens: number | undefined
  /** The user chose it, or the vendor's own server runs the model, whose window is known. */
  readonly fixed: boolean
  /** A thinking budget, which the limit has to exceed. */
  readonly thinking?: number | undefined
}

const noRoom = (tokens: number, window: number) => {
  const detail = `an output limit of ${tokens} fills the server's window; set contextWindow to ${window}, and maxOutputTokens well below it`
  return Failure.toAiError(new Failure.Invalid({ detail }))
}

export const make = ({ fixed, thinking = 0, tokens }: Options, facts: Facts) => {
  /** Sends with the limit. If a refusal states a window that calls for a lower one, that is kept from then on. */
  const send = <A, R>(attempt: (limit: number | undefined) => Effect.Effect<A, AiError.AiError, R>) =>
    Effect.flatMap(CallSettings, ({ maxOutputTokens }) => {
      const sent = tokens
      return Effect.catch(attempt(sent), (error) => {
        const failure = Failure.classify(error)
        const { limit: window, size = 0 } = failure._tag === "Overflow" ? failure : {}
        if (sent === undefined || window === undefined) return Effect.fail(error)
        const lower = fixed ? sent : Math.min(sent, thinking + Math.floor(window / 8))
        if (lower < sent) facts = { ...facts, outputLimit: (tokens = lower) }
        // The call had a limit of its own, or its prompt is too long whatever the limit.
        if (maxOutputTokens !== undefined || size >= window) return Effect.fail(error)
        if (lower < sent && size + lower <= window) return attempt(lower)
        return Effect.fail(size > 0 && lower >= window ? noRoom(lower, window) : error)
      })
    })

  return { send, facts: Effect.sync(() => facts) }
}

export type OutputLimit = ReturnType<typeof make>
