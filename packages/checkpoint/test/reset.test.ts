import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { CheckpointEvent, Compactor, MessageLines } from "pleat"
import { type Options, start, textOf } from "./support/app.ts"
import { scratch } from "./support/files.ts"
import { assistant, chatter, user } from "./support/samples.ts"

const wire = MessageLines.encode
const resetting = { orient: {}, checkpoint: { reset: "on-compaction" }, store: true } as const

/** Goes on with a history in a new run. Gives what the model got, and what each reset hid. */
const resume = Effect.fnUntraced(function* (folder: string, history: Array<Prompt.Message>, options: Options = {}) {
  const app = yield* start(folder, { ...resetting, ...options })
  const session = app.session("a", history)
  const sent = yield* session.say("Carry on.")
  return { app, session, sent, hidden: app.events(CheckpointEvent.Oriented).map(({ hidden }) => hidden) }
})

const SPEC = `${"The pipe is made of copper. ".repeat(40)}The valve opens at seven turns.`

/** A first run, whose summary covers a pinned message at index 4. */
const pinnedEarly = Effect.fnUntraced(function* (folder: string) {
  const picture = Prompt.filePart({ mediaType: "image/png", data: Uint8Array.of(137, 80) })
  const session = (yield* start(folder, resetting)).session("a", [
    ...["Hello.", "Ready?"].flatMap((text) => [user(text), assistant("Yes.")]),
    Prompt.userMessage({ content: [Prompt.textPart({ text: SPEC }), picture] }),
    assistant("Noted.")
  ])
  yield* session.within(Compactor.pin(Prompt.fromMessages(session.history), 4))
  yield* session.work()
  return session
})

const pinsOf = ({ history, within }: Effect.Success<ReturnType<typeof pinnedEarly>>) =>
  Effect.map(within(Compactor.status(Prompt.fromMessages(history))), ({ pins }) => pins)

