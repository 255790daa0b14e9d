import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Prompt } from "effect/ai"
import * as T from "./support.ts"

const idsOf = (sent, type) => T.partsOf(sent).flatMap((part) => (part.type === type ? [part.id] : []))

describe("a cut", () => {
  it.effect.each([300, 500, 700, 900, 1_100])("keeps parallel calls with their results (tail of %i)", (tokens) =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false, tail: { tokens } })
      const batches = Array.from({ length: 24 }, (_, n) => [
        T.assistant(T.call(`a${n}`), T.call(`b${n}`)),
        T.tool(T.result(`b${n}`, T.prose(150))),
        T.tool(T.result(`a${n}`, T.prose(250)))
      ])
      yield* app.replay([T.user(T.TASK), ...batches.flat()])
      expect(app.model.summaries.length).toBeGreaterThan(0)
      expect(app.refused()).toEqual([])
      for (const sent of app.model.requests) {
        expect(idsOf(sent, "tool-result").sort()).toEqual(idsOf(sent, "tool-call").sort())
        expect(T.textOf(sent)).not.toContain("No result")
      }
    })
  )

  it.effect("takes reasoning away with the call that it led to", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const steps = Array.from({ length: 20 }, (_, n) => [
        T.assistant(T.thought(`why-c${n}`), T.call(`c${n}`)),
        T.tool(T.result(`c${n}`, T.prose(500)))
      ])
      const sent = yield* app.send([T.user(T.TASK), ...steps.flat()])
      const thoughts = T.partsOf(sent).flatMap((part) => (part.type === "reasoning" ? [part.text.slice(4)] : []))
      expect(thoughts.length).toBeLessThan(20)
      expect(thoughts).toEqual(idsOf(sent, "tool-call"))
    })
  )

  it.effect.each([0, 400, 800])("treats a call, its approval and its result as one (tail of %i)", (tokens) =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false, tail: { tokens } })
      const { toolkit, runs } = T.reader({ needsApproval: true })
      const approved = Array.from({ length: 20 }, (_, n) => [
        T.assistant(T.call(`c${n}`, {}), T.asks(`c${n}`)),
        T.tool(T.answers(`c${n}`)),
        T.tool(T.result(`c${n}`, T.prose(500)))
      ])
      const sent = yield* app.send([T.user(T.TASK), ...approved.flat()], { toolkit })
      expect(idsOf(sent, "tool-call").length).toBeLessThan(20)
      expect(idsOf(sent, "tool-result")).toEqual(idsOf(sent, "tool-call"))
      expect([runs.count, app.refused()]).toEqual([0, []])
    })
  )

  it.effect("falls inside a tool loop of 120 steps, and the request stays as it was", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const history = T.loop(120, 300)
      for (const sent of yield* app.replay(history)) expect(sent.prompt.content).toContain(history[0])
      expect((yield* app.compactions).length).toBeGreaterThan(4)
      for (const summary of app.model.summaries) expect(T.textOf(summary)).toContain("output-")
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("falls before the last call when its results alone exceed the tail, and clips what cannot fit", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const last = [
        T.assistant(T.call("small"), T.call("huge")),
        T.tool(T.result("small", T.prose(1_500, "small-start")), T.result("huge", `${T.prose(30_000, "head")} the-end`))
      ]
      const sent = yield* app.send([...T.loop(10), ...last])
      expect(idsOf(sent, "tool-call")).toEqual(["small", "huge"])
      expect(T.textOf(sent)).toMatch(/small-start[^]*head[^]*characters left out[^]*the-end$/)
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("leaves a screenshot that the model has yet to see, priced as an image", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const first = T.user("What is this?", T.image(400_000))
      expect((yield* app.send([first])).prompt.content).toEqual([first])
      const sent = yield* app.send([...T.talk(20), first, T.user("Well?")])
      expect(yield* app.compactions).toHaveLength(1)
      expect(sent.prompt.content).toContain(first)
    })
  )

  it.effect("leaves the newest request live, and a finished one as a record", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const live = T.user("Now write the release notes.")
      const sent = yield* app.send([...T.loop(3), T.assistant("Moved."), live, ...T.steps(20, 400, 3)])
      expect(sent.prompt.content.findLast(({ role }) => role === "user")).toBe(live)
      expect(T.textOf(sent)).toMatch(/A record: they may be done or withdrawn">\n\[0\] Move the billing service/)
    })
  )

  it.effect("keeps system messages, and gives their role to nothing else", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const [first, later] = [T.system("You are careful."), T.system("Answer in Dutch.")]
      const sent = yield* app.send([first, ...T.talk(2), later, ...T.exchanges(20, 400, 2)])
      expect(T.textOf(sent)).toContain("<compacted_context>")
      expect(sent.prompt.content.filter(({ role }) => role === "system")).toEqual([first, later])
    })
  )

  it.effect("keeps the last of a repeated system message last", () =>
    Effect.gen(function* () {
      const modes = ["Read only.", "You may edit.", "Read only."].flatMap((mode, n) => [
        T.system(mode),
        ...T.exchanges(1, 400, n)
      ])
      const sent = yield* (yield* T.start()).send([T.user(T.TASK), ...modes, ...T.exchanges(20, 400, 3)])
      expect(sent.prompt.content.slice(0, 2).map(({ content }) => content)).toEqual(["You may edit.", "Read only."])
      expect(T.textOf(sent)).toContain("[11] ask-3.")
    })
  )

  const additions = {
    "a reminder": [T.user("<reminder>Be brief.</reminder>")],
    "a screenshot": [...T.steps(1, 10, 100), T.user(T.image(3_000))]
  }
  it.effect.each(Object.keys(additions))("keeps the request whole when %s follows it in the user's role", (kind) =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const request = T.user(T.prose(1_400, "request"))
      const before = [...T.talk(1), T.assistant("Done.")]
      const sent = yield* app.replay([...before, request, ...additions[kind], ...T.steps(40)])
      expect((yield* app.compactions).length).toBeGreaterThan(2)
      for (const { prompt } of sent.slice(2)) expect(prompt.content).toContain(request)
    })
  )

  it.effect("keeps at least the number of messages asked for", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ tail: { tokens: 0, messages: 8 } })
      const history = T.talk(40, 200)
      const { content } = (yield* app.send(history)).prompt
      expect(history.filter((message) => content.includes(message))).toEqual(history.slice(-8))
    })
  )
})

