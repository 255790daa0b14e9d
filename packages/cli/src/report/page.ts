/** The page that `--report` writes. It has no script and loads nothing. */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import * as Redacted from "effect/Redacted"
import type { Run } from "../replay/run.ts"
import * as Summary from "../replay/summary.ts"
import { integer, type Rows } from "../table.ts"
import { anchor, chart, NARROW, WIDE } from "./chart.ts"
import { markup } from "./markup.ts"

/** Characters of each folded part, and parts of each compaction. */
const MAX_EXCERPT = 240
const MAX_FOLDED = 400

const STYLE = markup`<style>
  :root { color-scheme: light dark; --faint: light-dark(#59636e, #9198a1); --rule: light-dark(#e1e5e9, #2b323c) }
  body { max-width: ${WIDE}px; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif;
    color: light-dark(#1f2328, #e6edf3); background: light-dark(#fff, #0d1117); overflow-wrap: anywhere }
  h1 { font-size: 1.4rem; line-height: 1.25; margin: 0 }
  h2 { font-size: 1.15rem; margin-top: 2rem }
  h3 { font-size: 1rem }
  svg { width: 100%; height: auto }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  th, td { padding: .25rem .5rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top }
  .figures tr > :first-child { white-space: pre-wrap; overflow-wrap: normal }
  .figures tr > :not(:first-child) { text-align: right; white-space: nowrap }
  .note { color: var(--faint); scroll-margin-top: 4rem }
  details { border-bottom: 1px solid var(--rule); padding: .4rem 0 }
  summary { cursor: pointer }
  details[open] summary { font-weight: 600 }
  pre, .parts { font: 12.5px/1.45 ui-monospace, monospace; max-height: 26rem; overflow: auto;
    border: 1px solid var(--rule); border-radius: 6px }
  pre { white-space: pre-wrap; padding: .5rem }
  .parts td:first-child { color: var(--faint); width: 12em }
  .narrow { display: none }
  @media (max-width: 640px) {
    body { margin: 1rem auto; font-size: 14px }
    .wide { display: none }
    .narrow { display: block }
    .figures { font-size: 12.5px }
    .figures :is(th, td) { padding: .25rem }
    .parts td { display: block }
    .parts td:first-child { border: 0; padding-bottom: 0; width: auto }
  }
</style>`

const cells = (rows: Rows) => rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)

const figures = ([head = [], ...rows]: Rows) =>
  markup`<table class="figures"><tr>${head.map((cell) => markup`<th>${cell}</th>`)}</tr>${cells(rows)}</table>`

const excerpts = (message: Prompt.Message): Rows =>
  Content.partsOf(message).map((part) => {
    const text = Content.textOf(part)
    const label = part.type === "text" ? message.role : "name" in part ? `${part.type} ${part.name}` : part.type
    return [label, text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT).toWellFormed()}…` : text]
  })

const folded = (messages: ReadonlyArray<Prompt.Message>) => {
  const rows = messages.flatMap(excerpts)
  const more = rows.length > MAX_FOLDED ? [["…", `and ${integer(rows.length - MAX_FOLDED)} more`]] : []
  return markup`<h3>Folded: ${integer(messages.length)} messages</h3>
<div class="parts"><table>${cells([...rows.slice(0, MAX_FOLDED), ...more])}</table></div>`
}

const compaction = (id: string, { turn, event }: Run["compactions"][number]) => {
  const { artifact, replaced } = Redacted.value(event.content)
  const why = Object.entries(event.reason.figures).map(([name, value]) => `${name} ${value.toLocaleString("en-US")}`)
  const stubs = artifact.edits.filter((edit) => "stub" in edit).length
  // A link to something inside a closed `details` opens it.
  return markup`<details>
<summary>Turn ${integer(turn)}: ${event.mode}${event.prepared && ", prepared in the background"},
${integer(event.before.tokens)} → ${integer(event.after.tokens)} tokens</summary>
<p class="note" id="${id}">Fired by the rule: ${event.reason.rule}${why.length > 0 && ` (${why.join(", ")})`}</p>
<h3>Kept</h3>
<p>The new view has ${integer(event.after.messages)} messages, with ${integer(stubs)} parts masked and
${integer(artifact.edits.length - stubs)} clipped.${artifact.envelope && " Its envelope reads:"}</p>
${artifact.envelope && markup`<pre>${artifact.envelope.content.text}</pre>`}
${replaced.length > 0 && folded(replaced)}
</details>\n`
}

const section = (run: Run) => markup`<h2>Compactions under ${run.policy}</h2>
${run.compactions.length === 0 && markup`<p>None.</p>`}
${run.compactions.map((each, index) => compaction(anchor(run, index), each))}`

/** `name` is the file's, without the folders that it was in. */
export const page = (replay: Summary.Replay, name: string): string =>
  markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Replay of ${name}</title>
${STYLE}
<h1>Replay of ${name}</h1>
<p class="note">${Summary.headline(replay)}</p>
<div class="wide">${chart(replay)}</div>
<div class="narrow">${chart(replay, NARROW)}</div>
${figures(Summary.figures(replay))}
<p class="note">${Summary.CAVEATS.join(" ")}</p>
${replay.runs.map(section)}
</html>
`.source
