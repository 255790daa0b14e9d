/**
 * Guesses a text's o200k tokens in one pass. The tokenizer splits text into words, groups of three digits, runs of
 * marks and runs of space, and most such pieces are one token. So this counts pieces, and adds to those that look rare.
 * The fractions are a least-squares fit to o200k over source code, manuals, shell output and message catalogues.
 */

/** Kinds of character, as indexes into `PATTERNS`. Common consonants are kind 1. */
const VOWEL = 0
const RARE_CONSONANT = 2
const DIGIT = 3
const MARK = 4
const SPACE = 5
const NEWLINE = 6
const OTHER = 7

const PATTERNS = [/[aeiouy]/i, /[^\W\d_jkqxz]/i, /[a-z]/i, /\d/, /[!-~]/, /[ \t]/, /[\r\n]/, /./]
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))
const KINDS = Uint8Array.from(ASCII, (char) => PATTERNS.findIndex((pattern) => pattern.test(char)))

/** Each character of a run of one character. The vocabulary has long runs of those that draw rules or pad data. */
const REPEATS = Float64Array.from(ASCII, (char) =>
  /[-=_*#./]/.test(char) ? 1 / 32 : /[afx]/i.test(char) ? 1 / 8 : 1 / 3
)

/** A script that the vocabulary hardly knows is spelt in bytes. */
const BYTES = 2.5

/** Where each range of UTF-16 units ends, and the tokens for one unit. */
const SCRIPTS: ReadonlyArray<readonly [end: number, tokens: number]> = [
  [0x00a0, 1], // controls
  [0x0250, 1.36], // accented Latin, which also marks a word of a language that costs more than English
  [0x0370, 1.5], // phonetic letters and combining marks
  [0x0400, 0.39], // Greek
  [0x0500, 0.32], // Cyrillic
  [0x0700, 0.39], // Armenian, Hebrew, Arabic
  [0x0900, BYTES],
  [0x0e00, 0.4], // Indic
  [0x0e80, 0.44], // Thai
  [0x1000, BYTES],
  [0x10a0, 0.55], // Myanmar
  [0x1100, 0.39], // Georgian
  [0x1780, BYTES],
  [0x1800, 0.48], // Khmer
  [0x1e00, BYTES],
  [0x1f00, 0.1], // Vietnamese, whose syllables are mostly whole tokens
  [0x3040, 1.1], // punctuation and symbols
  [0x3100, 0.64], // kana
  [0x4e00, BYTES],
  [0xa000, 0.84], // Han
  [0xac00, BYTES],
  [0xd800, 0.73], // Hangul
  [0xe000, 1.1], // half of an emoji
  [0xfe00, BYTES],
  [0x10000, 1.1] // variation selectors and full-width forms
]

/** `SCRIPTS` by rows of 16 units. */
const ROWS = SCRIPTS.reduceRight((rows, [end, tokens]) => rows.fill(tokens, 0, end >> 4), new Float64Array(0x1000))

const isBoxDrawing = (code: number) => code >= 0x2500 && code < 0x25a0

export const scan = (text: string, start: number, end: number): number => {
  let tokens = 0
  let previous = -1
  let previousKind = NEWLINE
  /** Of the current piece. */
  let length = 0
  let repeats = 0
  let consonants = 0
  /** Letters and digits in a row. A long row of short words is base64 or a hash. */
  let unbroken = 0
  let markFollowsSpace = false

  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index)
    const kind = code < 128 ? KINDS[code]! : OTHER
    repeats = code === previous ? repeats + 1 : 0
    unbroken = kind <= DIGIT ? unbroken + 1 : 0

    if (kind < DIGIT) {
      const capital = code < 97
      if (previousKind >= DIGIT || (capital && previous >= 97)) {
        const continuesWord = previous >= 0xc0 && previous < 0x2000
        const joinsMark = previousKind === MARK && length === 1 && !markFollowsSpace
        if (!continuesWord) tokens += joinsMark ? 0.34 : 0.93
        length = 1
        consonants = kind === VOWEL ? 0 : 1
      } else if (repeats > 1) {
        tokens += REPEATS[code]!
      } else {
        consonants = kind === VOWEL ? 0 : consonants + 1
        if (++length > 6) tokens += length > 14 ? 0.26 : 0.06
        if (capital) tokens += 0.11
        if (kind === RARE_CONSONANT) tokens += 0.87
        if (consonants > 2) tokens += 0.22
        if (unbroken > 24 && length < 5) tokens += 0.47
      }
    } else if (kind === DIGIT) {
      length = previousKind === DIGIT ? length + 1 : 1
      if (length % 3 === 1) tokens += previousKind === SPACE ? 2 : 1
    } else if (kind === MARK) {
      if (previousKind !== MARK) {
        tokens += 1
        length = 1
        markFollowsSpace = previousKind === SPACE
      } else if (repeats > 1) tokens += REPEATS[code]!
      else if (++length > 3) tokens += 0.5
    } else if (kind === SPACE) {
      // A single space joins what follows it.
      length = previousKind === SPACE ? length + 1 : 1
      if (length === 2) tokens += 1
      else if (length > 2) tokens += repeats === 0 ? 1 / 2 : code === 32 ? 1 / 128 : 1 / 16
    } else if (kind === NEWLINE) {
      if (previousKind === NEWLINE) tokens += repeats === 0 ? 1 / 8 : 1 / 16
      else if (previousKind !== MARK && !(previousKind === SPACE && length > 1)) tokens += 1
    } else {
      tokens += repeats > 1 && isBoxDrawing(code) ? 1 / 8 : ROWS[code >> 4]!
    }
    previous = code
    previousKind = kind
  }
  return tokens
}
