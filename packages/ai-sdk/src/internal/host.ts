/** The edge between promises and the pipeline: it runs work for a call, and turns failures into what a caller expects. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { UsageError } from "../UsageError.ts"
import * as Errors from "./errors.ts"

/** One piece of work's view of the pipeline. */
export interface Runner<R> {
  readonly services: Context.Context<R>
  /** Fires when the caller aborts or the host closes. */
  readonly signal: AbortSignal
  readonly run: <A>(effect: Effect.Effect<A, unknown, R>) => Promise<A>
}

export interface Host<R> {
  readonly enter: (added?: Context.Context<never>, abortSignal?: AbortSignal) => Promise<Runner<R>>
  readonly close: () => Promise<void>
}

/** The layer is built by the first call, which is also the first that can be told if that fails. */
export const make = <R>(layer: Layer.Layer<R, unknown>): Host<R> => {
  const closing = new AbortController()
  let runtime = ManagedRuntime.make(layer)

  const settle = <A>(exit: Exit.Exit<A, unknown>, signal: AbortSignal): A => {
    if (Exit.isSuccess(exit)) return exit.value
    signal.throwIfAborted()
    throw Errors.toCaller(Cause.squash(exit.cause))
  }

  const enter: Host<R>["enter"] = async (added = Context.empty(), abortSignal) => {
    // Always a new one, since a signal with many listeners sets off a warning in Node.
    const signal = AbortSignal.any(abortSignal ? [abortSignal, closing.signal] : [closing.signal])
    signal.throwIfAborted()
    const entered = runtime
    const built = await Effect.runPromiseExit(entered.contextEffect, { signal })
    // A database that was down at the first call may be up by the next.
    if (Exit.isFailure(built) && !signal.aborted && runtime === entered) {
      runtime = ManagedRuntime.make(layer)
      await entered.dispose()
    }
    const services = Context.merge(settle(built, signal), added)
    signal.throwIfAborted()
    const run: Runner<R>["run"] = async (effect) =>
      settle(await entered.runPromiseExit(Effect.provideContext(effect, services), { signal }), signal)
    return { services, signal, run }
  }

  const close = () => {
    closing.abort(new UsageError({ reason: "closed" }))
    return runtime.dispose()
  }

  return { enter, close }
}
