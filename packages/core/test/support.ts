import { Effect, Exit, Layer, Schema, Stream } from "effect"
import { LanguageModel, type Prompt, Tool, Toolkit } from "effect/ai"
import { Failure, Middleware, Pipeline } from "pleat"
import { ScriptedModel } from "pleat/testing"
import * as Content from "../src/Content.ts"

export const through = (middleware: ReadonlyArray<Pipeline.Entry>, model = ScriptedModel.make()) =>
  Effect.provide(Layer.provide(Pipeline.layer(middleware), model.layer))

/** The three ways to call a model. A reply of `{}` suits them all. */
export const methods = {
  text: (options: any) => Effect.map(LanguageModel.generateText(options), (response) => response.content),
  object: (options: any) =>
    Effect.map(LanguageModel.generateObject({ ...options, schema: Schema.Struct({}) }), (response) => response.content),
  stream: (options: any) => Stream.runCollect(LanguageModel.streamText(options))
}

export const ask = (prompt: Prompt.RawInput = "hello") => LanguageModel.generateText({ prompt })

export const textsOf = ({ prompt }: { readonly prompt: Prompt.Prompt }) =>
  prompt.content.flatMap((message) => Content.partsOf(message).map(Content.textOf))

export const overloaded = new Failure.Transient({ kind: "overload" })

export const alwaysRetry = Middleware.make({ name: "again", onError: () => Effect.succeed("retry") })

/** Writes each hook that runs into `log`. */
export const logging = (name: string, log: Array<string>, verdict: "retry" | "pass" = "pass") => {
  const note = (what: string) => Effect.sync(() => void log.push(`${name}.${what}`))
  return Middleware.make({
    name,
    beforeModel: (request, call) => Effect.as(note(`before ${call.attempt}`), request),
    afterModel: () => note("after"),
    onError: () => Effect.as(note("error"), verdict),
    onExit: (exit) => note(Exit.isSuccess(exit) ? "done" : Exit.hasInterrupts(exit) ? "interrupted" : "failed")
  })
}

/** A toolkit of one tool, "work", with its handler. */
export const toolkitOf = (handler: () => Effect.Effect<string, any, any>, needsApproval = false) => {
  const toolkit = Toolkit.make(Tool.make("work", { success: Schema.String, failure: Schema.String, needsApproval }))
  return Effect.provide(toolkit, toolkit.toLayer({ work: handler }))
}

export const callsWork = { text: "{}", toolCalls: [{ name: "work" }] }

export class Ping extends Schema.TaggedClass<Ping>()("Ping", { n: Schema.Number }) {}

/** Seeded, so that a failure can be run again. */
export const random = (seed: number) => (below: number) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * below)
}
