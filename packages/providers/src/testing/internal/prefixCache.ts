/** A provider's prompt cache: every prefix that ends with a block is kept, until it has been idle for too long. */
import { type Block, hash } from "./meter.ts"

export const make = (ttlMillis: number) => {
  const expiries = new Map<number, number>()

  /** Stores the request's prefixes, and returns how many of its tokens were there already. */
  return (blocks: ReadonlyArray<Pick<Block, "hash" | "tokens">>, now: number): number => {
    let prefix = 0
    let read = 0
    for (const block of blocks) {
      prefix = hash(String(block.hash), prefix)
      // A prefix is refreshed with all shorter ones, so the live ones come first.
      if ((expiries.get(prefix) ?? now) > now) read += block.tokens
      expiries.set(prefix, now + ttlMillis)
    }
    return read
  }
}
