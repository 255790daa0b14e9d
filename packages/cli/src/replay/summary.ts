/** What a replay says of itself, in the terminal and on the page alike. */
import type { Recording } from "../formats/recording.ts"
import { integer, percent, type Rows } from "../table.ts"
import { PRICES, SUMMARY_TOKENS } from "./ledger.ts"
import type { Share } from "./retention.ts"
import type { Run } from "./run.ts"

export interface Replay {
  readonly file: string
  readonly window: number
  readonly recording: Recording
  /** The chosen policy comes first. */
  readonly runs: readonly [Run, ...Array<Run>]
}

export const STAND_INS = {
  summariser: `The summariser is a stand-in that returns ${integer(SUMMARY_TOKENS)} tokens of filler.`,
  provider: "The provider is a stand-in that counts with the o200k tokenizer. No model was called."
}

export const CAVEATS = [
  ...Object.values(STAND_INS),
  `The bill is modelled, in uncached input tokens: cache read ${PRICES.cacheRead}, cache write ${PRICES.cacheWrite}, ` +
    `summary output ${PRICES.output}. The cache never expires.`,
  "Retention counts only what code keeps; a real summary would keep more. Task success is not measured."
]

export const share = ({ kept, of }: Share): string => `${integer(kept)} of ${integer(of)}`

export const headline = ({ recording, window }: Replay): string =>
  `${recording.format}, ${integer(recording.messages.length)} messages, ${integer(recording.turns.length)} turns, ` +
  `window ${integer(window)} tokens`

export const figures = ({ runs }: Replay): Rows => {
  const row = (label: string, cell: (figures: Run["figures"]) => string) => [label, ...runs.map((r) => cell(r.figures))]
  return [
    ["Policy", ...runs.map((run) => run.policy)],
    row("Cost", (f) => integer(f.cost)),
    row("  on summaries", (f) => integer(f.summaryCost)),
    row("  on re-reads", (f) => integer(f.rereadCost)),
    row("Read from the cache", (f) => percent(f.cacheShare)),
    row("Largest request, tokens", (f) => integer(f.peakTokens)),
    row("Compactions", (f) => integer(f.compactions)),
    row("Summary calls", (f) => integer(f.summaries)),
    row("Turns that waited for one", (f) => integer(f.waited)),
    row("Refused requests", (f) => integer(f.refused)),
    row("Names in view when reused", (f) => share(f.names)),
    row("User messages kept verbatim", (f) => share(f.userMessages))
  ]
}

export const boundaries = (run: Run): Rows => [
  ["Compaction", "Turn", "Tokens before", "Tokens after", "Messages before", "Messages after"],
  ...run.compactions.map(({ turn, event: { mode, prepared, before, after } }) => [
    prepared ? `${mode}, prepared` : mode,
    ...[turn, before.tokens, after.tokens, before.messages, after.messages].map(integer)
  ])
]

export const json = ({ file, window, recording, runs }: Replay) => ({
  file,
  format: recording.format,
  messages: recording.messages.length,
  window,
  policy: runs[0].policy,
  ...runs[0].figures,
  boundaries: runs[0].compactions.map(({ turn, event: { trigger, reason, mode, prepared, before, after } }) => ({
    turn,
    trigger,
    reason,
    mode,
    prepared,
    before,
    after
  })),
  policies: Object.fromEntries(runs.map((run) => [run.policy, run.figures])),
  prices: PRICES,
  standIns: STAND_INS
})
