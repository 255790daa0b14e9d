/** One call, step by step. The pipeline has already settled any pending approvals. */
import type { Middleware } from "@pleat/core/Middleware"
import * as Effect from "effect/Effect"
import { decide } from "./call/decide.ts"
import * as Feedback from "./call/feedback.ts"
import * as Flight from "./call/flight.ts"
import { withTurn } from "./call/open.ts"
import { orRefuse, recover } from "./call/recover.ts"
import type { Turn } from "./call/turn.ts"
import type { Engine } from "./engine.ts"
import * as Amend from "./ladder/amend.ts"
import * as Automatic from "./ladder/automatic.ts"
import * as Pass from "./summary/pass.ts"

const prepare = Effect.fnUntraced(function* (turn: Turn) {
  // Give the view back what it must carry.
  yield* Amend.ifDue(turn)
  // Count, and ask the trigger.
  const decision = yield* decide(turn)
  // If it fires, climb the ladder.
  const remaining = decision.action === "compact" ? yield* Automatic.compact(turn, decision) : decision
  // Send the view.
  return yield* Flight.depart(turn, remaining)
})

export const hooks = (engine: Engine): Pick<Middleware, "beforeModel" | "afterModel" | "onError"> => ({
  // Find the newest valid artifact, and bring the repaired view up to date.
  beforeModel: (request, call) =>
    call.purpose === "turn" ? withTurn(engine, call, request, orRefuse(prepare)) : Effect.succeed(request),

  // Learn the true count. A fork is cheap only now that its request is cached, so a background pass starts here.
  afterModel: (outcome, call) => {
    const flight = Flight.land(call)
    return flight ? Effect.andThen(Feedback.answered(flight, outcome), Pass.startIfDue(flight)) : Effect.void
  },

  // On an overflow, learn the real limit and go round again.
  onError: (error, call) => {
    const flight = Flight.of(call)
    return flight ? recover(flight, error) : Effect.succeed("pass")
  }
})
