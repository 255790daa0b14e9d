/** A map that drops its least recently used entries to stay under a weight. The newest entry always stays. */
export class Lru<A> {
  readonly #entries = new Map<string, { readonly value: A; readonly bytes: number }>()
  readonly #maxBytes: number
  bytes = 0

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes
  }

  /** Does not count as a use. */
  get(key: string): A | undefined {
    return this.#entries.get(key)?.value
  }

  set(key: string, value: A, bytes: number): void {
    this.delete(key)
    this.#entries.set(key, { value, bytes })
    this.bytes += bytes
    if (this.bytes <= this.#maxBytes) return
    for (const oldest of this.#entries.keys()) {
      if (this.bytes <= this.#maxBytes || oldest === key) return
      this.delete(oldest)
    }
  }

  delete(key: string): void {
    this.bytes -= this.#entries.get(key)?.bytes ?? 0
    this.#entries.delete(key)
  }

  keys(): Array<string> {
    return [...this.#entries.keys()]
  }
}
