/** Runs one middleware alone, in a real pipeline. */
import * as Pipeline from "@pleat/core/Pipeline"
import * as Session from "@pleat/core/Session"
import * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as EventRecorder from "./EventRecorder.ts"
import * as ScriptedModel from "./ScriptedModel.ts"

/** A pipeline of `middleware` over `model`, for a test that makes its own calls. */
export const make = <const Entry extends Pipeline.Entry>(middleware: Entry, model = ScriptedModel.make()) => {
  const recorder = EventRecorder.make()
  return { model, recorder, layer: Layer.provide(Pipeline.layer([middleware, recorder]), model.layer) }
}

/** Makes one call in the session "test", waits for background work, and tells what was sent and emitted. */
export const run = <const Entry extends Pipeline.Entry>(
  middleware: Entry,
  prompt: Prompt.RawInput,
  model?: ScriptedModel.ScriptedModel
) =>
  Effect.suspend(() => {
    const harness = make(middleware, model)
    return LanguageModel.generateText({ prompt }).pipe(
      Session.withId("test"),
      Effect.tap(Pipeline.settled),
      Effect.map((response) => ({ response, requests: harness.model.requests, events: harness.recorder.events })),
      Effect.provide(harness.layer)
    )
  })
