/** Could the recorded agent still have seen, in each request, the things that its reply went on to use? */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"
import type { Recording } from "../formats/recording.ts"

const WORD = /[\w-]+(?:\.[a-z]{1,4}\b)?/g
/** What tells a name from a word that a model could guess: `parse_args`, `retryCount`, `sha256`, `index.ts`. */
const NAME_MARK = /[a-z\d][_.][a-z]|[a-z]\d|\d[a-z]/i
const INNER_CAPITAL = /[a-z][A-Z]/
const MIN_NAME = 5
/** Without white space. A shorter line could be written from memory. */
const MIN_LINE = 32

const stringsIn = (value: unknown): ReadonlyArray<string> =>
  typeof value === "string" ? [value] : Predicate.isObjectKeyword(value) ? Object.values(value).flatMap(stringsIn) : []

/** Tools often return JSON as text, so an escaped line break is one too. */
const linesIn = (part: Prompt.Part) =>
  (part.type === "tool-call" ? stringsIn(part.params) : [Content.textOf(part)]).flatMap((text) => text.split(/\n|\\n/))

const isName = (word: string) => word.length >= MIN_NAME && (NAME_MARK.test(word) || INNER_CAPITAL.test(word))

/** File viewers number their lines, and editors change indentation and escapes. */
const bare = (line: string) => line.replace(/^\s*\d+\D/, "").replace(/\\t|[\s\\]/g, "")

interface Terms {
  readonly names: ReadonlySet<string>
  readonly lines: ReadonlySet<string>
}

const remembered = new WeakMap<Prompt.Part, Terms>()

const termsOf = (part: Prompt.Part): Terms => {
  const known = remembered.get(part)
  if (known) return known
  const lines = linesIn(part)
  const terms = {
    names: new Set(lines.flatMap((line) => line.match(WORD)?.filter(isName) ?? [])),
    lines: new Set(lines.map(bare).filter((line) => line.length >= MIN_LINE))
  }
  remembered.set(part, terms)
  return terms
}

/** The terms of the latest request. Most requests only add to the one before, so only the difference is read. */
const makeView = () => {
  const counts = new Map<string, number>()
  let shown: ReadonlyArray<Prompt.Message> = []
  const tally = (messages: ReadonlyArray<Prompt.Message>, change: number) => {
    for (const { names, lines } of messages.flatMap(Content.partsOf).map(termsOf)) {
      for (const term of [...names, ...lines]) counts.set(term, (counts.get(term) ?? 0) + change)
    }
  }
  return {
    show: (messages: ReadonlyArray<Prompt.Message>) => {
      let same = 0
      while (same < shown.length && shown[same] === messages[same]) same++
      tally(shown.slice(same), -1)
      tally(messages.slice(same), 1)
      shown = messages
    },
    has: (term: string) => (counts.get(term) ?? 0) > 0,
    text: () => shown.flatMap(Content.partsOf).map(Content.textOf).join("\n")
  }
}

export interface Share {
  readonly kept: number
  readonly of: number
}

/** Longer text in the user's role is mostly pasted, or a tool's output. */
const MAX_REQUEST = 2000

const collapsed = (text: string) => text.trim().replace(/\s+/g, " ")

export const make = ({ messages, turns }: Recording) => {
  const view = makeView()
  const met = new Set<string>()
  const sources = new Map<string, Prompt.Part>()
  const names = { kept: 0, of: 0 }
  let read = 0

  const readUpTo = (end: number) => {
    for (const part of messages.slice(read, end).flatMap(Content.partsOf)) {
      for (const name of termsOf(part).names) met.add(name)
      if (part.type === "tool-result") for (const line of termsOf(part).lines) sources.set(line, part)
    }
    read = end
  }

  const replyAt = (start: number) => {
    let end = start
    while (messages[end]?.role === "assistant") end++
    return messages.slice(start, end).flatMap(Content.partsOf)
  }

  return {
    /** Takes each turn's request, in order. Returns the tool results that the reply quotes and the request lacks. */
    turn: (index: number, request: ReadonlyArray<Prompt.Message>): ReadonlySet<Prompt.Part> => {
      readUpTo(turns[index]!)
      view.show(request)
      const reply = replyAt(turns[index]!).filter((part) => part.type !== "reasoning")
      const reused = [...new Set(reply.flatMap((part) => [...termsOf(part).names]))].filter((name) => met.has(name))
      names.of += reused.length
      names.kept += reused.filter(view.has).length
      const quoted = reply.flatMap((part) => (part.type === "tool-call" ? [...termsOf(part).lines] : []))
      return new Set(quoted.flatMap((line) => (view.has(line) ? [] : (sources.get(line) ?? []))))
    },

    result: (): { readonly names: Share; readonly userMessages: Share } => {
      const last = collapsed(view.text())
      const said = messages
        .slice(0, read)
        .flatMap((message) => (message.role === "user" ? message.content.map(Content.textOf) : []))
        .filter((text) => text.length <= MAX_REQUEST)
      const distinct = [...new Set(said.map(collapsed))].filter((text) => text !== "")
      return {
        names,
        userMessages: { kept: distinct.filter((text) => last.includes(text)).length, of: distinct.length }
      }
    }
  }
}
