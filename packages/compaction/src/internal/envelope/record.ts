/** Enters a stretch of history in the ledger, and evicts what was used least recently. */
import type { Input } from "../../Envelope.ts"
import { commandLine, dataOf, diagnosis, type Findings, guess, oneLine, signature, stringsIn } from "./extract.ts"
import { type Call, capacityFor, empty, type File, type Ledger, newest, type Request } from "./ledger.ts"
import { namesIn } from "./names.ts"
import { asStored, retained } from "./requests.ts"
import { commandIn, type Exchange, isTagged, stepsOf } from "./steps.ts"
import * as Summarised from "./summarised.ts"
import { stored, Vocabulary, Weight } from "./vocabulary.ts"

export type Extractor = (exchange: Exchange) => Findings | undefined

/** Characters allowed for a name: the ledger then holds about three times the names that can be printed. */
const NAME = 10
/** The more names a result holds, the less likely each is to matter. Among this many, one counts for half. */
const CROWD = 100
const MAX_OPENING = 8
const MAX_PATH = 300

/** Makes it the most recently used. */
const touch = <A>(entries: Map<string, A>, key: string, entry: A): void => {
  entries.delete(key)
  entries.set(key, entry)
}

const programOf = (command: string): string | undefined =>
  /^(?:cd \S+ ?(?:&&|;) ?)?\(?([\w./-]{1,30})(?: |$)/.exec(command)?.[1]

/** `get_order(A17)` where the arguments are that short, so that what came back stays tied to what was asked. */
const sourceOf = ({ params, tool }: Exchange): string => {
  const values = stringsIn(params).join(", ")
  return oneLine(values.length <= 40 ? `${tool}(${values})` : `${tool} calls`, 100)
}

class Recorder {
  readonly requests: Map<string, Request>
  readonly files: Map<string, File>
  readonly calls: Map<string, Call>
  readonly facts: Map<string, Ledger["facts"][number]>
  readonly vocabulary: Vocabulary
  replied: boolean

  constructor(ledger: Ledger) {
    this.requests = new Map(ledger.requests.map((request) => [request.text, request]))
    this.files = new Map(ledger.files.map((file) => [file.path, file]))
    this.calls = new Map(ledger.calls.map((call) => [call.text, call]))
    this.facts = new Map(ledger.facts.map((fact) => [fact.text, fact]))
    this.vocabulary = new Vocabulary(ledger.names, (source) => this.files.has(source))
    this.replied = ledger.replied
  }

  user(original: string, at: number, capacity: number): void {
    this.vocabulary.mention(
      namesIn(original),
      "the user's messages",
      isTagged(original) ? Weight.seen : Weight.said,
      at
    )
    // The hand-over from another session is Pleat's own text. Kept, it would nest in every session after.
    if (original.startsWith("<previous_session")) return
    const text = asStored(original, capacity)
    const opening = !this.replied && this.requests.size < MAX_OPENING
    if (!this.requests.get(text)?.opening) touch(this.requests, text, { text, length: original.length, at, opening })
  }

  assistant(text: string, at: number): void {
    this.replied = true
    this.vocabulary.mention(namesIn(text), "your replies", Weight.said, at)
  }

  exchange(exchange: Exchange, found: Findings, at: number): void {
    this.replied = true
    const paths = found.failed
      ? []
      : [...this.#files(found.filesChanged, true, at), ...this.#files(found.filesRead, false, at)]
    const command = found.command === undefined ? undefined : commandLine(found.command)
    if (command !== undefined || paths.length === 0) {
      const text = command === undefined ? signature(exchange) : `\`${command}\``
      const outcome = found.failed ? diagnosis(exchange.output) : (found.outcome ?? "")
      const uses = (this.calls.get(text)?.uses ?? 0) + 1
      touch(this.calls, text, { text, failed: found.failed ?? false, outcome, size: exchange.output.length, uses, at })
    }
    for (const fact of found.facts ?? []) touch(this.facts, fact.text, fact)

    const source =
      paths[0] ?? (command === undefined ? sourceOf(exchange) : `${programOf(command) ?? "shell"} commands`)
    const values = paths.length > 0 ? [exchange.output] : stringsIn(dataOf(exchange.output))
    const seen = namesIn(values.join("\n"))
    // A name that is a whole field of a result is an id, whatever it looks like.
    const ids = new Set(values.filter((value) => seen.has(value)))
    this.vocabulary.mention(seen, source, Weight.seen / (1 + seen.size / CROWD), at)
    this.vocabulary.mention(ids, source, Weight.used / (1 + ids.size / CROWD), at)
    this.vocabulary.mention(namesIn(stringsIn(exchange.params).join("\n")), source, Weight.used, at)
    this.vocabulary.mention(found.names?.map((name) => oneLine(name, MAX_PATH)) ?? [], source, Weight.used, at)
  }

  #files(paths: ReadonlyArray<string> = [], changes: boolean, at: number): Array<string> {
    const plain = paths.filter((path) => path !== "" && path.length <= MAX_PATH && !/[\p{Cc}\u2028\u2029]/u.test(path))
    for (const path of plain) touch(this.files, path, { path, changed: changes || !!this.files.get(path)?.changed, at })
    return plain
  }
}

const combine = (sofar: Findings, next: Findings = {}): Findings => ({
  ...sofar,
  ...next,
  names: [...(sofar.names ?? []), ...(next.names ?? [])],
  facts: [...(sofar.facts ?? []), ...(next.facts ?? [])]
})

export const record = (input: Input, extractors: ReadonlyArray<Extractor>) => {
  const before = input.previous?.ledger ?? empty
  const characters = capacityFor(before, input.budget)
  const recorder = new Recorder(before)
  for (const step of stepsOf(input.unread, before.read, before.proposed)) {
    if (step.kind === "exchange") {
      const { exchange } = step
      const found = extractors.reduce((sofar, extract) => combine(sofar, extract(exchange)), guess(exchange))
      recorder.exchange(exchange, found, step.position)
    } else if (step.kind === "user") recorder.user(step.text, step.position, characters)
    else recorder.assistant(step.text, step.position)
  }

  const read = before.read + input.unread.length
  const names = recorder.vocabulary.ranked(read, characters / NAME)
  const proposed = input.unread.length === 0 ? before.proposed : commandIn(input.unread.at(-1))?.slice(0, characters)
  const ledger: Ledger = {
    read,
    ...(proposed === undefined ? {} : { proposed }),
    replied: recorder.replied,
    capacity: characters,
    requests: retained([...recorder.requests.values()], characters),
    files: newest(recorder.files.values(), characters, (file) => file.path.length),
    calls: newest(recorder.calls.values(), characters, (call) => call.text.length + call.outcome.length),
    names: stored(names),
    facts: newest(recorder.facts.values(), characters, (fact) => fact.text.length + fact.source.length),
    summarised: Summarised.merge(before.summarised, input.summary ?? "", characters / 2)
  }
  // A piece of a string keeps the whole of it alive. The copy lets the history go.
  return { ledger: structuredClone(ledger), names }
}
