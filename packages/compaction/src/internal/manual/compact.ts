/** A compaction asked for by hand. It ignores the trigger, the floor and the suppression, and fails instead of falling back. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Result } from "../../Compactor.ts"
import * as Suppression from "../../Suppression.ts"
import type { Turn } from "../call/turn.ts"
import { artifactOf, commit } from "../ladder/commit.ts"
import * as Cut from "../ladder/cut.ts"
import * as Ladder from "../ladder/ladder.ts"
import * as Room from "../ladder/room.ts"
import * as Setback from "../ladder/setback.ts"
import * as Note from "../summary/note.ts"

const Level = Schema.optional(Schema.Literals(["low", "medium", "high"]))

export const Wishes = Schema.Struct({
  instructions: Schema.optional(Schema.String),
  maxOutputTokens: Schema.optional(Schema.Int.check(Schema.isGreaterThan(0))),
  reasoningEffort: Level,
  verbosity: Level,
  nativeOnly: Schema.optional(Schema.Boolean),
  always: Schema.optional(Schema.Boolean)
})

const ALREADY_COMPACT: Result = { _tag: "AlreadyCompact" }

/** The work of drafting the new view, or undefined if there is nothing to gain. */
const plan = (turn: Turn, wishes: Note.Wishes) => {
  const room = Room.make(turn)
  const usual = Cut.choose(turn, room, room.tail)
  const gains = turn.weigh(Cut.sizeBetween(turn, 0, usual)) > Math.min(room.summary, 1_000) || !turn.fits(turn.view)
  const cut = gains ? usual : wishes.always ? Cut.choose(turn, room, 0) : 0
  if (cut === 0) return undefined
  return Note.write(turn, room, { cut, wishes, mayFork: true }).work.pipe(
    Effect.flatMap((note) => Ladder.fold(turn, room, cut, note)),
    Effect.flatMap((draft) => Ladder.squeeze(turn, room, draft))
  )
}

export const preview = Effect.fn("Compactor.preview")(function* (turn: Turn, wishes: Note.Wishes) {
  const drafting = plan(turn, wishes)
  if (drafting === undefined) return ALREADY_COMPACT
  const draft = yield* drafting
  const artifact = yield* artifactOf(turn, draft, "manual")
  return { _tag: "Compacted", artifact, prompt: turn.requestOf(draft.view).prompt } as const
})

export const compact = Effect.fn("Compactor.compact")(function* (turn: Turn, wishes: Note.Wishes) {
  const drafting = plan(turn, wishes)
  if (drafting === undefined) return ALREADY_COMPACT
  const occasion: Setback.Occasion = {
    runId: Setback.nextRunId(turn),
    trigger: "manual",
    reason: { rule: "manual", figures: {} }
  }
  const draft = yield* Setback.waiting(turn, occasion, drafting).pipe(
    Effect.tapError((error) => Setback.announce(turn, occasion.runId, error))
  )
  const artifact = yield* commit(turn, draft, occasion)
  turn.thread.suppression = Suppression.none
  return artifact
    ? ({ _tag: "Compacted", artifact, prompt: turn.requestOf(turn.view).prompt } as const)
    : ALREADY_COMPACT
})
