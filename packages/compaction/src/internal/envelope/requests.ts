/** The user's own messages, in the ledger and on the page: whole where they fit, and otherwise by head and end. */
import type { Input } from "../../Envelope.ts"
import { headAndEnd } from "../text.ts"
import { newest, type Request } from "./ledger.ts"
import type { Entry, Page } from "./page.ts"
import { isTagged } from "./steps.ts"
import type { View } from "./view.ts"

/** Characters. A longer message is mostly pasted matter, and waits for its room until the short ones have theirs. */
const SHORT = 1200
const GIST = 300
/** What the largest default budget could print. A first request outlives a first budget that was squeezed. */
const MIN_STORED = 60_000

export const asStored = (text: string, capacity: number): string => headAndEnd(text, Math.max(capacity, MIN_STORED))

/** The marker counts what is left out of the original, also when the stored text is already short of it. */
const shorten = ({ length, text }: Request, keep: number): string => {
  const short = headAndEnd(text, keep)
  const corrected = (count: string) => String(Number(count) + length - text.length)
  return short === text ? text : short.replace(/(?<=\n\[… )\d+(?= characters left out)/, corrected)
}

/** The opening stays. Older long messages are shortened, so that they do not crowd out the short ones. */
export const retained = (requests: ReadonlyArray<Request>, characters: number): Array<Request> => {
  const size = (request: Request) => request.text.length
  const later = requests.filter((request) => !request.opening)
  const recent = new Set(newest(later, 2 * characters, size))
  const shortened = later.map((request) =>
    recent.has(request) || size(request) <= SHORT ? request : { ...request, text: shorten(request, GIST) }
  )
  return [...requests.filter((request) => request.opening), ...newest(shortened, 3 * characters, size)]
}

/** What the user opened with, without what a program added to it, unless that is all there is. */
export const openingOf = (requests: ReadonlyArray<Request>): Array<Request> => {
  const opening = requests.filter((request) => request.opening)
  const typed = opening.filter((request) => !isTagged(request.text))
  return typed.length > 0 ? typed : opening
}

export class Requests {
  readonly #page: Page
  readonly #view: View
  readonly #count: Input["count"]
  readonly #opening: ReadonlyArray<Request>
  /** Newest first. */
  readonly #later: ReadonlyArray<Request>
  readonly #placed = new Map<Request, Entry>()
  readonly #maxCount: number
  #tokensLeft: number

  constructor(page: Page, view: View, requests: ReadonlyArray<Request>, input: Input) {
    const opening = openingOf(requests)
    const hidden = requests.filter((request) => !view.hasRequest(request))
    this.#page = page
    this.#view = view
    this.#count = input.count
    this.#opening = hidden.filter((request) => opening.includes(request))
    this.#later = hidden.filter((request) => !opening.includes(request)).reverse()
    this.#maxCount = input.userMessages.maxCount ?? Infinity
    this.#tokensLeft = input.userMessages.maxTokens ?? Infinity
  }

  /** A reserve is the tokens to be left on the page. */
  opening(reserve: number, reserveIfShortened: number): void {
    const tooLong = this.#opening.filter((request) => !this.#place(request, Infinity, reserve))
    for (const request of tooLong) this.#squeeze(request, reserveIfShortened)
  }

  /** The newest may take half of the room. Then come the short ones whole, and the long ones if there is more. */
  later(reserve: number): void {
    const typed = this.#later.filter((request) => !isTagged(request.text))
    if (typed[0] !== undefined) this.#place(typed[0], Infinity, (this.#page.left + reserve) / 2)
    for (const request of typed) {
      if (request.text.length > SHORT || !this.#place(request, Infinity, reserve)) this.#place(request, GIST, reserve)
    }
    for (const request of typed) this.#place(request, Infinity, reserve)
  }

  /** Everything that there is still room for, what programs added included. */
  remaining(): void {
    this.opening(0, 0)
    this.later(0)
    for (const request of this.#later) this.#place(request, GIST, 0)
    for (const request of this.#later) this.#place(request, Infinity, 0)
  }

  #squeeze(request: Request, reserve: number): void {
    for (let keep = request.text.length; keep > 40; keep = Math.floor(keep * 0.8)) {
      if (this.#place(request, keep, reserve)) return
    }
  }

  /** False if there is no room for it at this length. */
  #place(request: Request, keep: number, reserve: number): boolean {
    const old = this.#placed.get(request)
    if (old === undefined && this.#placed.size >= this.#maxCount) return false
    const text = `[${request.at}] ${shorten(request, keep)}`
    if (old !== undefined && old.text.length >= text.length) return true
    const entry: Entry = { section: "requests", order: request.at, text }
    const tokens = this.#count(text) - (old === undefined ? 0 : this.#count(old.text))
    if (tokens > this.#tokensLeft) return false
    if (!(old === undefined ? this.#page.add(entry, reserve) : this.#page.replace(old, entry, reserve))) return false
    this.#tokensLeft -= tokens
    this.#placed.set(request, entry)
    this.#view.add(text)
    return true
  }
}
