/** Wraps a `LanguageModel` in a list of middleware: `LanguageModel` in, `LanguageModel` out. */
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Model from "effect/ai/Model"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Failure from "./Failure.ts"
import * as Background from "./internal/background.ts"
import * as Events from "./internal/events.ts"
import { typed } from "./internal/invoke.ts"
import { refuseUnknown } from "./internal/known.ts"
import type { Host } from "./internal/passage.ts"
import * as Turn from "./internal/turn.ts"
import type { Block, Call, Event, Middleware } from "./Middleware.ts"
import * as ModelProfile from "./ModelProfile.ts"
import * as Session from "./Session.ts"

export class Pipeline extends Context.Service<
  Pipeline,
  {
    readonly emit: <E extends Event>(event: E) => Effect.Effect<void>
    /** Events from the moment the stream is run. A reader that falls 1,024 behind loses the oldest. */
    readonly events: Stream.Stream<Event>
    /** Like `events`, but from this moment, however late the stream is run. */
    readonly subscribe: Effect.Effect<Stream.Stream<Event>, never, Scope.Scope>
    readonly render: (event: Event) => Block | undefined
    /** Waits until no background work is running and every `onEvent` hook has caught up. */
    readonly settled: Effect.Effect<void>
    /** A service that a middleware of this pipeline provides, wherever it stands in the list. */
    readonly provided: <I, S>(key: Context.Key<I, S>) => S | undefined
    /**
     * For a middleware's own methods: gives `use` a `Call` in the current session, and a function that shows a request
     * as the middleware before this one would leave it.
     */
    readonly outsideTurn: <A, E, R>(
      middleware: Middleware,
      use: (call: Call, upstream: Call["inspect"]) => Effect.Effect<A, E, R>
    ) => Effect.Effect<A, E, R>
  }
>()("pleat/Pipeline") {}

/** A middleware, or an Effect that builds one when the layer is built. A function has a name too, and is not one. */
export type Entry<R = unknown> = (Middleware & { readonly apply?: never }) | Effect.Effect<Middleware, unknown, R>

type Built<T> = T extends Effect.Effect<infer A, unknown, unknown> ? A : T
type Provided<T> = T extends { readonly provides?: Context.Context<infer P> } ? (unknown extends P ? never : P) : never
type Failed<T> = T extends Effect.Effect<unknown, infer E, unknown> ? E : never
type Needed<T> = T extends Effect.Effect<unknown, unknown, infer R> ? R : never

/** What every pipeline offers. A middleware can use these, and a `Scope`, while it is built. */
export type Services = LanguageModel.LanguageModel | Model.ModelName | Model.ProviderName | Pipeline | Session.Sessions

const HOOKS: ReadonlyArray<keyof Middleware> = ["beforeModel", "afterModel", "onError", "onExit", "onEvent", "onForget"]

