/** Decides what the envelope says: the order in which things claim the budget, and how much each kind may take. */
import { identity } from "effect/Function"
import * as Iterable from "effect/Iterable"
import type { Input } from "../../Envelope.ts"
import * as Entries from "./entries.ts"
import { type Ledger, likelihood } from "./ledger.ts"
import { type Entry, Page } from "./page.ts"
import { Requests } from "./requests.ts"
import { View } from "./view.ts"
import type { Name } from "./vocabulary.ts"

/** The part of the budget that a kind may take before the next has its turn. What is left over goes round again. */
const SHARE = {
  host: 0.4,
  opening: 0.8,
  shortenedOpening: 0.4,
  /** Of what the kinds above have left. */
  requests: 0.45,
  carried: 0.1,
  files: 0.08,
  errors: 0.08,
  records: 0.3,
  calls: 0.04
}
const ERRORS = 2
/** A shorter entry may fit where a longer one did not. After this many refusals the share is taken to be full. */
const MAX_REFUSALS = 8

/** Each path, the most recently used first, and whether it was changed. */
const filesOf = ({ files }: Ledger, { notes }: Input): Map<string, boolean> => {
  const changed = new Map(files.map((file) => [file.path, file.changed]))
  for (const path of notes.filesRead ?? []) changed.set(path, changed.get(path) ?? false)
  for (const path of notes.filesChanged ?? []) changed.set(path, true)
  return new Map([...changed].reverse())
}

/** Structured data that is there in full: an order, a booking. Its amounts mean nothing without their keys. */
const isRecord = (outcome: string): boolean => /^[[{].+[\]}]$/.test(outcome)

export const compose = (input: Input, ledger: Ledger, names: ReadonlyArray<Name>): string => {
  const page = new Page(input.budget, input.count, input.pins.map(Entries.pin))
  const view = new View(input, ledger.read)
  const room = Math.max(0, page.left)
  const reserveFor = (share: number) => page.left - share * room
  const offered = new Set<unknown>()
  const offer = <A>(items: Iterable<A>, share: number, entryOf: (item: A) => Entry): void => {
    const reserve = reserveFor(share)
    let refusals = 0
    for (const item of items) {
      if (offered.has(item)) continue
      const entry = entryOf(item)
      if (page.add(entry, reserve)) {
        offered.add(item)
        view.add(`${entry.label ?? ""} ${entry.text}`)
      } else if (++refusals > MAX_REFUSALS) return
    }
  }

  const requests = new Requests(page, view, ledger.requests, input)
  const host = Entries.fromHost(input)
  const carried = Entries.carried(ledger, input)
  const files = filesOf(ledger, input)
  const paths = [...files].sort(([, a], [, b]) => Number(b) - Number(a)).map(([path]) => path)
  const fileEntry = (path: string) => Entries.name(path, files.get(path))
  const nameEntry = ({ name, source }: Name) =>
    files.has(name) ? fileEntry(name) : Entries.name(source, files.get(source), name)
  const newestCalls = ledger.calls.filter((call) => !view.hasCall(call)).reverse()
  const errors = newestCalls.filter((call) => call.failed && call.outcome !== "").slice(0, ERRORS)
  const calls = newestCalls.toSorted(
    (a, b) => likelihood(b.uses, ledger.read - b.at) - likelihood(a.uses, ledger.read - a.at)
  )
  const records = calls.filter((call) => !call.failed && isRecord(call.outcome))

  offer(host, SHARE.host, identity)
  requests.opening(reserveFor(SHARE.opening), reserveFor(SHARE.shortenedOpening))
  offer(host, 1, identity)
  offer(Entries.about(input), 1, identity)
  requests.later(page.left * (1 - SHARE.requests))
  offer(carried, SHARE.carried, identity)
  offer(paths, SHARE.files, fileEntry)
  offer(errors, SHARE.errors, Entries.call)
  offer(records, SHARE.records, Entries.call)
  offer(calls, SHARE.calls, (call) => Entries.call(call, !call.failed))
  offer(
    Iterable.filter(names, ({ name }) => !view.hasName(name)),
    1,
    nameEntry
  )

  requests.remaining()
  offer(carried, 1, identity)
  offer(paths, 1, fileEntry)
  offer(calls, 1, Entries.call)
  return page.print()
}
