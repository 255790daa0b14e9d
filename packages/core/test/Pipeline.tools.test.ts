import { describe, expect, it } from "@effect/vitest"
import { Context, Effect, Schema, Stream } from "effect"
import { Chat, LanguageModel, Prompt, ResponseIdTracker, Tool, Toolkit } from "effect/ai"
import { Failure, Middleware, Session } from "pleat"
import { ScriptedModel, SimulatedModel } from "pleat/testing"
import { alwaysRetry, ask, callsWork, methods, overloaded, textsOf, through, toolkitOf } from "./support.ts"

const counting = (needsApproval = false) => {
  const runs = { count: 0 }
  return { runs, toolkit: toolkitOf(() => Effect.sync(() => `run ${++runs.count}`), needsApproval) }
}

const answered = (approved: boolean) =>
  Prompt.make([
    { role: "user", content: "do it" },
    {
      role: "assistant",
      content: [
        { type: "tool-call", id: "c1", name: "work", params: {} },
        { type: "tool-approval-request", approvalId: "a1", toolCallId: "c1" }
      ]
    },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a1", approved }] }
  ])

const resultsIn = (parts: ReadonlyArray<any>) =>
  parts.filter(({ type }) => type === "tool-result").map(({ result }) => result)

const summarising = Middleware.make({
  name: "summarising",
  beforeModel: (request, call) => Effect.as(call.send(request, { maxOutputTokens: 99 }), request)
})

describe.each(Object.entries(methods))("tools in a call for %s", (_, call) => {
  it.effect("run, and their results reach the caller", () =>
    Effect.gen(function* () {
      const parts = yield* call({ prompt: "hi", toolkit: counting().toolkit }).pipe(
        through([], ScriptedModel.make([callsWork]))
      )
      expect(resultsIn(parts)).toEqual(["run 1"])
    })
  )

  it.effect("are not run again by a retry when a handler fails", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make(() => callsWork)
      const toolkit = toolkitOf(() => Failure.toAiError(overloaded))
      yield* call({ prompt: "hi", toolkit }).pipe(Effect.flip, through([alwaysRetry], model))
      expect(model.requests).toHaveLength(1)
    })
  )

  it.effect("run once when approved, across retries and summary calls, before any middleware sees the request", () =>
    Effect.gen(function* () {
      const { runs, toolkit } = counting(true)
      const model = SimulatedModel.make({ turns: [overloaded, overloaded, "{}"] })
      const parts = yield* call({ prompt: answered(true), toolkit }).pipe(through([alwaysRetry, summarising], model))
      expect(runs.count).toBe(1)
      expect(resultsIn(parts)).toEqual(["run 1"])
      expect(model.requests.map((request) => textsOf(request).at(-1))).toEqual(Array(6).fill("run 1"))
    })
  )

  it.effect("do not run when denied, and the model is told", () =>
    Effect.gen(function* () {
      const { runs, toolkit } = counting(true)
      const model = SimulatedModel.make({ turns: [overloaded, "{}"] })
      const parts = yield* call({ prompt: answered(false), toolkit }).pipe(through([alwaysRetry], model))
      expect([runs.count, resultsIn(parts).length]).toEqual([0, 1])
      expect(textsOf(model.requests[1]!).at(-1)).toContain("denied")
    })
  )

  it.effect("run without the session id, and with what a middleware gave them", () =>
    Effect.gen(function* () {
      const Gift = Context.Reference("test/Gift", { defaultValue: () => "nothing" })
      const giving = Middleware.make({
        name: "giving",
        beforeModel: (request, call) =>
          Effect.sync(() => (call.provideToTools(Gift, `from ${call.session.id}`), request))
      })
      const toolkit = toolkitOf(() => Effect.zipWith(Session.currentId, Gift, (id, gift) => `${id}, ${gift}`))
      const parts = yield* call({ prompt: "hi", toolkit }).pipe(
        Session.withId("parent"),
        through([giving], ScriptedModel.make([callsWork]))
      )
      expect(resultsIn(parts)).toEqual(["undefined, from parent"])
    })
  )
})

