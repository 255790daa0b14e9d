/**
 * Which briefing a history gets. A session's conversations are told apart by their first message, as compaction's
 * threads are, and those that share it by what follows. So a side call leaves the others as they were.
 */
import type { Stamp } from "@pleat/compaction/Artifact"
import { hashOf, History } from "@pleat/compaction/internal/history"
import { userText } from "@pleat/compaction/internal/parts"
import { weightOf } from "@pleat/compaction/internal/weight"
import type { Notes } from "@pleat/compaction/Notes"
import type { Call } from "@pleat/core/Middleware"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { digest } from "./digest.ts"
import * as Documents from "./documents.ts"
import type { Folder } from "./folder.ts"
import * as Openings from "./openings.ts"
import { optional } from "./report.ts"

/** A history after its system prompt. */
export type Body = ReadonlyArray<Prompt.Message>

export interface Home extends Pick<Call, "emit" | "session"> {
  readonly id: string
  readonly folder: Folder
}

interface Loaded {
  readonly name: string
  /** The same object in every request, so that compaction can compare by identity. */
  readonly message: Prompt.Message
  /** Until the session has been given them. */
  notes: Notes | undefined
}

export interface Placed {
  readonly briefing: Loaded
  /** It stands for the messages before this position. */
  readonly at: number
}

/** A history is noted at these distances past its opening, so that it is known again wherever it is rewound to. */
const MARKS = [0, 1, 3, 7, 15]

export const isReply = ({ role }: Prompt.Message) => role === "assistant" || role === "tool"

export const endOfReplies = (body: Body): number => body.findLastIndex(isReply) + 1

/** A position in the history as compaction gets it, plus this, is one in the body. */
export const shiftOf = (placed: Pick<Placed, "at"> | undefined): number => (placed ? placed.at - 1 : 0)

const loaded = (name: string, { text, notes }: Documents.Briefing): Loaded => ({ name, message: userText(text), notes })

export class Conversation {
  readonly first: Prompt.Message
  /** Two first calls at once take turns, so that they agree. */
  readonly lock = Semaphore.makeUnsafe(1)
  /** A history shorter than this has no reset to look for. */
  resetFrom = 0
  readonly #home: Home
  readonly #document: ReturnType<typeof Documents.places>
  readonly #history = new History()
  /** The first that fits a history is its own: those that hide most come first, and then the longest. */
  #places: ReadonlyArray<Documents.Place> = []
  #isLoaded = false
  #briefing: Loaded | undefined

  constructor(home: Home, first: Prompt.Message) {
    this.#home = home
    this.first = first
    this.#document = Documents.places(hashOf(first))
  }

  get bytes(): number {
    return weightOf([this.first, this.#places, this.#briefing]) + this.#history.bytes
  }

  get wasReset(): boolean {
    return this.#places.some(({ at }) => at > 0)
  }

  /** Each that one of its histories may have had. */
  get shifts(): ReadonlyArray<number> {
    return [...new Set([...this.#places.filter(({ briefing }) => briefing).map(shiftOf), 0])]
  }

  /** Comes before any other use. */
  load(): Effect.Effect<void> {
    if (this.#isLoaded) return Effect.void
    return Effect.gen({ self: this }, function* () {
      this.#places = (yield* this.#read(this.#document))?.places ?? []
      this.#isLoaded = true
    })
  }

  placed(body: Body): Effect.Effect<Placed | undefined> {
    return Effect.gen({ self: this }, function* () {
      const { at = 0, briefing: name } = this.#find(body) ?? {}
      if (name === undefined) return undefined
      if (this.#briefing?.name !== name) this.#briefing = yield* this.#readBriefing(name)
      return this.#briefing && { briefing: this.#briefing, at }
    })
  }

  /** For every history that opens with all of `body` and is not known better. One that begins with `compacted` is. */
  offer(body: Body, briefing: Documents.Briefing | undefined, compacted?: Stamp): Effect.Effect<void> {
    if (briefing === undefined && this.#find(body)?.briefing === undefined) return Effect.void
    // A greeting may get the same reply twice, so that alone does not make this an earlier conversation.
    if (body.length === 1) this.#places = this.#places.filter(({ at, seen }) => at > 0 || seen.length > 2)
    if (compacted) this.#put({ seen: compacted, at: 0 })
    const name = briefing && this.#use(briefing)
    this.#put({ seen: this.#stamp(body, body.length), briefing: name, at: 0 })
    const remember = name ? optional(this.#home, Openings.remember(this.#home, body, name)) : Effect.void
    return Effect.andThen(this.#save(briefing), Effect.asVoid(remember))
  }

  /** For a history with a reply. Notes it as it grows, so that a later offer is not taken for its own. */
  follow(body: Body): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const place = this.#find(body)
      const [opening, end, known] = [body.findIndex(isReply), endOfReplies(body), place?.seen.length ?? 0]
      const lengths = MARKS.map((mark) => opening + mark).filter((length) => length > known && length <= end)
      if (place?.at || lengths.length === 0) return
      const isNew = opening > 0 && known <= opening && body.slice(opening, end).every(isReply)
      const sent = isNew
        ? yield* optional(this.#home, Openings.briefingOf(this.#home, body.slice(0, opening)))
        : undefined
      const briefing = sent ?? place?.briefing
      for (const length of lengths) this.#put({ seen: this.#stamp(body, length), briefing, at: 0 })
      if (briefing !== undefined) yield* this.#save()
    })
  }

  /** Hides what comes before `at`, in every history that has the first `length` messages of this one. */
  reset(body: Body, briefing: Documents.Briefing, at: number, length: number): Effect.Effect<void> {
    this.#put({ seen: this.#stamp(body, length), briefing: this.#use(briefing), at })
    return this.#save(briefing)
  }

  #sync(body: Body, length = 0): History {
    this.#history.sync(body.slice(0, Math.max(length, ...this.#places.map(({ seen }) => seen.length))))
    return this.#history
  }

  #stamp(body: Body, length: number): Stamp {
    return this.#sync(body, length).stamp(length)
  }

  #find(body: Body): Documents.Place | undefined {
    const history = this.#sync(body)
    return this.#places.find(({ seen }) => history.beginsWith(seen))
  }

  #put(place: Documents.Place): void {
    const others = this.#places.filter(({ at, seen }) => at !== place.at || seen.hash !== place.seen.hash)
    this.#places = [...others, place].sort((a, b) => b.at - a.at || b.seen.length - a.seen.length)
  }

  #use(briefing: Documents.Briefing): string {
    this.#briefing = loaded(digest(JSON.stringify(briefing)), briefing)
    return this.#briefing.name
  }

  #read<A>(document: Documents.Document<A>): Effect.Effect<A | undefined> {
    return optional(this.#home, this.#home.folder.read(this.#home.id, document))
  }

  #readBriefing(name: string): Effect.Effect<Loaded | undefined> {
    return Effect.map(this.#read(Documents.briefing(name)), (found) => found && loaded(name, found))
  }

  #save(briefing?: Documents.Briefing): Effect.Effect<void> {
    const { folder, id, session } = this.#home
    const first = briefing ? folder.write(id, Documents.briefing(this.#briefing!.name), briefing) : Effect.void
    const writes = Effect.andThen(first, folder.write(id, this.#document, { places: this.#places }))
    return Effect.asVoid(optional(this.#home, session.unlessForgotten(writes)))
  }
}
