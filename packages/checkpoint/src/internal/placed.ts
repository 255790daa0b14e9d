/** An orientation, ready to be put into each request. */
import { hashOf, headLength } from "@pleat/compaction/internal/history"
import { userText } from "@pleat/compaction/internal/parts"
import * as Prompt from "effect/ai/Prompt"
import type { Orientation } from "./documents.ts"

export class Placed {
  readonly #at: number
  readonly #hash: string
  /** The same object in every request, so that compaction can compare by identity. */
  readonly #message: Prompt.Message
  /** Saves hashing it again. */
  #anchor: WeakRef<Prompt.Message> | undefined
  readonly bytes: number

  constructor({ at, hash, text }: Orientation) {
    this.#at = at
    this.#hash = hash
    this.#message = userText(text)
    this.bytes = 2 * text.length
  }

  /** Undefined if it was made for another history. System messages always stay. */
  into({ content }: Prompt.Prompt): Prompt.Prompt | undefined {
    const index = headLength(content) + this.#at
    const anchor = content[index]
    if (anchor === undefined || (anchor !== this.#anchor?.deref() && hashOf(anchor) !== this.#hash)) return undefined
    this.#anchor = new WeakRef(anchor)
    const system = content.slice(0, index).filter(({ role }) => role === "system")
    return Prompt.fromMessages([...system, this.#message, ...content.slice(index)])
  }
}
