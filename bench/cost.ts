/** What each compactor would have cost on the same conversations, and what it kept. */
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import type { Recording } from "../packages/cli/src/formats/recording.ts"
import type { Figures, Point } from "../packages/cli/src/replay/ledger.ts"
import { run } from "../packages/cli/src/replay/run.ts"
import { CAVEATS } from "../packages/cli/src/replay/summary.ts"
import { integer, table } from "../packages/cli/src/table.ts"
import { langchain } from "./peers/langchain.ts"
import { runPeer } from "./peers/peer.ts"
import { pi } from "./peers/pi.ts"

/** Where the peers compact when tuned for cost. */
const EARLY = 45_000

const peers = (window: number) => {
  const late = { trigger: 0.85 * window, keep: 0.1 * window }
  const early = Math.min(EARLY, late.trigger)
  return Object.entries({
    langchain: langchain({ ...late, reads: window }),
    "langchain, last 4k": langchain(late),
    "langchain, tuned": langchain({ trigger: early, keep: Math.min(16_000, window / 4), reads: window }),
    pi: pi(window),
    "pi, tuned": pi(window, early)
  })
}

const NOTES = [
  "langchain has no default trigger. Here it compacts at 85% and keeps 10%, and its summariser reads all that is",
  `replaced, or by its own default only the last 4k tokens. Tuned peers compact at ${integer(EARLY)} tokens.`,
  "Waited: turns held up by a summary call, if a background one is done by the next turn.",
  "Over: turns past the window. They are billed as if the provider had taken them.",
  ...CAVEATS
]

interface Result extends Figures {
  readonly name: string
  readonly over: number
}

const compare = Effect.fnUntraced(function* (recording: Recording, window: number) {
  const results: Array<Result> = []
  const add = (name: string, figures: Figures, points: ReadonlyArray<Point>) =>
    results.push({ ...figures, name, over: points.filter(({ tokens }) => tokens > window).length })
  for (const policy of ["fit", "economy"] as const) {
    const { figures, points } = yield* run(recording, { window, policy })
    add(`pleat, ${policy}`, figures, points)
  }
  for (const [name, peer] of peers(window)) {
    const ledger = yield* Effect.promise(() => runPeer(peer, recording))
    add(name, ledger.figures(), ledger.points)
  }
  return results
})

const HEAD = ["", "Cost", "Summary cost", "Summaries", "Waited", "Over", "Re-reads", "Names missed", "User messages"]

/** One row for each compactor, summed over the recordings. */
const summed = (recordings: ReadonlyArray<ReadonlyArray<Result>>) =>
  table([
    HEAD,
    ...recordings[0]!.map(({ name }, index) => {
      const sum = (of: (result: Result) => number) => integer(recordings.reduce((n, each) => n + of(each[index]!), 0))
      return [
        name,
        ...(["cost", "summaryCost", "summaries", "waited", "over", "rereads"] as const).map((key) =>
          sum((r) => r[key])
        ),
        `${sum(({ names }) => names.of - names.kept)} of ${sum(({ names }) => names.of)}`,
        `${sum(({ userMessages }) => userMessages.kept)} of ${sum(({ userMessages }) => userMessages.of)} kept`
      ]
    })
  ])

export const cost = Effect.fnUntraced(function* (
  recordings: ReadonlyArray<readonly [name: string, Recording]>,
  windows: ReadonlyArray<number>
) {
  for (const window of windows) {
    const all: Array<ReadonlyArray<Result>> = []
    for (const [name, recording] of recordings) {
      const text = yield* Effect.match(compare(recording, window), {
        onFailure: (error) => `Left out. ${error.message}`,
        onSuccess: (results) => {
          all.push(results)
          return summed([results])
        }
      })
      yield* Console.log(`${name}: ${integer(recording.turns.length)} turns, window ${integer(window)}\n${text}\n`)
    }
    if (all.length > 1) yield* Console.log(`All ${all.length} together, window ${integer(window)}\n${summed(all)}\n`)
  }
  yield* Console.log(`${NOTES.join("\n")}\n`)
})
