import { Effect } from "effect"
import { createInterface } from "node:readline"

// With no output given, readline leaves the terminal as it is, so Ctrl-C arrives as a signal.
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]()

export const write = (text: string) => Effect.sync(() => process.stdout.write(text))

/** Gives nothing when the input has ended. */
export const readLine = Effect.fnUntraced(function* (prompt: string) {
  yield* write(prompt)
  const next = yield* Effect.promise(() => lines.next())
  return next.done ? undefined : next.value.trim()
})

/** While this waits, Ctrl-C does not end the process. */
export const ctrlC = Effect.callback<void>((resume) => {
  const pressed = () => resume(Effect.void)
  process.once("SIGINT", pressed)
  return Effect.sync(() => process.off("SIGINT", pressed))
})
