/** A middleware that tries a turn again after a failure that waiting can mend. */
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as Failure from "./Failure.ts"
import { refuseUnknown } from "./internal/known.ts"
import * as Middleware from "./Middleware.ts"

export interface Options {
  /** When to try again, afresh for each call. Default: four times, after about 0.5, 1, 2 and 4 seconds. */
  readonly schedule?: Schedule.Schedule<unknown, Failure.Transient> | undefined
  /** If the provider asks for a longer wait than this, the call fails at once. Default: one minute. */
  readonly maxRetryAfter?: Duration.Input | undefined
}

export const middleware = (options: Options = {}): Middleware.Middleware => {
  refuseUnknown("Retry.middleware", Object.keys(options), ["schedule", "maxRetryAfter"])
  const {
    schedule = Schedule.exponential("500 millis").pipe(Schedule.jittered, Schedule.upTo({ times: 4 })),
    maxRetryAfter = "1 minute"
  } = options
  if (!Schedule.isSchedule(schedule)) throw new TypeError("The schedule of Retry.middleware must be a Schedule.")
  const patience = Duration.fromInput(maxRetryAfter).pipe(
    Option.getOrThrowWith(() => new TypeError('maxRetryAfter must be a duration, such as "2 minutes".')),
    Duration.toMillis
  )
  const steps = new WeakMap<Middleware.Call, Effect.Success<typeof newStep>>()
  const newStep = Schedule.toStep(schedule)
  return Middleware.make({
    name: "retry",
    onError: Effect.fnUntraced(
      function* (error, call) {
        const failure = Failure.classify(error)
        // Summary calls are left to compaction, which backs off without holding up the turn.
        if (call.purpose !== "turn" || failure._tag !== "Transient") return "pass"
        const asked = failure.retryAfterMillis ?? 0
        if (asked > patience) return "pass"
        const step = steps.get(call) ?? (yield* newStep)
        steps.set(call, step)
        const [, delay] = yield* step(yield* Clock.currentTimeMillis, failure)
        yield* Effect.sleep(Math.max(asked, Duration.toMillis(delay)))
        return "retry"
      },
      // A step fails when its schedule is done.
      Effect.orElseSucceed(() => "pass" as const)
    )
  })
}
