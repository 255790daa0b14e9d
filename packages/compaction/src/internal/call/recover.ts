/** The two refusals that another view can mend: a request that is too large, and reasoning that has gone stale. */
import * as Failure from "@pleat/core/Failure"
import type * as AiError from "effect/ai/AiError"
import * as Effect from "effect/Effect"
import * as Reasoning from "../thread/reasoning.ts"
import * as Feedback from "./feedback.ts"
import type { Flight } from "./flight.ts"
import { withTurn } from "./open.ts"

const OVERFLOW_RETRIES = 5

export const recover = (flight: Flight, error: AiError.AiError): Effect.Effect<"retry" | "pass"> => {
  const { engine, call, request, rapport } = flight.turn
  const failure = Failure.classify(error)
  if (failure._tag === "Overflow" && engine.options.enabled !== false && flight.overflows < OVERFLOW_RETRIES) {
    flight.refusal = error
    return Effect.as(Feedback.overflowed(flight, failure), "retry")
  }
  if (failure._tag !== "StaleReasoning") return Effect.succeed("pass")
  engine.common.bound.add(rapport.model)
  return Effect.map(withTurn(engine, call, request, Reasoning.retire), (retired) => (retired ? "retry" : "pass"))
}
