/** Finds the words that cannot be guessed or paraphrased: paths, addresses, identifiers, codes. */
import { headAndEnd } from "../text.ts"
import { withoutSecrets } from "./secrets.ts"

/** Of a longer text, the head and the end are read. No envelope could hold the names in the rest. */
const MAX_SCANNED = 100_000
const MIN_LENGTH = 4
const MAX_LENGTH = 160

/** A Windows path; what is to be stepped over (escapes, colours, markers, closing tags, times); or a run of name characters. */
const WORD =
  /\b[A-Za-z]:\\[\w.\\-]+|\\(?:[nrt]|u[\da-f]{4})|\[[\d;]{1,20}m|\[… \d+|<\/\w+|:\d\d:\d[\d.]*Z?|(?:https?:\/\/)?[\w@~./À-ɏЀ-ӿ-]{4,}/g
/** Those, and what only looks like a name: a `sed` expression, a file's mode, a timestamp. */
const STEPPED_OVER = /^\d*s\/|^[\\[<:]|^[-dl](?:[r-][w-][x-]){3}|^\d{4}-\d\d-\d\dT/
const isLocator = (word: string) => /[/@\\]/.test(word) && /[A-Za-z]/.test(word)
/** Most words, and so worth a test of their own. */
const PLAIN = /^[A-Za-z][a-z]*\.?$/
const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_|_[A-Za-z]|[A-Za-z]-[A-Za-z\d]|[A-Za-z]\d|\d[A-Z]/
/** Versions, network addresses, dates, long numbers and booking codes. */
const CODE = /^(?:\d+(?:\.\d+){2,}|\d+(?:-\d+){2,}|\d{6,}|[A-Z]{6})$/
/** Shapes that ordinary text has as well: `well-known`, `and/or`, `@param`, `SELECT`, a colour, a date. */
const ORDINARY = /^(?:[A-Za-z\d]+(?:-[A-Za-z\d]+){1,2}|[A-Za-z]*\/[A-Za-z]+|[@_][a-z]+|[A-Z]+|[\da-f]{6})$/
const PATH = /\/.*(?:\/|\.[A-Za-z])/

const trim = (word: string): string => word.replace(/^(?:-(?!-)|\.{3}|\/\/)+|[.-]+$/g, "")

/** Takes `a.b.c` apart. A plain word means something only beside what it belongs to: `os.path`, `notes.md`. */
const addMembers = (word: string, names: Set<string>): void => {
  const members = word.split(".")
  for (const member of members) if (member.length >= MIN_LENGTH && COMPOUND.test(member)) names.add(member)
  const last = members.findLastIndex((member) => !COMPOUND.test(member))
  const owned = members.slice(0, last + 1).join(".")
  if (last > 0 && members[0] !== "" && owned.length > MIN_LENGTH && /[A-Za-z]{2}/.test(owned)) names.add(owned)
}

/** How hard a name is to guess or to spell from memory, where an identifier is 1. */
export const rarity = (name: string): number => (PATH.test(name) ? 3 : ORDINARY.test(name) ? 0.2 : 1)

/** The part of a text that is read. */
export const ends = (text: string): string => headAndEnd(text, MAX_SCANNED)

export const namesIn = (text: string): Set<string> => {
  const names = new Set<string>()
  for (const found of new Set(withoutSecrets(ends(text)).match(WORD))) {
    if (found.length > MAX_LENGTH || PLAIN.test(found) || STEPPED_OVER.test(found)) continue
    const word = trim(found)
    if (word.length < MIN_LENGTH) continue
    if (isLocator(word) || CODE.test(word)) names.add(word)
    else addMembers(word, names)
  }
  return names
}

/** What a reader of `name` has seen as well: the ends of a path, and the members of a chain. */
export const impliedBy = (name: string): Array<string> => {
  const implied: Array<string> = []
  for (const { index } of name.matchAll(/[/.]/g)) implied.push(name.slice(0, index), name.slice(index + 1))
  return implied
}