describe("a context reset", () => {
  it.effect("sends all that came after the summary, each time", () =>
    Effect.gen(function* () {
      const folder = scratch()
      let session = (yield* start(folder, resetting)).session("a")
      let covered = 0
      for (const rule of ["Never deploy on a Friday.", "Use the other port."]) {
        const { summary } = yield* session.work()
        yield* session.say(rule)
        const next = yield* resume(folder, session.history)
        // The last briefing was one of the messages that the summary covers.
        covered += summary!.through - Math.sign(covered)
        expect(next.hidden).toEqual([covered])
        expect(next.sent.slice(1)).toEqual(session.history.slice(covered, -1))
        expect(wire(next.sent)).toContain(rule)
        session = next.session
      }
    })
  )

  it.effect("sends the last reply, which no summariser has read", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder, { ...resetting, model: { turns: ["The code is seven."] } })
      const session = app.session("a", [user("Go on."), ...chatter(0)])
      yield* session.say("What is the code?")
      yield* session.within(Compactor.compact(Prompt.fromMessages(session.history)))
      const { hidden, sent } = yield* resume(folder, session.history)
      expect(hidden).toHaveLength(1)
      expect(wire(sent)).toContain("The code is seven.")
    })
  )

  it.effect("keeps a call with a result that came after the summary", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const call = (id: string) => ({ id, name: "read", providerExecuted: false })
      const result = (id: string) =>
        Prompt.toolMessage({ content: [Prompt.toolResultPart({ ...call(id), isFailure: false, result: id })] })
      const calls = Prompt.assistantMessage({
        content: ["a", "b"].map((id) => Prompt.toolCallPart({ ...call(id), params: {} }))
      })
      const session = (yield* start(folder, resetting)).session("a", [user("Go."), ...chatter(0), user("Read.")])
      session.history.push(calls, result("a"))
      const asked = Prompt.fromMessages([...session.history])
      yield* session.within(Effect.andThen(LanguageModel.generateText({ prompt: asked }), Compactor.compact(asked)))
      const { sent } = yield* resume(folder, [...session.history, result("b"), assistant("Done.")])
      expect(textOf(sent[0])).toContain("<previous_session>")
      expect(sent.slice(1, 4)).toEqual([calls, result("a"), result("b")])
    })
  )

  it.effect("hides nothing of a history that the summary was not made from", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const session = (yield* start(folder, resetting)).session("a")
      yield* session.work()
      const edited = session.history.with(2, user("Stop at the mill."))
      expect((yield* resume(folder, [...edited])).sent).toEqual([...edited, user("Carry on.")])
      expect((yield* resume(folder, [...session.history])).hidden).toHaveLength(1)
      expect((yield* resume(folder, [...edited])).sent).toEqual([...edited, user("Carry on.")])
    })
  )

  it.effect("does not happen after a sealed native compaction", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const model = { native: true }
      const session = (yield* start(folder, { ...resetting, model })).session("a")
      const { native } = yield* session.work()
      const { hidden, sent } = yield* resume(folder, session.history, { model })
      expect(hidden).toEqual([])
      expect(wire(sent)).toContain(wire(native!.messages))
    })
  )

  it.effect.each([false, true])("sends what was folded with no summary (an older one: %s)", (older) =>
    Effect.gen(function* () {
      const folder = scratch()
      const history: Array<Prompt.Message> = []
      const covered = older
        ? (yield* (yield* start(folder, resetting)).session("a", history).work()).summary
        : undefined
      const failing = { checkpoint: resetting.checkpoint, store: true, model: { summaries: () => "" } }
      const session = (yield* start(folder, failing)).session("a", history)
      history.push(...[1, 2, 3, 4].flatMap((seed) => [user("Go on."), ...chatter(seed)]))
      yield* session.say("Next?")
      expect((yield* session.within(Compactor.status(Prompt.fromMessages(history)))).artifact?.mode).toBe("envelope")

      const { hidden, sent } = yield* resume(folder, history, { store: false, model: { contextWindow: 200_000 } })
      expect(hidden).toEqual(covered ? [covered.through] : [])
      expect(sent.slice(hidden.length)).toEqual(history.slice(covered?.through, -1))
    })
  )

  it.effect("keeps a pin that the envelope does not hold", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const first = (yield* start(folder, resetting)).session("a", [user("Go on."), ...chatter(0), user("The code?")])
      first.history.push(assistant("The valve opens at seven turns."))
      yield* first.within(Compactor.pin(Prompt.fromMessages(first.history), -1))
      yield* first.say("Thanks.")
      yield* first.within(Compactor.compact(Prompt.fromMessages(first.history)))

      const { hidden, sent, session } = yield* resume(folder, first.history)
      expect(hidden).toHaveLength(1)
      expect(wire(sent)).toContain("seven turns")
      yield* session.work()
      expect(wire(yield* session.say("Next?"))).toContain("seven turns")
    })
  )

  it.effect.each(["a", "b"])("keeps a pin whole, with its media, in session %s", (id) =>
    Effect.gen(function* () {
      const folder = scratch()
      const { history } = yield* pinnedEarly(folder)
      const app = yield* start(folder, { ...resetting, orient: { from: () => "a" } })
      const session = app.session(id, history)
      expect((yield* session.say("Carry on."))[1]).toEqual(history[4])
      expect(app.events(CheckpointEvent.Oriented)).toMatchObject([{ reset: true, hidden: 4 }])
      yield* session.work()
      const sent = wire(yield* session.say("Next?"))
      for (const text of [SPEC, '"image/png"']) expect(sent).toContain(text)
      expect(yield* pinsOf(session)).toEqual([4])
    })
  )

  it.effect("leaves a pinned message in view when no store has kept the pin", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const { history } = yield* pinnedEarly(folder)
      expect((yield* resume(folder, history, { store: false })).sent[1]).toEqual(history[4])
    })
  )

  it.effect("does not send a pinned message that was rewound away", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const { app, session } = yield* resume(folder, (yield* pinnedEarly(folder)).history)
      const rewound = app.session("a", session.history.slice(0, 2))
      yield* rewound.work()
      expect(wire(yield* rewound.say("Next?"))).not.toContain("seven turns")
    })
  )

  it.effect("keeps a later pin when a hidden message is edited, until it is unpinned", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const first = (yield* start(folder, resetting)).session("a")
      yield* first.work()
      const { session } = yield* resume(folder, first.history)
      const index = session.history.push(user("The code?"), assistant(SPEC)) - 1
      yield* session.within(Compactor.pin(Prompt.fromMessages(session.history), index))

      const app = yield* start(folder, resetting)
      const edited = app.session("a", session.history.with(2, user("Stop at the mill.")))
      yield* edited.say("Next?")
      yield* edited.work()
      expect(wire(yield* edited.say("Next?"))).toContain(SPEC)
      const unedited = app.session("a", session.history)
      expect([yield* pinsOf(unedited), yield* pinsOf(edited)]).toEqual([[index], [index]])
      yield* edited.within(Compactor.unpin(Prompt.fromMessages(edited.history), index))
      expect(yield* pinsOf(unedited)).toEqual([])
    })
  )

  it.effect("carries the pins of each earlier run", () =>
    Effect.gen(function* () {
      const folder = scratch()
      let session = (yield* start(folder, resetting)).session("a", [user("Begin.")])
      const rules = ["The valve opens at seven turns.", "The fuse is behind the panel."]
      for (const rule of rules) {
        session.history.push(assistant(rule))
        yield* session.within(Compactor.pin(Prompt.fromMessages(session.history), -1))
        yield* session.work()
        session = (yield* resume(folder, session.history)).session
      }
      yield* session.work()
      const sent = wire(yield* session.say("Next?"))
      for (const rule of rules) expect(sent).toContain(rule)
    })
  )
})
