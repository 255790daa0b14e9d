/**
 * An app may add to the last message and keep only the bare text. On the first turn that is the opening by which a
 * conversation is known, so on the second it is looked for within the session's latest openings.
 */
import * as Content from "@pleat/core/Content"
import * as Session from "@pleat/core/Session"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Body, Home } from "./conversation.ts"
import { digest } from "./digest.ts"
import * as Documents from "./documents.ts"

/** Side calls between the two turns count too. */
const MAX_OPENINGS = 8

/** A side call often runs beside the first turn. */
const Lock = Session.slot(
  "pleat/Orient/openings",
  () => Semaphore.makeUnsafe(1),
  () => 64
)

/** Sixteen bits of each word, in no order. The text itself has passed no redactor, so it is not written down. */
const printsOf = (opening: Body): Array<string> => {
  const texts = opening.flatMap(Content.partsOf).map(Content.textOf)
  const words = new Set(texts.flatMap((text) => text.match(/[\p{L}\p{N}]+/gu) ?? []))
  return [...new Set(Array.from(words, (word) => digest(word).slice(0, 4)))].sort()
}

const latest = ({ folder, id }: Home) =>
  Effect.map(folder.read(id, Documents.openings), (found) => found?.openings ?? [])

export const remember = (home: Home, opening: Body, briefing: string) =>
  Effect.flatMap(latest(home), (earlier) => {
    const openings = [{ prints: printsOf(opening), briefing }, ...earlier].slice(0, MAX_OPENINGS)
    return home.session.unlessForgotten(home.folder.write(home.id, Documents.openings, { openings }))
  }).pipe(home.session.get(Lock).withPermit)

/** The name of the briefing that was last sent with all of this opening's words. */
export const briefingOf = (home: Home, opening: Body) =>
  Effect.map(latest(home), (openings) => {
    const own = new Set(printsOf(opening))
    return openings.find(({ prints }) => prints.filter((print) => own.has(print)).length === own.size)?.briefing
  })
