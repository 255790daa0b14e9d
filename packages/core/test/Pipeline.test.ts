import { describe, expect, it } from "@effect/vitest"
import { Context, Deferred, Effect, Exit, Fiber, Layer, Schema, Stream } from "effect"
import { Chat, Model, Prompt } from "effect/ai"
import { Persistence } from "effect/persistence"
import { Failure, Middleware, ModelProfile, Pipeline } from "pleat"
import { ScriptedModel, SimulatedModel } from "pleat/testing"
import { alwaysRetry, ask, logging, methods, overloaded, textsOf, through } from "./support.ts"

const appending = (text: string) =>
  Middleware.make({
    name: text,
    beforeModel: (request) => Effect.succeed({ ...request, prompt: Prompt.concat(request.prompt, text) })
  })

describe.each(Object.entries(methods))("a call for %s", (method, call) => {
  it.effect("runs beforeModel in list order, and the other hooks in reverse", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      yield* call({ prompt: "hi" }).pipe(through([logging("a", log), logging("b", log)], ScriptedModel.make(["{}"])))
      expect(log).toEqual(["a.before 1", "b.before 1", "b.after", "a.after", "b.done", "a.done"])
    })
  )

  it.effect("sends what the last middleware returned, and shows afterModel that request with its usage", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make([{ text: "{}", usage: { input: 12, output: 3 } }])
      const seen: Array<unknown> = []
      const watcher = Middleware.make({
        name: "watcher",
        afterModel: ({ request, usage, finishReason }, { streaming }) =>
          Effect.sync(() =>
            seen.push(textsOf(request), usage?.inputTokens.total, finishReason, streaming, !!request.schema)
          )
      })
      yield* call({ prompt: "hi" }).pipe(through([watcher, appending("a"), appending("b")], model))
      expect(model.requests.map(textsOf)).toEqual([["hi", "a", "b"]])
      expect(seen).toEqual([["hi", "a", "b"], 12, "stop", method === "stream", method === "object"])
    })
  )

  it.effect("asks onError in reverse until one retries, then prepares the caller's request afresh", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const model = ScriptedModel.make([overloaded, "{}"])
      const list = [logging("a", log), logging("b", log, "retry"), logging("c", log), appending("extra")]
      const parts = yield* call({ prompt: "hi" }).pipe(through(list, model))
      expect(log.slice(3, 8)).toEqual(["c.error", "b.error", "a.before 2", "b.before 2", "c.before 2"])
      expect(model.requests.map(textsOf)).toEqual([
        ["hi", "extra"],
        ["hi", "extra"]
      ])
      expect(parts.filter(({ type }) => type === "response-metadata")).toHaveLength(1)
    })
  )

  it.effect("fails with the model's own error when nobody retries", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const model = ScriptedModel.make([overloaded])
      const error = yield* call({ prompt: "hi" }).pipe(Effect.flip, through([logging("a", log)], model))
      expect(error).toBe(model.requests[0]!.error)
      expect(log).toEqual(["a.before 1", "a.error", "a.failed"])
    })
  )

  it.effect("stops retrying, whatever a middleware asks", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make(() => overloaded)
      yield* call({ prompt: "hi" }).pipe(Effect.flip, through([alwaysRetry], model))
      expect(model.requests).toHaveLength(12)
    })
  )

  it.effect("sends nothing, and does not retry, when beforeModel fails", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const model = ScriptedModel.make()
      const refusing = Middleware.make({ name: "no", beforeModel: () => Failure.toAiError(new Failure.Invalid({})) })
      yield* call({ prompt: "hi" }).pipe(Effect.flip, through([logging("a", log, "retry"), refusing], model))
      expect(log).toEqual(["a.before 1", "a.failed"])
      expect(model.requests).toEqual([])
    })
  )

  it.effect("runs only onExit when it is interrupted", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const sent = yield* Deferred.make<void>()
      const model = ScriptedModel.make(() => Effect.andThen(Deferred.succeed(sent, undefined), Effect.never))
      const fiber = yield* call({ prompt: "hi" }).pipe(through([logging("a", log, "retry")], model), Effect.forkChild)
      yield* Deferred.await(sent)
      yield* Fiber.interrupt(fiber)
      expect(log).toEqual(["a.before 1", "a.interrupted"])
    })
  )

  it.effect("runs every onExit after one has died", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      const dying = Middleware.make({ name: "dying", onExit: () => Effect.die("broken") })
      const list = [logging("a", log), dying]
      const exit = yield* call({ prompt: "hi" }).pipe(Effect.exit, through(list, ScriptedModel.make(["{}"])))
      expect(Exit.hasDies(exit)).toBe(true)
      expect(log.at(-1)).toBe("a.done")
    })
  )
})

