/** Context size and cumulative cost by turn, as one SVG that also stands alone, in light and dark. */
import type { Point } from "../replay/ledger.ts"
import type { Run } from "../replay/run.ts"
import { integer } from "../table.ts"
import { type Markup, markup } from "./markup.ts"

const WIDTH = 880
const PLOT = { left: 64, right: WIDTH - 24, height: 190 }
const TOPS = { tokens: 56, cost: 316 }
const HEIGHT = TOPS.cost + PLOT.height + 48

const STYLE = markup`<style>
  .chart { --paper: #fff; --ink: #1f2328; --faint: #59636e; --rule: #e1e5e9; --fit: #0969da; --economy: #bc4c00;
    font: 13px system-ui, sans-serif }
  @media (prefers-color-scheme: dark) {
    .chart { --paper: #0d1117; --ink: #e6edf3; --faint: #9198a1; --rule: #262c36; --fit: #58a6ff; --economy: #f0883e }
  }
  .chart rect { fill: var(--paper) }
  .chart text { fill: var(--faint) }
  .chart .title { fill: var(--ink); font-weight: 600; font-size: 14px }
  .chart line { stroke: var(--rule) }
  .chart .limit { stroke: var(--faint); stroke-dasharray: 4 4 }
  .chart .fit { color: var(--fit) }
  .chart .economy { color: var(--economy) }
  .chart polyline { fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linejoin: round }
  .chart circle { fill: var(--paper); stroke: currentColor; stroke-width: 1.75 }
</style>`

const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 2 })

/** Whole multiples of a round step, from zero to the first at or past `max`. */
const ticks = (max: number, about: number): ReadonlyArray<number> => {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, max / about)))
  const step = power * ([1, 2, 5].find((factor) => max / (power * factor) <= about) ?? 10)
  return Array.from({ length: Math.max(1, Math.ceil(max / step)) + 1 }, (_, index) => index * step)
}

export const anchor = (run: Run, index: number): string => `${run.policy}-${index + 1}`

const tenth = (value: number) => Math.round(value * 10) / 10

const panel = (runs: ReadonlyArray<Run>, key: keyof Point, title: string, limit?: number): Markup => {
  const top = TOPS[key]
  const turns = runs[0]!.points.length
  const highest = runs.flatMap((run) => run.points).reduce((max, point) => Math.max(max, point[key]), 0)
  // A window far above every request would flatten the lines.
  const ceiling = limit !== undefined && limit <= 2 * highest ? limit : undefined
  const levels = ticks(ceiling ?? highest, 5)
  const x = (turn: number) => tenth(PLOT.left + ((PLOT.right - PLOT.left) * turn) / turns)
  const y = (value: number) => tenth(top + PLOT.height * (1 - value / levels.at(-1)!))
  const rule = (value: number, kind: string) =>
    markup`<line class="${kind}" x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(value)}" y2="${y(value)}"/>`

  const series = (run: Run) => markup`<g class="${run.policy}">
  <polyline points="${run.points.map((point, index) => `${x(index + 1)},${y(point[key])}`).join(" ")}"/>
  ${run.compactions.map(({ turn, event: { mode, before, after } }, index) => {
    const tip = `Turn ${turn}, ${mode}: ${integer(before.tokens)} to ${integer(after.tokens)} tokens`
    const mark = markup`<circle cx="${x(turn)}" cy="${y(run.points[turn - 1]![key])}" r="3.5"/>`
    return markup`<a href="#${anchor(run, index)}" style="color: inherit"><title>${tip}</title>${mark}</a>`
  })}
</g>`

  return markup`<text class="title" x="${PLOT.left}" y="${top - 20}">${title}</text>
${levels.map(
  (level) => markup`${rule(level, "level")}
<text x="${PLOT.left - 8}" y="${y(level) + 4}" text-anchor="end">${short.format(level)}</text>`
)}
${ticks(turns, 10)
  .filter((turn) => turn <= turns)
  .map((turn) => markup`<text x="${x(turn)}" y="${y(0) + 18}" text-anchor="middle">${integer(turn)}</text>`)}
${ceiling !== undefined && markup`${rule(ceiling, "limit")}<text x="${PLOT.left + 4}" y="${y(ceiling) + 15}">window</text>`}
${runs.map(series)}`
}

const legend = (runs: ReadonlyArray<Run>): Markup => {
  const y = TOPS.tokens - 24
  const entry = (x: number, label: string, key: Markup) =>
    markup`<g transform="translate(${x} ${y})">${key}<text x="24" y="4">${label}</text></g>`
  return markup`${runs.map(({ policy }, index) =>
    entry(PLOT.right - 300 + index * 100, policy, markup`<polyline class="${policy}" points="0,0 18,0"/>`)
  )}${entry(PLOT.right - 100, "compaction", markup`<circle cx="12" r="3.5" style="color: var(--faint)"/>`)}`
}

export const chart = (runs: ReadonlyArray<Run>, window: number): Markup =>
  markup`<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-label="Context size and cumulative cost by turn, for each policy">
${STYLE}
<rect width="${WIDTH}" height="${HEIGHT}"/>
${legend(runs)}
${panel(runs, "tokens", "Context size, tokens", window)}
${panel(runs, "cost", "Cumulative cost, in uncached input tokens (modelled)")}
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 10}" text-anchor="middle">turn</text>
</svg>`