const make = Effect.fnUntraced(function* (entries: ReadonlyArray<Entry>) {
  const below = yield* Effect.context<LanguageModel.LanguageModel>()
  const inner = Context.get(below, LanguageModel.LanguageModel)
  const sessions = Context.getOrUndefined(below, Session.Sessions) ?? Session.make()
  const events = yield* Events.make()
  const background = yield* Background.make(sessions)
  const middleware: Array<Middleware> = []
  const model = { languageModel: inner, profile: ModelProfile.fromContext(below) }
  const host: Host = { model, middleware, sessions, events, background }

  let offered: Context.Context<never> = Context.mergeAll(
    Context.make(Model.ModelName, Context.getOrUndefined(below, Model.ModelName) ?? "unknown"),
    Context.make(Model.ProviderName, Context.getOrUndefined(below, Model.ProviderName) ?? "unknown"),
    Context.make(Session.Sessions, sessions),
    Context.make(Pipeline, {
      emit: events.emit,
      events: events.stream,
      subscribe: events.subscribe,
      render: (event) =>
        middleware.reduce<Block | undefined>((block, each) => block ?? each.render?.(event), undefined),
      settled: Effect.andThen(background.idle, events.flush),
      provided: (key) => Option.getOrUndefined(Context.getOption(offered, key)),
      outsideTurn: (each, use) =>
        Turn.inspecting(host, (passage) => {
          const index = middleware.indexOf(each)
          return use(passage.stages[index]!.call, (request) => passage.before(request, index))
        })
    })
  )

  for (const entry of entries) {
    const each = Effect.isEffect(entry) ? yield* Effect.provideContext(entry, offered) : entry
    if (typeof each !== "object") {
      return yield* Effect.die(
        new TypeError(`Pipeline entry ${middleware.length} is no middleware. Did you forget to call it?`)
      )
    }
    const hooks = Object.keys(each).filter((key) => /^(?:before|after|on)[A-Z]/.test(key))
    refuseUnknown(`The middleware "${each.name}"`, hooks, HOOKS)
    middleware.push(each)
    events.listen(each)
    if (each.provides) offered = Context.merge(offered, each.provides)
  }

  const forget = Effect.fnUntraced(function* (sessionId: string) {
    yield* background.stop(sessionId)
    yield* events.flush
    yield* Effect.validate(middleware, (each) => each.onForget?.(sessionId) ?? Effect.void)
  })
  sessions.forgetters.add(forget)
  // Added last, so that it runs while every middleware still has its resources.
  yield* Effect.addFinalizer(() =>
    Effect.all([background.stopAll, events.flush, Effect.sync(() => sessions.forgetters.delete(forget))])
  )

  return Context.add(offered, LanguageModel.LanguageModel, typed({ ...inner, ...Turn.wrap(host) }))
})

/** Provide it once, around the program, and not for each call: it holds the sessions and the background work. */
export const layer = <const Entries extends ReadonlyArray<Entry>>(
  entries: Entries
): Layer.Layer<
  Services | Provided<Built<Entries[number]>>,
  Failed<Entries[number]>,
  LanguageModel.LanguageModel | Exclude<Needed<Entries[number]>, Services | Scope.Scope>
> =>
  // `make` loops over entries of mixed types; the signature above works out their union.
  Layer.fresh(Layer.effectContext(make(entries))) as never

export const events: Stream.Stream<Event, never, Pipeline> = Stream.unwrap(Pipeline.useSync((p) => p.events))

/** A middleware that hands each rendered event to a front end: in order, off the call's path and without loss. */
export const onBlock = <R>(
  show: (block: Block, event: Event) => Effect.Effect<void, never, R>
): Effect.Effect<Middleware, never, Pipeline | R> =>
  Effect.map(Effect.context<Pipeline | R>(), (services) => ({
    name: "onBlock",
    onEvent: (event) => {
      const block = Context.get(services, Pipeline).render(event)
      return block === undefined ? Effect.void : Effect.provideContext(show(block, event), services)
    }
  }))

/** Waits until no background work is running and every `onEvent` hook has caught up. */
export const settled: Effect.Effect<void, never, Pipeline> = Pipeline.use((pipeline) => pipeline.settled)

/** Handles one kind of model failure. Every other error passes unchanged. */
export const catchFailure =
  <const Tag extends Failure.Failure["_tag"], B, E2, R2>(
    tag: Tag,
    handle: (failure: Extract<Failure.Failure, { readonly _tag: Tag }>) => Effect.Effect<B, E2, R2>
  ) =>
  <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<A | B, E | E2, R | R2> =>
    Effect.catch(self, (error): Effect.Effect<B, E | E2, R2> => {
      const failure = AiError.isAiError(error) ? Failure.classify(error) : undefined
      const matches = (each?: Failure.Failure): each is Parameters<typeof handle>[0] => each?._tag === tag
      return matches(failure) ? handle(failure) : Effect.fail(error)
    })
