/** The message that a session is started with. */
import type { Builder, Envelope } from "@pleat/compaction/Envelope"
import { frame, headAndEnd, quote } from "@pleat/compaction/internal/text"
import type { Intent, Notes } from "@pleat/compaction/Notes"
import * as Prompt from "effect/ai/Prompt"
import * as Struct from "effect/Struct"
import type { Briefing, Snapshot } from "./documents.ts"

export interface Tools {
  readonly builder: Builder
  readonly count: (text: string) => number
}

const MIN_TOKENS = 500
const MAX_TOKENS = 12_000
/** Notes pass from session to session, so these two must not grow. */
const OBJECTIVE_CHARACTERS = 4_000
const MAX_FILES = 100

const PIN = /<pinned_message role="(\w+)">\n([^]*?)\n<\/pinned_message>/g

/** Only an envelope's text holds its pins. No content can forge their framing. */
const pinsIn = (envelope: Envelope) =>
  Array.from(envelope.text.matchAll(PIN), ([, role, text = ""]) => ({ role, text }))

/** What the host gave, and the objective: the rest of an envelope's lists can be found in its ledger. */
const notesOf = ({ ledger, objective, ...envelope }: Envelope): Notes => {
  const hosts = (list: "constraints" | "openQuestions" | "toVerify") =>
    envelope[list].filter((item) => !ledger?.summarised[list].includes(item))
  const found = new Set([...(ledger?.facts.map(({ text }) => text) ?? []), ...(ledger?.summarised.facts ?? [])])
  return {
    ...(objective === undefined ? {} : { objective: headAndEnd(objective, OBJECTIVE_CHARACTERS) }),
    constraints: hosts("constraints"),
    openQuestions: hosts("openQuestions"),
    toVerify: hosts("toVerify"),
    facts: envelope.facts.filter(({ text }) => !found.has(text)),
    filesChanged: envelope.filesChanged.slice(-MAX_FILES)
  }
}

/** What a successor's own envelope takes over. A pin names a place in another history, so it becomes a fact. */
const inheritedNotes = (envelope: Envelope): Notes => {
  const notes = notesOf(envelope)
  const pins = pinsIn(envelope).map(({ role, text }) => ({ text, source: `${role} message, pinned earlier` }))
  return { ...notes, facts: [...(notes.facts ?? []), ...pins] }
}

/**
 * The stored text will not do: it leaves out what was still in view, and its intents may have been applied since.
 * The envelope gets the room that the rest of the compacted view had, which is known to fit.
 */
const rebuild = ({ envelope, sessionId, summary, time, tokens }: Snapshot, { builder, count }: Tools) => {
  if (envelope === undefined) return undefined
  const notes = notesOf(envelope)
  // The user's opening is shown anyway, among the user's messages.
  const isOpening = envelope.ledger?.requests.some(({ text }) => envelope.objective?.startsWith(text))
  return builder.build({
    previous: envelope,
    unread: [],
    visible: [],
    summary,
    pins: pinsIn(envelope).map(({ role, text }) =>
      Prompt.makeMessage(role === "user" ? "user" : "assistant", { content: [Prompt.textPart({ text })] })
    ),
    notes: isOpening ? Struct.omit(notes, ["objective"]) : notes,
    steering: { pending: [], applied: [] },
    sessionId,
    time,
    archive: undefined,
    recall: false,
    budget: Math.min(MAX_TOKENS, Math.max(MIN_TOKENS, tokens - count(summary ?? ""))),
    count,
    userMessages: {}
  }).text
}

export const briefing = (snapshot: Snapshot | undefined, pending: ReadonlyArray<Intent>, tools: Tools): Briefing => {
  const intents = pending.map(({ id, text }) => `- (${id}) ${text}`).join("\n")
  const blocks = [
    snapshot && "This work was begun earlier, and here is where it stood. It is a record, not a new request.",
    snapshot?.summary && frame("previous_summary", quote(snapshot.summary)),
    snapshot && rebuild(snapshot, tools),
    intents && `Still to be done:\n${quote(intents)}`
  ]
  const notes = snapshot?.envelope ? inheritedNotes(snapshot.envelope) : {}
  return { text: frame("previous_session", blocks.filter(Boolean).join("\n\n")), notes }
}

/** A reset hides no pinned message, so its briefing holds none. */
export const resetBriefing = ({ envelope, ...rest }: Snapshot, pending: ReadonlyArray<Intent>, tools: Tools) =>
  briefing({ ...rest, envelope: envelope && { ...envelope, text: envelope.text.replace(PIN, "") } }, pending, tools)
