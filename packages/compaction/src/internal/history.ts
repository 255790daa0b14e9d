/** The caller's history as last seen. It is compared on every call, and hashed only to store or load. */
import { sha256 } from "@noble/hashes/sha2.js"
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js"
import type * as Prompt from "effect/ai/Prompt"
import type { Stamp } from "../Artifact.ts"
import { canonical, sameMessage } from "./sameness.ts"
import { weightOf } from "./weight.ts"

type Messages = ReadonlyArray<Prompt.Message>

/** Messages between saved states of the hash. */
const BLOCK = 64
const REMEMBERED_STAMPS = 32
/** Each rewrite counts 1, and each call that only appends leaves this share of the count. */
const CALMING = 0.75
/** More than one rewrite within a few calls. */
const RESTLESS = 1.25

export interface Change {
  /** There was no history before. */
  readonly first: boolean
  /** Positions before this hold what they held. */
  readonly unchanged: number
  /** Nothing that was there has changed, the system prompt included. */
  readonly appended: boolean
  readonly systemChanged: boolean
  /** Something the model said was taken back. */
  readonly rewound: boolean
  readonly userSpoke: boolean
  /** New assistant turns. More than one means that this process did not serve them all. */
  readonly replies: number
}

export const headLength = (messages: Messages): number => {
  const first = messages.findIndex((message) => message.role !== "system")
  return first < 0 ? messages.length : first
}

export const hashOf = (message: Prompt.Message): string => bytesToHex(sha256(utf8ToBytes(canonical(message))))

export class History {
  /** The system messages that it begins with. */
  head: Messages = []
  /** The rest, by position. */
  body: Messages = []
  /** Where it last changed other than by growing. */
  rewrittenAt = 0
  #headWeight = 0
  #rewrites = 0
  readonly #weights = [0]
  readonly #blocks = [sha256.create()]
  readonly #hashes = new Map<number, string>()

  get bytes(): number {
    return this.#weights.at(-1)! + this.#headWeight
  }

  /** Its recent messages keep changing, as where the caller prunes old results. What is made from them will not last. */
  get isRestless(): boolean {
    return this.#rewrites >= RESTLESS
  }

  get hasReply(): boolean {
    return this.body.some((message) => message.role === "assistant")
  }

  sync(messages: Messages): Change {
    const { head: oldHead, body: old } = this
    const head = messages.slice(0, headLength(messages))
    const body = messages.slice(head.length)
    let unchanged = 0
    for (const most = Math.min(old.length, body.length); unchanged < most; unchanged++) {
      if (old[unchanged] !== body[unchanged] && !sameMessage(old[unchanged]!, body[unchanged]!)) break
    }
    const added = body.slice(unchanged)
    // Before anything is changed, since a message that is not JSON throws.
    const weights = added.map((message) => weightOf(message))
    if (unchanged < old.length) this.#dropAfter(unchanged)
    else if (added.length > 0) this.#rewrites *= CALMING
    this.head = head
    this.body = body
    for (const weight of weights) this.#weights.push(this.#weights.at(-1)! + weight)

    const systemChanged = head.length !== oldHead.length || head.some((each, i) => !sameMessage(each, oldHead[i]!))
    if (systemChanged) this.#headWeight = weightOf(head)
    return {
      first: old.length === 0,
      unchanged,
      appended: unchanged === old.length && (!systemChanged || old.length === 0),
      systemChanged,
      rewound: old.slice(unchanged).some((message) => message.role === "assistant"),
      userSpoke: added.some((message) => message.role === "user"),
      replies: added.filter(({ role }, i) => role === "assistant" && body[unchanged + i - 1]?.role !== "assistant")
        .length
    }
  }

  #dropAfter(length: number): void {
    this.rewrittenAt = length
    this.#rewrites = Math.min(this.#rewrites + 1, 4 * RESTLESS)
    this.#weights.length = length + 1
    this.#blocks.splice(Math.floor(length / BLOCK) + 1)
    for (const known of this.#hashes.keys()) if (known > length) this.#hashes.delete(known)
  }

  stamp(length: number): Stamp {
    const hash = this.#hashes.get(length) ?? this.#hash(length)
    if (this.#hashes.size >= REMEMBERED_STAMPS) this.#hashes.clear()
    this.#hashes.set(length, hash)
    return { length, hash }
  }

  beginsWith({ length, hash }: Stamp): boolean {
    return length <= this.body.length && this.stamp(length).hash === hash
  }

  #hash(length: number): string {
    const block = Math.min(Math.floor(length / BLOCK), this.#blocks.length - 1)
    const hasher = this.#blocks[block]!.clone()
    for (let at = block * BLOCK; at < length; at++) {
      hasher.update(utf8ToBytes(canonical(this.body[at]!)))
      if (at + 1 === this.#blocks.length * BLOCK) this.#blocks.push(hasher.clone())
    }
    return bytesToHex(hasher.digest())
  }
}
