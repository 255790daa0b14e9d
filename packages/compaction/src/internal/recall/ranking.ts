/** Ranks passages by BM25. Terms are matched as substrings, so there is no index to build or to keep. */
import * as RegExps from "effect/RegExp"
import type { Passage } from "./passages.ts"

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}`
const UNSPACED_RUN = new RegExp(`(?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+`, "gu")
const WORD = /[\p{L}\p{M}\p{N}]+/gu
const MAX_TERMS = 32
/** BM25 gives next to nothing for more. */
const MAX_COUNTED = 8
const K1 = 1.2
const B = 0.5

/** Chinese, Japanese and Thai have no spaces to split at, and Korean joins its particles on: pairs stand for words. */
const pairs = (run: string): Array<string> => {
  const characters = Array.from(run)
  return characters.length === 1
    ? characters
    : characters.slice(1).map((character, index) => characters[index] + character)
}

/** The whole query, each name in it, and the words of those: `src/getUser.ts` also finds `get_user`. */
export const termsOf = (query: string): Array<RegExp> => {
  const spaced = query.replace(UNSPACED_RUN, " ")
  const terms = [
    query.trim(),
    ...(spaced.match(/[\p{L}\p{N}][^\s"'`,;()]*[\p{L}\p{N}]/gu) ?? []),
    ...(query.match(UNSPACED_RUN) ?? []).flatMap(pairs),
    ...(spaced.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(WORD) ?? [])
  ]
  return [...new Map(terms.map((term) => [term.toLowerCase(), term])).values()]
    .filter((term) => term !== "")
    .slice(0, MAX_TERMS)
    .map((term) => {
      // A short word is inside too many others.
      const source = /^[a-z\d]{1,3}$/i.test(term) ? `(?<![a-z\\d])${term}(?![a-z\\d])` : RegExps.escape(term)
      return new RegExp(source, "gi")
    })
}

export const matcher = (terms: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(terms.map((term) => term.source).join("|"), "i")

const occurrences = (term: RegExp, text: string): number => {
  let count = 0
  term.lastIndex = 0
  while (count < MAX_COUNTED && term.test(text)) count++
  return count
}

export interface Hit extends Passage {
  /** The rarest of the terms that it holds. */
  readonly term: RegExp
}

/** Best first, and of equals the newest. `total` counts all passages, those without any term included. */
export const rank = (passages: ReadonlyArray<Passage>, terms: ReadonlyArray<RegExp>, total: number): Array<Hit> => {
  const columns = terms
    .map((term) => {
      const counts = passages.map(({ text }) => occurrences(term, text))
      const holders = counts.reduce((sum, count) => sum + Math.sign(count), 0)
      return { term, counts, rarity: Math.log(1 + (total - holders + 0.5) / (holders + 0.5)) }
    })
    .sort((a, b) => b.rarity - a.rarity)
  const found = passages.flatMap((passage, index) => {
    const rarest = columns.find(({ counts }) => counts[index] !== 0)
    return rarest === undefined ? [] : [{ ...passage, index, term: rarest.term, score: 0 }]
  })
  const meanLength = found.reduce((sum, { text }) => sum + text.length, 0) / found.length
  for (const hit of found) {
    const saturation = K1 * (1 - B + (B * hit.text.length) / meanLength)
    for (const { counts, rarity } of columns) {
      const count = counts[hit.index] ?? 0
      hit.score += (rarity * count) / (count + saturation)
    }
  }
  return found.sort((a, b) => b.score - a.score || b.position - a.position)
}
