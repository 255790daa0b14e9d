/** Progress on stderr. A terminal gets one line that is rewritten and then erased; a log gets a line now and then. */
import * as Clock from "effect/Clock"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import { integer } from "../table.ts"

const ERASE = "\r\x1b[K"

const rewrite = (text: string) => Effect.sync(() => void process.stderr.write(ERASE + text))

const TERMINAL = { everyMillis: 200, show: rewrite }
const LOG = { everyMillis: 5000, show: Console.error }

export const make = Effect.fnUntraced(function* (label: string, total: number, terminal = process.stderr.isTTY) {
  const { everyMillis, show } = terminal ? TERMINAL : LOG
  if (terminal) yield* Effect.addFinalizer(() => rewrite(""))
  // Taken now, since the replay itself runs on a clock that stands still.
  const clock = yield* Clock.Clock
  let shown = clock.currentTimeMillisUnsafe()
  return (done: number): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (clock.currentTimeMillisUnsafe() - shown < everyMillis) return Effect.void
      shown = clock.currentTimeMillisUnsafe()
      return show(`${label}: turn ${integer(done)} of ${integer(total)}`)
    })
})
