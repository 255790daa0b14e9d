/** The two refusals that another view can mend: a request that is too large, and reasoning that has gone stale. */
import * as Failure from "@pleat/core/Failure"
import type { Request } from "@pleat/core/Middleware"
import type * as AiError from "effect/ai/AiError"
import * as Effect from "effect/Effect"
import * as Reasoning from "../thread/reasoning.ts"
import { select } from "../thread/select.ts"
import * as Storage from "../thread/storage.ts"
import * as Feedback from "./feedback.ts"
import * as Flight from "./flight.ts"
import { withTurn } from "./open.ts"
import { Turn } from "./turn.ts"

const OVERFLOW_RETRIES = 5

const dropGuess = ({ rapport }: Turn) => (rapport.guess = undefined)

/** Shrinking cured nothing, so the conversation gets back what was taken from it in the attempt. */
const giveUp = Effect.fnUntraced(function* (turn: Turn, { made }: Flight.Flight) {
  dropGuess(turn)
  if (made.length === 0) return
  yield* Storage.changeControls(turn, (controls) => ({ ...controls, undone: [...controls.undone, ...made] }))
  yield* select(turn)
})

export const recover = (flight: Flight.Flight, error: AiError.AiError): Effect.Effect<"retry" | "pass"> => {
  const { engine, call, request, rapport } = flight.turn
  const failure = Failure.classify(error)
  if (failure._tag === "StaleReasoning") {
    engine.common.bound.add(rapport.model)
    return Effect.map(withTurn(engine, call, request, Reasoning.retire), (retired) => (retired ? "retry" : "pass"))
  }
  if (failure._tag !== "Overflow" || engine.options.enabled === false) return Effect.succeed("pass")
  flight.refusal = error
  return flight.overflows < OVERFLOW_RETRIES
    ? Effect.as(Feedback.overflowed(flight, failure), "retry")
    : Effect.as(
        withTurn(engine, call, request, (turn) => giveUp(turn, flight)),
        "pass"
      )
}

type Prepare<E> = (turn: Turn) => Effect.Effect<Request, AiError.AiError | E>

/** When no view fits, the caller gets the sizes. A limit that was only guessed refuses nothing: the provider does. */
export const orRefuse =
  (prepare: Prepare<Failure.RequestTooLarge>): Prepare<never> =>
  (turn) =>
    Effect.catch(prepare(turn), (error) => {
      const last = Flight.of(turn.call)
      const wasGuess = error._tag === "RequestTooLarge" && turn.rapport.guess !== undefined
      const typed = error._tag === "RequestTooLarge" ? Failure.toAiError(error) : error
      if (last?.refusal !== undefined) return Effect.andThen(giveUp(turn, last), wasGuess ? last.refusal : typed)
      if (!wasGuess) return typed
      dropGuess(turn)
      return orRefuse(prepare)(new Turn(turn))
    })
