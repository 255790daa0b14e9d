/** Context size and cumulative cost by turn, as one SVG that also stands alone, in light and dark. */
import type { Point } from "../replay/ledger.ts"
import type { Run } from "../replay/run.ts"
import type { Replay } from "../replay/summary.ts"
import { integer } from "../table.ts"
import { type Markup, markup } from "./markup.ts"

export const WIDE = 880
export const NARROW = 380

const PLOT = { left: 52, right: 56, height: 180 }
const TOPS = { tokens: 76, cost: 330 }
const HEIGHT = TOPS.cost + PLOT.height + 64
const LINE_HEIGHT = 15

// The lines differ in width, so that both show where the policies agree.
const STYLE = markup`<style>
  .chart { --paper: #fff; --ink: #1f2328; --faint: #59636e; --rule: #e1e5e9; --fit: #0969da; --economy: #d1570f;
    font: 13px system-ui, sans-serif; color: var(--faint) }
  @media (prefers-color-scheme: dark) {
    .chart { --paper: #0d1117; --ink: #e6edf3; --faint: #9198a1; --rule: #2b323c; --fit: #4493f8; --economy: #ffa657 }
  }
  .chart rect { fill: var(--paper) }
  .chart text { fill: currentColor }
  .chart a { color: inherit }
  .chart .title { color: var(--ink); font-weight: 600 }
  .chart .last { font-weight: 600 }
  .chart line { stroke: var(--rule) }
  .chart .limit { stroke: var(--faint); stroke-dasharray: 4 4 }
  .chart .fit { color: var(--fit); stroke-width: 3.5 }
  .chart .economy { color: var(--economy); stroke-width: 1.75 }
  .chart polyline { fill: none; stroke: currentColor; stroke-linejoin: round }
  .chart circle { fill: var(--paper); stroke: currentColor; stroke-width: 1.75 }
</style>`

const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 })

/** Whole multiples of a round step, from zero to the first at or past `max`. */
const ticks = (max: number, about: number): ReadonlyArray<number> => {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, max / about)))
  const step = power * ([1, 2, 5].find((factor) => max / (power * factor) <= about) ?? 10)
  return Array.from({ length: Math.max(1, Math.ceil(max / step)) + 1 }, (_, index) => index * step)
}

export const anchor = (run: Run, index: number): string => `${run.policy}-${index + 1}`

const tenth = (value: number) => Math.round(value * 10) / 10

const panel = (runs: ReadonlyArray<Run>, width: number, key: keyof Point, title: string, limit?: number): Markup => {
  const [top, left, right] = [TOPS[key], PLOT.left, width - PLOT.right]
  const turns = runs[0]!.points.length
  const highest = runs.flatMap((run) => run.points).reduce((max, point) => Math.max(max, point[key]), 0)
  // A window far above every request would flatten the lines.
  const ceiling = limit !== undefined && limit <= 2 * highest ? limit : undefined
  const levels = ticks(ceiling ?? highest, 5)
  const x = (turn: number) => tenth(left + ((right - left) * turn) / turns)
  const y = (value: number) => tenth(top + PLOT.height * (1 - value / levels.at(-1)!))
  const rule = (value: number, kind: string) =>
    markup`<line class="${kind}" x1="${left}" x2="${right}" y1="${y(value)}" y2="${y(value)}"/>`

  const series = (run: Run) => markup`<g class="${run.policy}">
<polyline points="${run.points.map((point, index) => `${x(index + 1)},${y(point[key])}`).join(" ")}"/>
${run.compactions.map(({ turn, event: { mode, before, after } }, index) => {
  const tip = `Turn ${turn}, ${mode}: ${integer(before.tokens)} to ${integer(after.tokens)} tokens`
  const mark = markup`<circle cx="${x(turn)}" cy="${y(run.points[turn - 1]![key])}" r="3.5"/>`
  return markup`<a href="#${anchor(run, index)}"><title>${tip}</title>${mark}</a>\n`
})}</g>\n`

  // From the lowest up, each at least a line above the one before.
  let below = Infinity
  const lastValues = runs
    .map(({ policy, points }) => ({ policy, value: points.at(-1)![key] }))
    .toSorted((a, b) => a.value - b.value)
    .map(({ policy, value }) => {
      below = tenth(Math.min(y(value) + 4, below - LINE_HEIGHT))
      return markup`<text class="last ${policy}" x="${right + 6}" y="${below}">${short.format(value)}</text>`
    })

  return markup`<text class="title" x="8" y="${top - 18}">${title}</text>
${levels.map(
  (level) => markup`${rule(level, "level")}
<text x="${left - 8}" y="${tenth(y(level) + 4)}" text-anchor="end">${short.format(level)}</text>\n`
)}
${ticks(turns, width / 80)
  .filter((turn) => turn <= turns)
  .map((turn) => markup`<text x="${x(turn)}" y="${y(0) + 18}" text-anchor="middle">${short.format(turn)}</text>`)}
<text x="${right + 20}" y="${y(0) + 18}">turn</text>
${ceiling !== undefined && markup`${rule(ceiling, "limit")}<text x="${right}" y="${tenth(y(ceiling) - 5)}" text-anchor="end">window</text>`}
${runs.map(series)}${lastValues}`
}

const LEGEND = [
  [8, "fit", markup`<polyline class="fit" points="0,0 18,0"/>`],
  [72, "economy", markup`<polyline class="economy" points="0,0 18,0"/>`],
  [172, "compaction", markup`<circle cx="13" r="3.5"/>`]
] as const

export const chart = ({ runs, window }: Replay, width = WIDE): Markup => {
  const thickFirst = runs.toSorted((a, b) => Number(b.policy === "fit") - Number(a.policy === "fit"))
  return markup`<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="${width}" height="${HEIGHT}" viewBox="0 0 ${width} ${HEIGHT}" aria-label="Context size and cumulative cost by turn, for each policy">
${STYLE}
<rect width="${width}" height="${HEIGHT}" rx="6"/>
${LEGEND.map(([x, label, key]) => markup`<g transform="translate(${x} 20)">${key}<text x="24" y="4">${label}</text></g>\n`)}
${panel(thickFirst, width, "tokens", "Context size, in tokens", window)}
${panel(thickFirst, width, "cost", "Cumulative cost, in uncached input tokens")}
<text x="8" y="${HEIGHT - 12}" font-size="12">Modelled bill. Summariser and provider are stand-ins.</text>
</svg>\n`
}
