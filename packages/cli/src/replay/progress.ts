/** One line on a terminal's stderr, rewritten in place and erased at the end. A short run shows none. */
import * as Effect from "effect/Effect"
import { integer } from "../table.ts"

const INTERVAL_MILLIS = 200
const ERASE = "\r\x1b[K"

export const make = Effect.fnUntraced(function* (label: string, total: number) {
  const { stderr } = process
  if (!stderr.isTTY) return (_done: number) => {}
  yield* Effect.addFinalizer(() => Effect.sync(() => stderr.write(ERASE)))
  let shown = performance.now()
  return (done: number) => {
    if (performance.now() - shown < INTERVAL_MILLIS) return
    shown = performance.now()
    stderr.write(`${ERASE}${label}: turn ${integer(done)} of ${integer(total)}`)
  }
})
