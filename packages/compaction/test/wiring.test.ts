import { expect, it } from "@effect/vitest"
import { Effect, Layer, Logger } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { ArtifactStore, Compaction, ModelProfile, Pipeline, Retry, Session, SqlStore, Summarizer } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { ScriptedModel } from "pleat/testing"
import * as T from "./support.ts"

const pipeline = (...entries) =>
  Pipeline.layer([Compaction.middleware({ contextWindow: 8_000 }), ...entries]).pipe(
    Layer.provide(ScriptedModel.make().layer)
  )

const compacting = LanguageModel.generateText({ prompt: Prompt.fromMessages(T.talk(20)) })
const named = Session.withId(compacting, "s")

const warningsOf = Effect.fnUntraced(function* (program) {
  const warnings = []
  yield* Effect.provide(program, Logger.layer([Logger.make(({ message }) => void warnings.push(String(message)))]))
  return warnings
})

it.effect.each([
  [
    "a store after the pipeline",
    () => Effect.provide(named, [pipeline(), ArtifactStore.layerMemory()]),
    "Provide it to the pipeline"
  ],
  [
    "a store before the pipeline",
    () => Effect.provide(named, [SqliteStore.layer(":memory:"), pipeline()]),
    "Provide it to the pipeline"
  ],
  ["compaction twice", () => Effect.provide(named, pipeline(Compaction.middleware())), "twice"],
  ["a window that is no number", () => ModelProfile.override({ contextWindow: NaN }), "contextWindow"],
  ["a schedule that is a number", () => Retry.middleware({ schedule: 3 }), "schedule"],
  ["a wait that is no duration", () => Retry.middleware({ maxRetryAfter: "1 min" }), "maxRetryAfter"],
  ["an empty session id", () => Session.withId(compacting, ""), "not empty"],
  [
    "a misspelt hook",
    () => Effect.provide(named, pipeline({ name: "mine", beforeModle: Effect.succeed })),
    '"mine" cannot take "beforeModle"'
  ],
  [
    "a hook with no Effect",
    () => Effect.provide(named, pipeline({ name: "mine", beforeModel: (request) => request })),
    '"mine" must return an Effect'
  ],
  [
    "an unknown option of SqliteStore",
    () => Effect.provide(Effect.void, SqliteStore.layer(":memory:", { keepReplace: false })),
    '"keepReplace"'
  ],
  ["an unknown option of SqlStore", () => SqlStore.layer({ keepReplace: false }), '"keepReplace"'],
  ["an unknown option of Retry", () => Retry.middleware({ times: 3 }), '"times"']
])("%s is refused with its cause", ([, program, cause]) =>
  Effect.gen(function* () {
    expect(String(yield* Effect.exit(Effect.suspend(program)))).toContain(cause)
  })
)

const twice = (call) => Effect.replicateEffect(call, 2)
const perCall = Effect.provide(named, pipeline())

it.effect.each([
  [
    "a summariser beside the pipeline",
    Effect.provide(twice(named), [pipeline(), Summarizer.layerModel(ScriptedModel.make().layer)]),
    "pleat/Summarizer"
  ],
  [
    "a store with no session id",
    Effect.provide(twice(compacting), Layer.provide(pipeline(), ArtifactStore.layerMemory())),
    "no session id"
  ],
  ["a pipeline for each call", Effect.replicateEffect(perCall, 6), "Provide it once"]
])("%s gets one warning", ([, program, cause]) =>
  Effect.gen(function* () {
    expect(yield* warningsOf(program)).toEqual([expect.stringContaining(cause)])
  })
)

it.effect("a pipeline that is put together rightly gets none", () =>
  Effect.gen(function* () {
    const services = [ArtifactStore.layerMemory(), Summarizer.layerModel(ScriptedModel.make().layer)]
    expect(yield* warningsOf(Effect.provide(twice(named), Layer.provideMerge(pipeline(), services)))).toEqual([])
    expect(yield* warningsOf(Effect.provide(twice(compacting), pipeline()))).toEqual([])
  })
)
