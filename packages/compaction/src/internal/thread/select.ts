/** Finds the newest artifact that is valid for this history, or an older one if a wider window has room for it. */
import * as Effect from "effect/Effect"
import type { Artifact } from "../../Artifact.ts"
import * as Storage from "./storage.ts"
import type { Turn } from "../call/turn.ts"
import { untouched } from "../view/view.ts"

/**
 * The system prompt and tools that a summary was written under, where its writer saw them. Without an id, that is all
 * that keeps one tenant's summary from another's conversation.
 */
export const writtenUnder = new WeakMap<object, string>()

export const circumstances = ({ head, body, request }: Turn, length: number): string =>
  JSON.stringify([
    [...head, ...body.slice(0, length)].flatMap((message) => (message.role === "system" ? [message.content] : [])),
    request.tools.map((tool) => [tool.name, tool.description])
  ])

/** Whether a summary, written from the history as far as `seen`, may stand for this one. */
export const mayShare = (turn: Turn, summary: object | undefined, length: number): boolean => {
  const under = turn.sessionId === undefined && summary ? writtenUnder.get(summary) : undefined
  return under === undefined || under === circumstances(turn, length)
}

const isUsable = (turn: Turn, artifact: Artifact): boolean => {
  const { controls, outgrown, history } = turn.thread
  return (
    !controls.undone.includes(artifact.id) &&
    !outgrown.has(artifact.id) &&
    (artifact.native === undefined || artifact.native.format === turn.call.profile.opaqueFormat) &&
    history.beginsWith(artifact.seen) &&
    mayShare(turn, artifact.summary, artifact.summary?.through ?? 0) &&
    mayShare(turn, artifact.native, artifact.cut)
  )
}

const newest = Effect.fnUntraced(function* (turn: Turn) {
  const { recent, artifact, sequence } = turn.thread
  const known = [...recent, ...(artifact ? [artifact] : [])].find((each) => isUsable(turn, each))
  const storeHasMore = recent.length >= Storage.RECENT || sequence > recent.length
  if (known !== undefined || !storeHasMore) return known
  for (let before = sequence + 1; before > 1;) {
    const page = yield* Storage.list(turn, { before })
    const found = page?.artifacts.find((each) => isUsable(turn, each))
    const sequences = page === undefined ? [] : Storage.sequencesOf(page)
    if (found !== undefined || sequences.length === 0) return found
    before = Math.min(...sequences)
  }
  return undefined
})

const wasForNarrower = ({ budget, rapport, engine: { options } }: Turn, artifact: Artifact): boolean =>
  (options.restoreOriginals ?? options.policy !== "economy") &&
  artifact.trigger !== "manual" &&
  budget.declared < Infinity &&
  (artifact.window === undefined ? artifact.model !== rapport.model : artifact.window < budget.declared)

/** Says whether it went back to an older artifact, or to none, because the window is wider. */
export const select = Effect.fnUntraced(function* (turn: Turn) {
  const { thread, budget } = turn
  let chosen = yield* newest(turn)
  let widened = false
  while (chosen !== undefined && wasForNarrower(turn, chosen)) {
    thread.outgrown.add(chosen.id)
    const older = yield* newest(turn)
    const view = turn.viewOf(older ?? untouched)
    if (turn.load(view) >= budget.prepareAt || !turn.fits(view)) {
      thread.outgrown.delete(chosen.id)
      break
    }
    chosen = older
    widened = true
  }
  thread.use(chosen)
  return widened
})
