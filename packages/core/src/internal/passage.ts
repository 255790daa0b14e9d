/** One call's passage through a list of middleware: the order of the hooks, and the `Call` that each one sees. */
import * as AiError from "effect/ai/AiError"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Metric from "effect/Metric"
import type { Mutable } from "effect/Types"
import type { Call, Middleware, Model, Outcome, Request } from "../Middleware.ts"
import type { ModelProfile } from "../ModelProfile.ts"
import type { Background } from "./background.ts"
import type { Events } from "./events.ts"
import { CurrentId, type Entry, type SessionTable } from "./sessionTable.ts"
import { summaryCall } from "./summaryCall.ts"
import { span } from "./tracing.ts"

/** However many middleware ask for a retry. */
const MAX_ATTEMPTS = 12

const calls = Metric.counter("pleat_calls", { description: "Model calls that got a response", incremental: true })
const callsFor = {
  turn: Metric.withAttributes(calls, { purpose: "turn" }),
  summary: Metric.withAttributes(calls, { purpose: "summary" })
}
const retries = Metric.counter("pleat_retries", { description: "Model calls sent again", incremental: true })

const NAMELESS = Context.make(CurrentId, undefined)

/** What every call of one pipeline shares. */
export interface Host {
  readonly model: Model
  readonly middleware: ReadonlyArray<Middleware>
  readonly sessions: SessionTable
  readonly events: Events
  readonly background: Background
}

export interface Setting {
  readonly purpose: Call["purpose"]
  readonly streaming: boolean
  readonly session: Entry
  readonly profile: ModelProfile
}

const staged = <A, E>({ name }: Middleware, hook: keyof Middleware, result: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.isEffect(result)
    ? span(`pleat.${name}.${hook}`, result)
    : Effect.die(new TypeError(`${hook} of the middleware "${name}" must return an Effect.`))

export class Passage {
  readonly stages: ReadonlyArray<{ readonly middleware: Middleware; readonly call: Mutable<Call> }>
  readonly setting: Setting
  /** What tool handlers run with. The id is cleared, so a sub-agent does not disturb this conversation. */
  toolServices: Context.Context<never> = NAMELESS
  /** A tool has started or output has reached the caller, so the call can no longer be repeated. */
  committed = false
  attempt = 1

  constructor(host: Host, middleware: ReadonlyArray<Middleware>, setting: Setting) {
    this.setting = setting
    this.stages = middleware.map((each, index) => ({
      middleware: each,
      call: callFor(host, this, () => middleware.slice(index + 1))
    }))
  }

  /** Runs `beforeModel` on the first `count` stages. */
  before(request: Request, count = this.stages.length): Effect.Effect<Request, AiError.AiError> {
    let result: Effect.Effect<Request, AiError.AiError> = Effect.succeed(request)
    for (const { middleware, call } of this.stages.slice(0, count)) {
      const hook = middleware.beforeModel
      if (hook) result = Effect.flatMap(result, (next) => staged(middleware, "beforeModel", hook(next, call)))
    }
    return result
  }

  after(outcome: Outcome): Effect.Effect<void> {
    let result = Metric.update(callsFor[this.setting.purpose === "turn" ? "turn" : "summary"], 1)
    for (const { middleware, call } of this.stages.toReversed()) {
      const hook = middleware.afterModel
      if (hook) result = Effect.flatMap(result, () => staged(middleware, "afterModel", hook(outcome, call)))
    }
    return result
  }

  /** Succeeds if a middleware wants another attempt, and otherwise fails with `error`. */
  recover(error: AiError.AiError): Effect.Effect<void, AiError.AiError> {
    // A tool handler's own error comes this way too, whatever the type says.
    if (this.committed || this.attempt >= MAX_ATTEMPTS || !AiError.isAiError(error)) return Effect.fail(error)
    return Effect.gen({ self: this }, function* () {
      for (const { middleware, call } of this.stages.toReversed()) {
        const hook = middleware.onError
        if (hook && (yield* staged(middleware, "onError", hook(error, call))) === "retry") {
          this.attempt++
          for (const stage of this.stages) stage.call.attempt = this.attempt
          return yield* Metric.update(retries, 1)
        }
      }
      return yield* error
    })
  }

  /** Every `onExit` runs, even after one has died. */
  exit(exit: Exit.Exit<unknown, unknown>): Effect.Effect<void> {
    let result = Effect.void
    for (const { middleware, call } of this.stages.toReversed()) {
      const hook = middleware.onExit
      if (hook) result = Effect.onExit(result, () => hook(exit, call))
    }
    return result
  }

  /** Prepares and sends until an attempt succeeds or nobody asks for another. */
  run<A>(
    request: Request,
    send: (request: Request) => Effect.Effect<A, AiError.AiError>,
    outcome: (request: Request, result: A) => Outcome
  ): Effect.Effect<A, AiError.AiError> {
    return Effect.flatMap(this.before(request), (prepared) =>
      Effect.matchEffect(send(prepared), {
        onSuccess: (result) => Effect.as(this.after(outcome(prepared, result)), result),
        onFailure: (error) => Effect.flatMap(this.recover(error), () => this.run(request, send, outcome))
      })
    )
  }
}

const callFor = (host: Host, passage: Passage, rest: () => ReadonlyArray<Middleware>): Call => {
  const { purpose, streaming, session, profile } = passage.setting
  const through = (changes: Partial<Setting>) => new Passage(host, rest(), { ...passage.setting, ...changes })
  return {
    purpose,
    streaming,
    session,
    profile,
    attempt: passage.attempt,
    emit: host.events.emit,
    fork: (work) => host.background.fork(session, work),
    inspect: (request) => Effect.suspend(() => through({ purpose: "inspect" }).before(request)),
    send: (request, { model = host.model, streaming = passage.setting.streaming, ...tuning } = {}) =>
      Effect.flatMap(model.profile, (profile) =>
        summaryCall(through({ purpose: "summary", streaming, profile }), model, request, tuning)
      ),
    provideToTools: (key, service) => {
      passage.toolServices = Context.add(passage.toolServices, key, service)
    }
  }
}