describe("under Chat", () => {
  it.effect("the history holds what was said, and nothing that a middleware added", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ turns: ["one", "two", '{"n":3}'] })
      const history = yield* Effect.gen(function* () {
        const chat = yield* Chat.empty
        yield* chat.generateText({ prompt: "a" })
        yield* Stream.runDrain(chat.streamText({ prompt: "b" }))
        const { value } = yield* chat.generateObject({ prompt: "c", schema: Schema.Struct({ n: Schema.Int }) })
        expect(value).toEqual({ n: 3 })
        return chat.history.ref.current
      }).pipe(through([appending("extra")], model))
      expect(textsOf({ prompt: history })).toEqual(["a", "one", "b", "two", "c", '{"n":3}'])
      expect(textsOf(model.requests[2]!)).toEqual(["a", "one", "b", "two", "c", "extra"])
    })
  )

  it.effect("a middleware gets the same message objects on each call", () =>
    Effect.gen(function* () {
      const firsts = new Set<Prompt.Message | undefined>()
      const watcher = Middleware.make({
        name: "watcher",
        beforeModel: (request) => Effect.sync(() => (firsts.add(request.prompt.content[0]), request))
      })
      const chat = yield* Chat.empty
      yield* Effect.forEach(["a", "b", "c"], (prompt) => chat.generateText({ prompt })).pipe(through([watcher]))
      expect(firsts.size).toBe(1)
    })
  )

  it.effect("a persisted chat goes on from its store through a new pipeline", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ turns: ["one", "two"] })
      const store = yield* Chat.Persistence
      for (const prompt of ["a", "b"]) {
        const chat = yield* store.getOrCreate("chat")
        yield* chat.generateText({ prompt }).pipe(through([appending("extra")], model))
      }
      expect(textsOf(model.requests[1]!)).toEqual(["a", "one", "b", "extra"])
    }).pipe(Effect.provide(Layer.provide(Chat.layerPersisted({ storeId: "test" }), Persistence.layerBackingMemory)))
  )
})

describe("the layer", () => {
  class Greeting extends Context.Service<Greeting, string>()("test/Greeting") {}

  it.effect("wraps each model that it is given, though it is one value", () =>
    Effect.gen(function* () {
      const pipeline = Pipeline.layer([])
      const over = (text: string) => Layer.provide(pipeline, ScriptedModel.make([text]).layer)
      const both = Effect.zip(Effect.provide(ask(), over("inner")), ask())
      const replies = yield* Effect.provide(both, over("outer"))
      expect(replies.map(({ text }) => text)).toEqual(["inner", "outer"])
    })
  )

  it.effect("offers the model's names", () =>
    Effect.gen(function* () {
      expect([yield* Model.ProviderName, yield* Model.ModelName]).toEqual(["acme", "large"])
    }).pipe(through([], ScriptedModel.make({ provider: "acme", model: "large" })))
  )

  it.effect("offers what a middleware provides to later middleware and to the program", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make()
      const providing = Middleware.make({ name: "providing", provides: Context.make(Greeting, "welcome") })
      const greeting = yield* Effect.andThen(ask("hi"), Greeting).pipe(
        through([providing, Greeting.useSync(appending)], model)
      )
      expect([greeting, textsOf(model.requests[0]!)]).toEqual(["welcome", ["hi", "welcome"]])
    })
  )

  it.effect("fails with the error of a middleware that cannot be built", () =>
    Effect.gen(function* () {
      expect(yield* ask().pipe(through([Effect.fail("bad option")]), Effect.flip)).toBe("bad option")
    })
  )

  it.effect("resolves the profile for each call, and lets an override correct it", () =>
    Effect.gen(function* () {
      let contextWindow = 1000
      const seen: Array<unknown> = []
      const watcher = Middleware.make({
        name: "watcher",
        onExit: (_, { profile }) => Effect.sync(() => seen.push([profile.contextWindow, profile.imageTokens]))
      })
      const changing = ModelProfile.layer(Effect.sync(() => ({ contextWindow: (contextWindow *= 2), imageTokens: 1 })))
      const model = ScriptedModel.make()
      const layer = Layer.mergeAll(model.layer, changing, ModelProfile.override({ imageTokens: 7 }))
      yield* Effect.andThen(ask(), ask()).pipe(through([watcher], { ...model, layer }))
      expect(seen).toEqual([
        [2000, 7],
        [4000, 7]
      ])
    })
  )
})

describe("catchFailure", () => {
  const caught = Pipeline.catchFailure("Overflow", ({ limit }) => Effect.succeed(limit))

  it.effect("hands over a provider's refusal as a type", () =>
    Effect.gen(function* () {
      const model = SimulatedModel.make({ contextWindow: 50 })
      expect(yield* ask("word ".repeat(100)).pipe(caught, through([], model))).toBe(50)
    })
  )

  it.effect("lets other failures and other errors pass unchanged", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make([overloaded])
      expect(yield* ask().pipe(caught, Effect.flip, through([], model))).toBe(model.requests[0]!.error)
      expect(yield* Effect.fail("mine").pipe(caught, Effect.flip)).toBe("mine")
    })
  )
})
