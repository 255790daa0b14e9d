/** A request on its way to the model, and what was known when it left. */
import type * as Calibration from "@pleat/core/Calibration"
import type { Call } from "@pleat/core/Middleware"
import type * as AiError from "effect/ai/AiError"
import * as ResponseIdTracker from "effect/ai/ResponseIdTracker"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Decision } from "../../Trigger.ts"
import { Conversation } from "../recall/conversation.ts"
import type { Sent } from "../thread/thread.ts"
import { screen } from "./screen.ts"
import type { Turn } from "./turn.ts"

export interface Flight {
  readonly turn: Turn
  readonly sent: Sent
  /** The report that its count leaned on. */
  readonly anchor: Calibration.Report | undefined
  /** It is the first with a summary that was paid for. */
  readonly first: boolean
  /** What the trigger still wants: anything but `keep` calls for a background pass. */
  readonly remaining: Decision
  /** Earlier attempts at this call that were refused as too large. */
  readonly overflows: number
  /** Ids of the artifacts that those refusals led to. */
  readonly made: ReadonlyArray<string>
  /** Set once this attempt is refused as too large. */
  refusal?: AiError.AiError
}

const flights = new WeakMap<Call, Flight>()

/** The latest attempt at a call. */
export const of = (call: Call): Flight | undefined => flights.get(call)

/** Ends the call's flights. An entry left to the collector would keep each call's garbage alive for long. */
export const land = (call: Call): Flight | undefined => {
  const flight = flights.get(call)
  flights.delete(call)
  return flight
}

/** The provider's stored conversation is the old view, so the next request must not chain to it. */
const breakChain = Effect.map(Effect.serviceOption(ResponseIdTracker.ResponseIdTracker), (tracker) =>
  Option.getOrUndefined(tracker)?.clearUnsafe()
)

export const depart = Effect.fnUntraced(function* (turn: Turn, remaining: Decision) {
  const { call, thread, view, engine } = turn
  const last = of(call)
  if (engine.options.enabled === false) yield* turn.insist(turn.sizeBesideLive(view))
  // A request that was refused is never sent again as it was.
  if (last?.refusal !== undefined && last.sent.view === view) return yield* last.refusal
  const isNew = view !== turn.rapport.answered?.view
  if (isNew && thread.newest > 0) yield* breakChain

  const request = turn.requestOf(view)
  const { steps } = view
  const [size, fixed] = [turn.sizeOf(view), turn.fixed.tokens]
  flights.set(call, {
    turn,
    sent: { request, size, fixed, time: turn.now, view, steps: steps.length, last: steps.at(-1) },
    anchor: turn.rapport.anchor?.assumed ? undefined : turn.anchorOf(view),
    first: isNew && (thread.artifact?.usage.calls ?? 0) > 0,
    remaining,
    overflows: (last?.overflows ?? 0) + (last?.refusal ? 1 : 0),
    made: [
      ...(last?.made ?? []),
      ...(last?.refusal && thread.artifact?.trigger === "overflow" ? [thread.artifact.id] : [])
    ]
  })
  call.provideToTools(Conversation, {
    messages: turn.body,
    isHidden: (position) => view.isHidden(position),
    screen: (messages) => screen(turn, messages)
  })
  return request
})
