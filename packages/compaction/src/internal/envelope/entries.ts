/** How each thing that the envelope carries is worded. Lists come out best first. */
import type * as Prompt from "effect/ai/Prompt"
import * as Content from "@pleat/core/Content"
import type { Input } from "../../Envelope.ts"
import { RECALL_READ, RECALL_SEARCH } from "../recall/conversation.ts"
import { frame, quote } from "../text.ts"
import { oneLine } from "./extract.ts"
import type { Call, Ledger } from "./ledger.ts"
import type { Entry } from "./page.ts"

const APPLIED_SHOWN = 10
/** Characters. */
const FACT = 500

export const pin = (message: Prompt.Message): string => {
  const parts = Content.partsOf(message).flatMap((part) => {
    const media = Content.filesOf(part).map(({ mediaType }) => `[${mediaType}, attached after this envelope]`)
    const text = quote([Content.textOf(part), ...media].filter(Boolean).join("\n"))
    if (part.type === "tool-call") return [frame("tool_call", text, { tool: part.name })]
    if (part.type === "tool-result") return [frame("tool_output", text, { tool: part.name })]
    return part.type === "text" || part.type === "file" ? [text] : []
  })
  return frame("pinned_message", parts.join("\n"), { role: message.role })
}

export const about = ({ archive, recall, sessionId, time }: Input): Array<Entry> => {
  const session = sessionId === undefined ? "" : ` in session ${JSON.stringify(sessionId)}`
  const lines = [
    ...(recall ? [`To see earlier messages again, use ${RECALL_SEARCH} and ${RECALL_READ}.`] : []),
    `Recorded by code at ${new Date(time).toISOString().slice(0, 16)}Z${session}.`,
    ...(archive === undefined ? [] : [`The full history is in ${archive}`])
  ]
  return lines.map((text) => ({ section: "about", text }))
}

const notes = (kind: string, items: ReadonlyArray<string> = []): Array<Entry> =>
  items.map((item): Entry => ({ section: "notes", text: `- ${kind}: ${item}` }))

const sourced = ({ source, text }: Ledger["facts"][number]): string => `${text} (source: ${source})`

export const fromHost = ({ notes: host, steering }: Input): Array<Entry> => [
  ...notes("Objective", host.objective === undefined ? [] : [host.objective]),
  ...steering.pending.map(({ id, text }): Entry => ({ section: "steering", text: `- Pending (${id}): ${text}` })),
  ...notes("Constraint", host.constraints),
  ...notes("Fact", host.facts?.map(sourced)),
  ...notes("Open question", host.openQuestions),
  ...notes("To verify", host.toVerify)
]

/** What was learnt along the way, less what the summary beside the envelope says. */
export const carried = ({ facts, summarised }: Ledger, { steering, summary = "" }: Input): Array<Entry> => {
  const said = summary.replace(/\s+/g, " ")
  const earlier = (kind: string, items: ReadonlyArray<string>) =>
    notes(`${kind}, as of an earlier summary`, items.filter((item) => !said.includes(item)).reverse())
  const applied = steering.applied.slice(-APPLIED_SHOWN).reverse()
  return [
    ...applied.map((text): Entry => ({ section: "steering", label: "Already applied", text })),
    ...facts.map((fact): Entry => ({ section: "facts", text: `- ${oneLine(sourced(fact), FACT)}` })).reverse(),
    ...earlier("Constraint", summarised.constraints),
    ...earlier("Open question", summarised.openQuestions),
    ...earlier("To verify", summarised.toVerify),
    ...earlier("Fact", summarised.facts)
  ]
}

export const call = ({ at, failed, outcome, text, uses }: Call, withOutcome = true): Entry => {
  const status = uses > 1 ? ` ${uses} times${failed ? ", the last failed" : ""}` : failed ? " failed" : ""
  const result = withOutcome && outcome !== "" ? ` → ${outcome}` : ""
  return { section: "calls", order: at, text: `[${at}] ${text}${status}${result}` }
}

/** A name on the line of its source. With no name, just the line. `changed` is undefined for what is not a file. */
export const name = (source: string, changed: boolean | undefined, text = ""): Entry =>
  changed === undefined
    ? { section: "names", order: 2, label: `in ${source}`, text }
    : { section: "names", order: changed ? 0 : 1, label: `${source} (${changed ? "changed" : "read"})`, text }
