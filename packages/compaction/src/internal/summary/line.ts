/** The line that summary calls go out on: timed, with typed failures, and with their usage added up. */
import type { Tuning } from "@pleat/core/CallSettings"
import * as Failure from "@pleat/core/Failure"
import * as ModelProfile from "@pleat/core/ModelProfile"
import type * as AiError from "effect/ai/AiError"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { noUsage, type Usage } from "../../Artifact.ts"
import { UnsupportedOption } from "../../CompactionError.ts"
import type { Job } from "../../Summarizer.ts"
import type { Turn } from "../call/turn.ts"
import * as Usages from "./usage.ts"

export interface Line {
  usage: Usage
  /** The model that was asked last. */
  model: string
  readonly send: Job["send"]
}

export const timed = <A>(turn: Turn, call: Effect.Effect<A, AiError.AiError>): Effect.Effect<A, Failure.Failure> =>
  Effect.timeoutOrElse(Effect.mapError(call, Failure.classify), {
    duration: turn.engine.options.summary?.timeout ?? "5 minutes",
    orElse: () => Effect.fail(new Failure.Transient({ kind: "timeout" }))
  })

export const makeLine = (turn: Turn, { maxOutputTokens, reasoningEffort, verbosity }: Tuning): Line => {
  const { call, engine } = turn
  const { streaming } = turn.thread
  const send: Job["send"] = Effect.fnUntraced(function* (request, { model } = {}) {
    const profile = model === undefined ? call.profile : yield* model.profile
    line.model = ModelProfile.key(profile)
    // An output limit is always honoured: where the layer cannot pass it on, the summary is shortened to it.
    const tuning = { maxOutputTokens, reasoningEffort, verbosity }
    const option = (["reasoningEffort", "verbosity"] as const).find(
      (key) => tuning[key] && !profile.tuning?.includes(key)
    )
    if (option !== undefined) return yield* new UnsupportedOption({ option })

    const by = (streaming: boolean) => timed(turn, call.send(request, { ...tuning, model, streaming }))
    // Until a turn has shown how this model is called, it may be one that can only stream.
    const reply = yield* model === undefined && streaming !== undefined
      ? by(streaming)
      : Effect.catchCause(by(false), (cause) =>
          Cause.hasDies(cause) || Cause.squash(cause) instanceof Failure.Invalid ? by(true) : Effect.failCause(cause)
        )
    engine.common.denied.delete(line.model)
    line.usage = Usages.add(line.usage, Usages.ofCall(reply.usage))
    return reply
  })
  const line: Line = { usage: noUsage, model: turn.rapport.model, send }
  return line
}
