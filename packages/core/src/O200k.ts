/** OpenAI's o200k tokenizer. Importing this module loads its table, so nothing else in core does. */
import type * as Layer from "effect/Layer"
import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import * as TokenEstimator from "./TokenEstimator.ts"

/** In characters. The cost of merging one unbroken run grows faster than its length. */
const CHUNK = 2048

/** The last place where the tokenizer itself would split: before the space, or after the newline, that leads a word. */
const LAST_SEAM = /^.+(?:\S(?= [a-z])|\n(?=[a-z]))/is

/** Text that spells a special token is plain text. */
const PLAIN = { disallowedSpecial: new Set<string>() }

/** Exact, but for about one token in each 2,048 characters that hold no word break. */
export const count = (text: string): number => {
  let tokens = 0
  for (let start = 0; start < text.length;) {
    const next = text.slice(start, start + CHUNK)
    const chunk = next.length < CHUNK ? next : (LAST_SEAM.exec(next)?.[0] ?? next.replace(/[\ud800-\udbff]$/, ""))
    tokens += countTokens(chunk, PLAIN)
    start += chunk.length
  }
  return tokens
}

/** Provide it to a pipeline in place of the default estimator. */
export const layer: Layer.Layer<never> = TokenEstimator.layer({ count })