describe("tools", () => {
  it.effect("an approval under Chat runs its tool once over the whole conversation", () =>
    Effect.gen(function* () {
      const { runs, toolkit } = counting(true)
      const model = SimulatedModel.make({ turns: [callsWork, "done", "welcome"] })
      yield* Effect.gen(function* () {
        const chat = yield* Chat.empty
        const { content } = yield* chat.generateText({ prompt: "do it", toolkit })
        const { approvalId } = content.find((part) => part.type === "tool-approval-request")!
        const prompt = [
          { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] }
        ] as const
        yield* Stream.runDrain(chat.streamText({ prompt, toolkit }))
        yield* chat.generateText({ prompt: "thanks", toolkit })
      }).pipe(through([], model))
      expect(runs.count).toBe(1)
      expect(textsOf(model.requests[2]!).slice(-3)).toEqual(["run 1", "done", "thanks"])
    })
  )

  it.effect("a handler can call the model, as a conversation of its own", () =>
    Effect.gen(function* () {
      const ids: Array<string | undefined> = []
      const watcher = Middleware.make({
        name: "watcher",
        onExit: (_, call) => Effect.sync(() => ids.push(call.session.id))
      })
      const toolkit = toolkitOf(() => Effect.map(ask(), ({ text }) => text))
      const parts = yield* methods
        .text({ prompt: "hi", toolkit })
        .pipe(Session.withId("parent"), through([watcher], ScriptedModel.make([callsWork, "from the sub-agent"])))
      expect(resultsIn(parts)).toEqual(["from the sub-agent"])
      expect(ids).toEqual([undefined, "parent"])
    })
  )

  it.effect("a middleware can withhold a tool and set the tool choice", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make()
      const toolkit = Toolkit.make(Tool.make("read"), Tool.make("write"))
      const readOnly = Middleware.make({
        name: "read-only",
        beforeModel: (request) =>
          Effect.succeed({
            ...request,
            tools: request.tools.filter(({ name }) => name === "read"),
            toolChoice: "required"
          })
      })
      yield* LanguageModel.generateText({ prompt: "hi", toolkit }).pipe(
        Effect.provide(toolkit.toLayer({ read: () => Effect.void, write: () => Effect.void })),
        through([readOnly], model)
      )
      expect(model.requests[0]).toMatchObject({ tools: [{ name: "read" }], toolChoice: "required" })
    })
  )

  it.effect("a middleware can describe the reply's schema", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make(["{}"])
      const schema = Schema.Struct({}).annotate({ description: "Nothing at all" })
      const describing = Middleware.make({
        name: "describing",
        beforeModel: (request) => Effect.succeed({ ...request, schema })
      })
      yield* methods.object({ prompt: "hi" }).pipe(through([describing], model))
      expect(model.requests[0]!.schema).toBe(schema)
    })
  )
})

describe("a summary call", () => {
  it.effect("passes the middleware after its sender, with its purpose and tuning", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make()
      const redacting = Middleware.make({
        name: "redacting",
        beforeModel: (request, call) => Effect.succeed({ ...request, prompt: Prompt.make(`clean ${call.purpose}`) })
      })
      yield* ask("secret").pipe(through([summarising, redacting], model))
      expect(model.requests.map((request) => [request.purpose, request.maxOutputTokens, ...textsOf(request)])).toEqual([
        ["summary", 99, "clean summary"],
        ["turn", undefined, "clean turn"]
      ])
    })
  )

  it.effect("offers the turn's tools and runs none", () =>
    Effect.gen(function* () {
      const { runs, toolkit } = counting()
      const model = ScriptedModel.make({ summaries: [callsWork] })
      const parts = yield* methods.text({ prompt: "hi", toolkit }).pipe(through([summarising], model))
      expect(model.summaries[0]!.tools).toMatchObject([{ name: "work" }])
      expect([runs.count, parts.some(({ type }) => type === "tool-call")]).toEqual([0, false])
    })
  )

  it.effect("streams when the turn does, so a model that only streams works", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make({ streamingOnly: true })
      yield* methods.stream({ prompt: "hi" }).pipe(through([summarising], model))
      expect(model.requests.map(({ method }) => method)).toEqual(["stream", "stream"])
    })
  )

  it.effect("leaves the chain of response ids to the turns", () =>
    Effect.gen(function* () {
      const model = ScriptedModel.make()
      const chat = yield* Chat.empty
      const first = yield* Effect.tap(chat.generateText({ prompt: "a" }), chat.generateText({ prompt: "b" })).pipe(
        Effect.provideServiceEffect(ResponseIdTracker.ResponseIdTracker, ResponseIdTracker.make),
        through([summarising], model)
      )
      const { id } = first.content.find((part) => part.type === "response-metadata")!
      expect(model.requests.map((request) => request.previousResponseId)).toEqual([undefined, undefined, undefined, id])
    })
  )
})
