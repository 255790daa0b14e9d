/** One call, from the caller's history to the request that is sent, and back. */
import * as Failure from "@pleat/core/Failure"
import type { Call, Middleware } from "@pleat/core/Middleware"
import * as Size from "@pleat/core/Size"
import type * as AiError from "effect/ai/AiError"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Automatic from "./ladder/automatic.ts"
import { breakChain } from "./ladder/commit.ts"
import { Conversation } from "./recall/conversation.ts"
import { decide } from "./call/decide.ts"
import type { Engine } from "./engine.ts"
import * as Feedback from "./call/feedback.ts"
import { withTurn } from "./call/open.ts"
import * as Pass from "./summary/pass.ts"
import * as Reasoning from "./thread/reasoning.ts"
import { select } from "./thread/select.ts"
import { nextRunId } from "./ladder/setback.ts"
import * as Storage from "./thread/storage.ts"
import { Turn } from "./call/turn.ts"

const OVERFLOW_RETRIES = 5

interface Attempt extends Feedback.Flight {
  /** Start a background pass once this is answered, with this much growth still expected. */
  readonly lead: number | undefined
  overflows: number
  /** Why the provider refused it, if it did. */
  refusal?: AiError.AiError
}

/** Steps 3 and 4: count, ask the trigger, and climb the ladder if it fires. Returns the lead of a pass that is due. */
const makeRoom = Effect.fnUntraced(function* (turn: Turn, overflowed: boolean) {
  const { thread, budget } = turn
  let decision = decide(turn)
  if (decision.action !== "keep" && !Pass.isRunning(turn)) {
    // Before anything is paid for: another process, or an earlier run, may have done the work.
    yield* Storage.refresh(turn)
    yield* select(turn)
    decision = decide(turn)
  }
  if (decision.action === "keep") return undefined
  if (decision.action === "prepare") return thread.requested ? 0 : Math.max(1, budget.trigger - turn.load(turn.view))

  const { view } = turn
  const run = {
    runId: nextRunId(turn),
    trigger: overflowed ? "overflow" : turn.modelSwitched ? "model-switch" : "auto",
    reason: decision.reason,
    mayWait: decision.when === "now" || turn.engine.options.background === false,
    forced: !turn.fits(view)
  } as const
  yield* Automatic.compact(turn, run)
  // A rival's artifact, adopted in place of this one, may leave more than this model has room for.
  if (turn.view !== view && !turn.fits(turn.view)) yield* Automatic.compact(turn, { ...run, forced: true })
  if (run.reason.rule === "requested" && !Pass.isRunning(turn)) thread.requested = false
  return turn.view === view && !run.mayWait ? 0 : undefined
})

export const hooks = (engine: Engine): Pick<Middleware, "beforeModel" | "afterModel" | "onError"> => {
  const attempts = new WeakMap<Call, Attempt>()

  const prepare = Effect.fnUntraced(function* (turn: Turn) {
    const { call, thread, rapport } = turn
    const last = attempts.get(call)
    const before = thread.artifact
    thread.streaming = call.streaming

    const lead = yield* makeRoom(turn, last?.refusal !== undefined).pipe(
      Effect.tap(() =>
        engine.options.enabled === false
          ? turn.insist(Size.subtract(turn.view.size, turn.sizeAt([turn.live])))
          : Effect.void
      ),
      Effect.catchTag("RequestTooLarge", (failure) => {
        // A guess must not refuse later calls that the provider might take.
        const guessed = rapport.window < Infinity || rapport.maxBytes < Infinity
        Object.assign(rapport, { window: Infinity, maxBytes: Infinity })
        return Effect.fail((guessed && last?.refusal) || Failure.toAiError(failure))
      })
    )
    const { view } = turn
    if (last?.refusal !== undefined && last.sent.view === view) return yield* last.refusal
    if (view !== rapport.answered?.view && (before !== undefined || thread.artifact !== undefined)) yield* breakChain

    const request = turn.requestOf(view)
    const { steps } = view
    const [size, fixed] = [turn.sizeOf(view), turn.fixed.tokens]
    const sent = { request, size, fixed, time: turn.now, view, steps: steps.length, last: steps.at(-1) }
    const first = thread.artifact !== before && (thread.artifact?.usage.calls ?? 0) > 0
    attempts.set(call, { turn, sent, anchor: turn.anchorOf(view), first, lead, overflows: last?.overflows ?? 0 })
    call.provideToTools(Conversation, {
      messages: turn.body,
      isHidden: (position) => view.isHidden(position),
      screen: (messages) => turn.screen(messages)
    })
    return request
  })

  return {
    beforeModel: (request, call) =>
      call.purpose === "turn" ? withTurn(engine, call, request, prepare) : Effect.succeed(request),

    afterModel: Effect.fnUntraced(function* (outcome, call) {
      const attempt = attempts.get(call)
      if (attempt === undefined) return
      const { turn, lead } = attempt
      yield* Feedback.answered(attempt, outcome)
      // A fork is cheap only once its request is in the cache, so the pass starts here and not before the call.
      if (lead !== undefined && turn.thread.history.body === turn.body && turn.thread.rapport === turn.rapport) {
        yield* Pass.start(new Turn({ ...turn, now: yield* Clock.currentTimeMillis }), lead)
      }
    }),

    onError: Effect.fnUntraced(function* (error, call) {
      const attempt = attempts.get(call)
      if (attempt === undefined) return "pass"
      const failure = Failure.classify(error)
      if (failure._tag === "Overflow" && engine.options.enabled !== false && attempt.overflows++ < OVERFLOW_RETRIES) {
        attempt.refusal = error
        return yield* Effect.as(Feedback.overflowed(attempt, failure), "retry" as const)
      }
      if (failure._tag !== "StaleReasoning") return "pass"
      const { request, rapport } = attempt.turn
      engine.common.bound.add(rapport.model)
      return (yield* withTurn(engine, call, request, Reasoning.retire)) ? "retry" : "pass"
    })
  }
}
