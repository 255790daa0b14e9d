/** The state of every session, in one table that is capped in bytes. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Session, Slot } from "../Session.ts"
import { Lru } from "./lru.ts"

export const CurrentId = Context.Reference<string | undefined>("pleat/Session/CurrentId", {
  defaultValue: () => undefined
})

const EMPTY_SESSION_BYTES = 512

export class Entry implements Session {
  readonly id: string | undefined
  readonly #slots = new Map<string, { readonly value: unknown; readonly bytes: number }>()
  readonly #writing = Semaphore.makeUnsafe(1)
  readonly #table: SessionTable
  isForgotten = false
  /** Calls and background work that hold this entry. */
  users = 0

  constructor(table: SessionTable, id: string | undefined) {
    this.#table = table
    this.id = id
  }

  get<A>(slot: Slot<A>): A {
    if (!this.#slots.has(slot.key)) this.set(slot, slot.initial())
    // Only `set` writes under this key, and it takes the slot's own type.
    return this.#slots.get(slot.key)?.value as A
  }

  set<A>(slot: Slot<A>, value: A): void {
    this.#slots.set(slot.key, { value, bytes: slot.bytes(value) })
    this.touch()
  }

  /** Makes this the most recently used entry. One that holds nothing takes no room. */
  touch(): void {
    if (this.id === undefined || this.isForgotten || this.#slots.size === 0) return
    let bytes = EMPTY_SESSION_BYTES
    for (const held of this.#slots.values()) bytes += held.bytes
    this.#table.memory.set(`id:${this.id}`, this, bytes)
  }

  unlessForgotten<E, R>(write: Effect.Effect<void, E, R>): Effect.Effect<void, E, R> {
    return this.#writing.withPermit(Effect.suspend(() => (this.isForgotten ? Effect.void : write)))
  }

  /** Completes once no write is under way and none can start. */
  close(): Effect.Effect<void> {
    this.isForgotten = true
    return this.#writing.withPermit(Effect.void)
  }
}

export class SessionTable {
  /** Sessions, and under other prefixes whatever else shares their cap. */
  readonly memory: Lru<unknown>
  /** One for each open pipeline. */
  readonly forgetters = new Set<(id: string) => Effect.Effect<void, unknown>>()
  /** An entry in use stays reachable even when evicted, so that `forget` can close it. */
  readonly #inUse = new Map<string, Entry>()

  constructor(maxBytes: number) {
    this.memory = new Lru(maxBytes)
  }

  #find(id: string): Entry | undefined {
    const kept = this.memory.get(`id:${id}`)
    return this.#inUse.get(id) ?? (kept instanceof Entry ? kept : undefined)
  }

  acquire(id: string | undefined): Entry {
    const entry = (id === undefined ? undefined : this.#find(id)) ?? new Entry(this, id)
    if (id !== undefined) this.#inUse.set(id, entry)
    entry.users++
    entry.touch()
    return entry
  }

  release(entry: Entry): void {
    if (--entry.users === 0 && entry.id !== undefined && this.#inUse.get(entry.id) === entry) {
      this.#inUse.delete(entry.id)
    }
  }

  close(id: string): Effect.Effect<void> {
    const entry = this.#find(id)
    this.memory.delete(`id:${id}`)
    this.#inUse.delete(id)
    return entry?.close() ?? Effect.void
  }
}
