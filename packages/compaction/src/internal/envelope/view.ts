/** What the model can read anyway, and the envelope need not repeat. */
import * as Content from "@pleat/core/Content"
import type { Input } from "../../Envelope.ts"
import type { Call, Request } from "./ledger.ts"
import { impliedBy, namesIn } from "./names.ts"

/** What a long message and its shortened form have in common. */
const markOf = (text: string, length: number): string => `${length} ${text.slice(0, 100)}`

export class View {
  readonly #names = new Set<string>()
  readonly #requests = new Set<string>()
  readonly #sizes = new Set<number>()
  /** The tail begins at this position or a little later. */
  readonly #tail: number

  constructor({ pins, summary = "", visible }: Input, read: number) {
    this.#tail = read - visible.filter((message) => message.role !== "system").length
    this.add(summary)
    for (const message of [...visible, ...pins]) {
      for (const part of Content.partsOf(message)) {
        // A provider may drop old reasoning.
        const text = part.type === "reasoning" ? "" : Content.textOf(part)
        this.add(text)
        this.#sizes.add(text.length)
        if (message.role === "user") this.#requests.add(text).add(markOf(text, text.length))
      }
    }
  }

  add(text: string): void {
    for (const name of namesIn(text)) {
      if (name.includes("/") || name.includes(".")) for (const part of impliedBy(name)) this.#names.add(part)
      this.#names.add(name)
    }
  }

  hasName(name: string): boolean {
    return this.#names.has(name)
  }

  hasRequest({ length, text }: Request): boolean {
    return this.#requests.has(text.length === length ? text : markOf(text, length))
  }

  /** A call in the tail is still worth printing when its result has become a stub. */
  hasCall(call: Call): boolean {
    return call.at >= this.#tail && this.#sizes.has(call.size)
  }
}
