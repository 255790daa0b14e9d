import { describe, expect, it } from "@effect/vitest"
import { Effect, Layer, Stream } from "effect"
import { LanguageModel } from "effect/ai"
import { Failure, Middleware } from "pleat"
import { ScriptedModel } from "pleat/testing"
import { alwaysRetry, logging, overloaded, through } from "./support.ts"

describe("a stream", () => {
  const stream = LanguageModel.streamText({ prompt: "hi" })

  it.effect("is not retried once output has reached the reader", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make([{ text: "half a", fail: overloaded }, "never sent"])
      const seen: Array<string> = []
      yield* Stream.runForEach(stream, (part) =>
        Effect.sync(() => part.type === "text-delta" && seen.push(part.delta))
      ).pipe(Effect.flip, through([alwaysRetry], model))
      expect(seen.join("")).toBe("half a")
      expect(model.requests).toHaveLength(1)
    })
  )

  it.effect("has run afterModel by the time a reader stops at the finish part", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      yield* Stream.runDrain(Stream.takeUntil(stream, ({ type }) => type === "finish")).pipe(
        through([logging("a", log)])
      )
      expect(log).toEqual(["a.before 1", "a.after", "a.done"])
    })
  )

  it.effect("skips afterModel, but not onExit, when the reader leaves early", () =>
    Effect.gen(function* () {
      const log: Array<string> = []
      yield* Stream.runHead(stream).pipe(through([logging("a", log)]))
      expect(log).toEqual(["a.before 1", "a.done"])
    })
  )

  /** Some provider layers hand on an error inside a 200 as a part. */
  const reportingErrors = (...attempts: Array<Array<any>>) => ({
    ...ScriptedModel.make(),
    layer: Layer.effect(
      LanguageModel.LanguageModel,
      LanguageModel.make({
        generateText: () => Effect.die("unused"),
        streamText: () => Stream.fromIterable(attempts.shift()!)
      })
    )
  })
  const tooLong = { type: "error", error: { code: "context_length_exceeded", message: "Too long." } }
  const text = [
    { type: "text-start", id: "1" },
    { type: "text-delta", id: "1", delta: "fine" }
  ]

  it.effect("treats an error part that comes before any output as a failure that can be retried", () =>
    Effect.gen(function* () {
      const kinds: Array<string> = []
      const retrying = Middleware.make({
        name: "retrying",
        onError: (error) => Effect.sync(() => (kinds.push(Failure.classify(error)._tag), "retry"))
      })
      const parts = yield* Stream.runCollect(stream).pipe(through([retrying], reportingErrors([tooLong], text)))
      expect(kinds).toEqual(["Overflow"])
      expect(parts.map(({ type }) => type)).toEqual(["text-start", "text-delta"])
    })
  )

  it.effect("hands on an error part that follows output", () =>
    Effect.gen(function* () {
      const parts = yield* Stream.runCollect(stream).pipe(through([alwaysRetry], reportingErrors([...text, tooLong])))
      expect(parts.map(({ type }) => type)).toEqual(["text-start", "text-delta", "error"])
    })
  )

  it.effect("gives a summary call the type of its error part", () =>
    Effect.gen(function* () {
      const sending = Middleware.make({
        name: "sending",
        beforeModel: (request, call) => Effect.as(call.send(request), request)
      })
      const error = yield* Stream.runDrain(stream).pipe(
        Effect.flip,
        through([sending], reportingErrors([...text, tooLong]))
      )
      expect(Failure.classify(error)._tag).toBe("Overflow")
    })
  )
})
