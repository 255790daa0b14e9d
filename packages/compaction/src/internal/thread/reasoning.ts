/** Some models refuse their own earlier reasoning once anything before it has changed. */
import * as Effect from "effect/Effect"
import * as Storage from "./storage.ts"
import type { Turn } from "../call/turn.ts"

/** Stops sending all the reasoning that the history holds so far. Says whether the view had any. */
export const retire = Effect.fnUntraced(function* (turn: Turn) {
  const { thread, body } = turn
  const last = body.findLastIndex((m) => m.role === "assistant" && m.content.some((part) => part.type === "reasoning"))
  if (last < Math.max(turn.view.shape.cut, turn.view.style.staleReasoning)) return false
  const staleReasoning = thread.history.stamp(last + 1)
  thread.view = undefined
  yield* Storage.changeControls(turn, (controls) => ({ ...controls, staleReasoning }))
  return true
})

/** For a rewrite that no artifact records: an undo, restored originals, another model, system prompt or tools. */
export const afterRewrite = (turn: Turn): Effect.Effect<unknown> => (turn.bindsReasoning ? retire(turn) : Effect.void)