describe("the view of a damaged history", () => {
  it.effect("states that an abandoned call has no result, and leaves out orphans and empty messages", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const sent = yield* app.send([
        T.user("Go."),
        T.assistant(T.call("abandoned")),
        T.user("Stop."),
        T.assistant(),
        T.assistant(" "),
        T.tool(T.result("orphan", "stray")),
        T.user("Again.")
      ])
      expect(sent.prompt.content.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "user", "user"])
      expect(T.partsOf(sent)[2]).toMatchObject({ id: "abandoned", result: expect.stringContaining("No result") })
    })
  )

  it.effect("is the caller's own messages when nothing is wrong", () =>
    Effect.gen(function* () {
      const history = T.loop(3)
      const sent = yield* (yield* T.start()).send(history)
      expect(sent.prompt.content.map((message, at) => message === history[at])).toEqual(history.map(() => true))
    })
  )
})

describe("an oversized part", () => {
  const big = `${T.prose(55_000, "opening")} closing`
  const cases = {
    reply: [T.assistant(big, T.call("c")), T.tool(T.result("c", "ok"))],
    argument: [T.assistant(T.call("c", { path: "a.ts", content: big })), T.tool(T.result("c", "ok"))],
    result: [T.assistant(T.call("c")), T.tool(T.result("c", { rows: [big] }))]
  }
  it.effect.each(Object.keys(cases))("is clipped to its head and end: %s", (kind) =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const sent = yield* app.send([T.user(T.TASK), ...cases[kind]])
      expect(T.textOf(sent)).toMatch(/opening[^]*characters left out[^]*closing/)
      expect(yield* app.compactions).toMatchObject([{ mode: "clip", usage: { calls: 0 } }])
    })
  )

  const essentials = {
    system: [[T.system(big), T.user("Hi")], {}],
    user: [[...T.talk(2), T.user(big)], {}],
    tools: [[T.user("Hi")], { toolkit: T.reader({ description: big }).toolkit }]
  }
  it.effect.each(Object.keys(essentials))("is refused with the sizes, at no cost, if it is the %s", (kind) =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const failure = yield* app.fails(...essentials[kind])
      expect(failure).toMatchObject({ _tag: "RequestTooLarge", unit: "tokens", limit: 7_000 })
      expect(failure[kind]).toBeGreaterThan(50_000)
      expect(JSON.stringify(failure) + failure.message).not.toContain("opening")
      expect(app.model.requests).toEqual([])
    })
  )

  it.effect("is counted as system if it is a system message that was added on every turn", () =>
    Effect.gen(function* () {
      const turns = Array.from({ length: 30 }, (_, n) => [
        T.system(T.prose(300, `note-${n}`)),
        ...T.exchanges(1, 10, n)
      ])
      const failure = yield* (yield* T.start()).fails([T.user(T.TASK), ...turns.flat()])
      expect(failure.system).toBeGreaterThan(7_000)
      expect(Math.abs(failure.rest)).toBeLessThan(200)
    })
  )

  it.effect("that is a paste which fits, though only just, costs the conversation nothing", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { contextWindow: 64_000 } })
      const history = [...T.talk(5), T.assistant("Send it."), T.user(T.prose(51_000, "paste"))]
      expect((yield* app.replay(history)).at(-1).prompt.content).toEqual(history)
      expect(app.refused()).toEqual([])
    })
  )

  it.effect("that is data nested 3,000 deep is sent, again and again", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ model: { contextWindow: 64_000 } })
      for (let call = 0; call < 2; call++) {
        const deep = T.result("c", JSON.parse("[".repeat(3_000) + "]".repeat(3_000)))
        const sent = yield* app.send([T.user(T.TASK), T.assistant(T.call("c")), T.tool(deep)])
        expect(T.partsOf(sent).at(-1) === deep).toBe(true)
      }
    })
  )

  it.effect.each(["s", null])("that is circular data throws at once, and the conversation goes on (id %s)", (id) =>
    Effect.gen(function* () {
      const app = yield* T.start({ id })
      const tree = { children: [] }
      tree.children.push({ parent: tree }, { parent: tree })
      const history = [...T.talk(2), T.assistant(T.call("c"))]
      const defect = yield* Effect.catchDefect(app.ask([...history, T.tool(T.result("c", tree))]), Effect.succeed)
      expect(defect.message).toContain("circular")
      const mended = [...history, T.tool(T.result("c", "ok"))]
      expect((yield* app.send(mended)).prompt.content).toEqual(mended)
    })
  )

  it.effect.each([6_000, 6_600, 6_850])("that is a paste of %i tokens costs nothing once it is taken back", (tokens) =>
    Effect.gen(function* () {
      const summary = `${T.prose(250, "Goal")} halfway ${T.prose(250)}`
      const app = yield* T.start({ model: { summaries: () => summary } })
      const history = [...T.talk(8), T.assistant("Send it.")]
      yield* app.replay(history)
      expect(T.textOf(yield* app.send([...history, T.user(T.prose(tokens, "paste"))]))).not.toContain("halfway")
      const paid = app.model.summaries.length

      const sent = yield* app.send([...history, T.user("Never mind.")])
      for (const kept of [summary, T.TASK, "ask-3."]) expect(T.textOf(sent)).toContain(kept)
      expect(app.model.summaries.length).toBe(paid)
      yield* app.send([...history, T.user("Never mind."), T.assistant("Fine."), T.user("Go on.")])
      expect((yield* app.compactions).map(({ reason }) => reason.rule)).toEqual(["limit", "room"])
    })
  )

  it.effect("that interrupted a tool loop gives way to the earlier request once it is taken back", () =>
    Effect.gen(function* () {
      const app = yield* T.start({ mask: false })
      const history = T.loop(8)
      yield* app.replay(history)
      yield* app.send([...history, T.user(T.prose(6_000, "paste"))])
      expect((yield* app.send(history)).prompt.content).toContain(history[0])
    })
  )

  it.effect("does not stop the conversation once it is no longer the live request", () =>
    Effect.gen(function* () {
      const app = yield* T.start()
      const history = [...T.talk(2), T.assistant("Yes?"), T.user(big)]
      yield* app.fails(history)
      const sent = yield* app.send([...history, T.user("Never mind.")])
      expect(sent.prompt.content.at(-1)).toEqual(Prompt.make("Never mind.").content[0])
      expect(app.refused()).toEqual([])
    })
  )
})
