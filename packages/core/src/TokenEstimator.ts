/** How many tokens a text is. The default is a fast guess at o200k; reported usage corrects it for each model. */
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import { scan } from "./internal/scan.ts"

export interface TokenEstimator {
  readonly count: (text: string) => number
}

/** A text longer than all the samples together is judged by them. */
const SAMPLES = 1024
const SAMPLE_LENGTH = 1024

const sampled = (text: string): number => {
  const stride = text.length / SAMPLES
  let tokens = 0
  for (let index = 0; index < SAMPLES; index++) {
    const start = Math.floor(index * stride)
    tokens += scan(text, start, start + SAMPLE_LENGTH)
  }
  return (tokens * stride) / SAMPLE_LENGTH
}

/** Needs no vocabulary, and reads at most a million characters of a text. */
export const heuristic: TokenEstimator = {
  count: (text) => Math.ceil(text.length > SAMPLES * SAMPLE_LENGTH ? sampled(text) : scan(text, 0, text.length))
}

export const TokenEstimator = Context.Reference<TokenEstimator>("pleat/TokenEstimator", {
  defaultValue: () => heuristic
})

export const layer = (estimator: TokenEstimator): Layer.Layer<never> => Layer.succeed(TokenEstimator, estimator)
