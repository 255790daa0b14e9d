/** A streamed call's attempts, as one pull. Each stream operator would cost more per call than all of this does. */
import type * as AiError from "effect/ai/AiError"
import type * as Response from "effect/ai/Response"
import * as Arr from "effect/Array"
import * as Cause from "effect/Cause"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Pull from "effect/Pull"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Request } from "../Middleware.ts"
import { errorOf, outcomeOf } from "./invoke.ts"
import type { Passage } from "./passage.ts"

type Parts = Arr.NonEmptyReadonlyArray<Response.AnyPart>
type Next = Pull.Pull<Parts, AiError.AiError>

/** One attempt. It fails with an error part that comes before any output, so that this can be retried too. */
const watch = (passage: Passage, prepared: Request, pull: Next): Next => {
  // Metadata alone is not output. It is held back, so that a failure right after it can still be retried.
  const held: Array<Response.AnyPart> = []
  const notable: Array<Response.AnyPart> = []
  let finished = false
  let ended = false
  const finish = Effect.suspend(() =>
    finished ? Effect.void : ((finished = true), passage.after(outcomeOf(prepared, notable)))
  )
  const release = (orElse: Next): Next => {
    const ready = held.splice(0)
    return Arr.isArrayNonEmpty(ready) ? Effect.succeed(ready) : orElse
  }
  const onParts = (parts: Parts): Next => {
    for (const part of parts) {
      held.push(part)
      if (part.type === "finish" || part.type === "tool-call") notable.push(part)
    }
    const first = parts.find((part) => part.type !== "response-metadata")
    if (first?.type === "error" && !passage.committed) return Effect.fail(errorOf(first))
    passage.committed ||= first !== undefined
    if (!passage.committed) return next
    // A reader may stop at the finish part, so the hooks run before it is handed on.
    return parts.some((part) => part.type === "finish") ? Effect.andThen(finish, release(next)) : release(next)
  }
  const onEnd = (cause: Cause.Cause<AiError.AiError | Cause.Done>): Next => {
    ended = Pull.isDoneCause(cause)
    return ended ? Effect.andThen(finish, release(Cause.done())) : Effect.failCause(cause)
  }
  const next: Next = Effect.suspend(() =>
    ended ? Cause.done() : Effect.matchCauseEffect(pull, { onSuccess: onParts, onFailure: onEnd })
  )
  return next
}

/** `settled` comes first: the results of the approved calls. */
export const relay = (
  passage: Passage,
  request: Request,
  settled: ReadonlyArray<Response.AnyPart>,
  send: (request: Request) => Stream.Stream<Response.AnyPart, AiError.AiError>,
  scope: Scope.Scope
): Next => {
  const attempt: Next = Effect.flatMap(
    Effect.suspend(() => passage.before(request)),
    (prepared) => {
      const own = Scope.forkUnsafe(scope)
      const retry = (error: AiError.AiError | Cause.Done): Next =>
        Cause.isDone(error)
          ? Effect.fail(error)
          : Scope.close(own, Exit.fail(error)).pipe(
              Effect.andThen(() => passage.recover(error)),
              Effect.andThen(attempt)
            )
      return Effect.flatMap(
        Channel.toPullScoped(Stream.toChannel(send(prepared)), own),
        (pull) => (current = Effect.catch(watch(passage, prepared, pull), retry))
      )
    }
  )
  let current: Next = Arr.isReadonlyArrayNonEmpty(settled) ? Effect.sync(() => ((current = attempt), settled)) : attempt
  return Effect.suspend(() => current)
}
