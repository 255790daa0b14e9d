import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { CheckpointEvent, Compactor, MessageLines } from "pleat"
import { start, textOf } from "./support/app.ts"
import { filesHolding, read, scratch } from "./support/files.ts"
import { assistant, chatter, user } from "./support/samples.ts"

const wire = MessageLines.encode
const TITLE = "Give this chat a title."
const fromMonday = { orient: { from: () => "monday" }, store: true }
const resetting = { orient: {}, checkpoint: { reset: "on-compaction" }, store: true } as const

const afterMonday = Effect.gen(function* () {
  const folder = scratch()
  yield* (yield* start(folder)).session("monday").work("Repair meter M-17.")
  return folder
})

describe("a side call under the same id", () => {
  it.effect.each([0, 1, 2])("after %i turns leaves the conversation its briefing, over a restart too", (turns) =>
    Effect.gen(function* () {
      const folder = yield* afterMonday
      const app = yield* start(folder, fromMonday)
      const chat = app.session("tuesday")
      for (let turn = 0; turn < turns; turn++) yield* chat.say(`Turn ${turn}`)
      for (let call = 0; call < 6; call++) yield* app.session("tuesday").say(`${TITLE} ${call}`)
      const sent = yield* chat.say("Carry on.")
      expect(textOf(sent[0])).toContain("Repair meter M-17.")

      const next = yield* start(folder, fromMonday)
      yield* next.session("tuesday").say(TITLE)
      expect((yield* next.session("tuesday", chat.history).say("More")).slice(0, -2)).toEqual(sent)
    })
  )

  it.effect.each([
    ["an oriented", fromMonday],
    ["a plain", { orient: {}, store: true }]
  ] as const)("that repeats the first message leaves %s conversation its view", ([, options]) =>
    Effect.gen(function* () {
      const folder = yield* afterMonday
      const chat = (yield* start(folder, options)).session("tuesday")
      yield* chat.say("Carry on.")
      yield* chat.work()
      const sent = wire(yield* chat.say("Next?"))

      const app = yield* start(folder, options)
      yield* app.session("tuesday", [Prompt.systemMessage({ content: TITLE })]).say("Carry on.")
      expect(wire(yield* app.session("tuesday", chat.history).say("More")).slice(0, sent.length)).toBe(sent)
      expect(app.model.summaries).toEqual([])
    })
  )

  it.effect.each([
    ["follows the first message", [user("Carry on."), user(TITLE)], [2, 4, 6]],
    ["is the first message alone", [Prompt.systemMessage({ content: TITLE }), user("Carry on.")], [4, 6]]
  ] as const)("that %s tells a rewound conversation nothing of what was taken back", ([, side, lengths]) =>
    Effect.gen(function* () {
      const folder = scratch()
      const first = yield* start(folder, resetting)
      const chat = first.session("a")
      for (const text of ["Carry on.", "And then?", "What else?"]) yield* chat.say(text)
      yield* chat.work()
      yield* first.session("a").within(LanguageModel.generateText({ prompt: Prompt.fromMessages(side) }))

      const second = yield* start(folder, resetting)
      expect(textOf((yield* second.session("a", chat.history).say("More"))[0])).toContain("<previous_session>")
      for (const app of [first, second]) {
        for (const kept of lengths.map((length) => chat.history.slice(0, length))) {
          expect(yield* app.session("a", [...kept]).say("Again")).toEqual([...kept, user("Again")])
        }
      }
    })
  )

  it.effect("adds nothing to the conversation's envelope", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch(), { orient: {} })
      const chat = app.session("a", [user("What is the code?"), assistant("Seven turns.")])
      yield* chat.within(Compactor.pin(Prompt.fromMessages(chat.history), 1))
      yield* chat.work()
      yield* app.session("a").say(TITLE)
      expect((yield* chat.work()).envelope?.content.facts).toEqual([])
    })
  )

  it.effect("that has to be compacted leaves the checkpoint alone", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch(), resetting)
      yield* app.session("a").work("Repair meter M-17.")
      const before = read(app.home(), "envelope.json")
      const papers = [1, 2, 3, 4].flatMap(chatter).map((message) => user(textOf(message)))
      yield* app.session("a", papers).say(TITLE)
      expect(app.events(CheckpointEvent.CheckpointWritten)).toHaveLength(2)
      expect(read(app.home(), "envelope.json")).toBe(before)
    })
  )

  it.effect("neither takes nor undoes a context reset", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const first = yield* start(folder, resetting)
      const chat = first.session("a")
      yield* chat.work()
      yield* first.session("a").say(TITLE)

      const app = yield* start(folder, resetting)
      const examples = [user("Cats"), assistant("Animals")]
      yield* app.session("a").say(TITLE)
      expect(yield* app.session("a", [...examples]).say("Oaks")).toEqual([...examples, user("Oaks")])
      yield* app.session("a", chat.history.slice(0, 2)).say(TITLE)
      const sent = yield* app.session("a", chat.history).say("Carry on.")
      expect(textOf(sent[0])).toContain("<previous_session>")

      yield* app.session("a").say(TITLE)
      expect((yield* app.session("a", chat.history).say("More")).slice(0, -2)).toEqual(sent)
    })
  )
})

it.effect("a new conversation that opens like the last one keeps its own briefing", () =>
  Effect.gen(function* () {
    const app = yield* start(scratch(), { orient: {} })
    const last = app.session("a")
    yield* last.say("Carry on.")
    yield* last.work()
    const chat = app.session("a")
    const sent = yield* chat.say("Carry on.")
    expect(textOf(sent[0])).toContain("<previous_session>")
    expect((yield* chat.say("More")).slice(0, -2)).toEqual(sent)
  })
)

it.effect("a call that gets a briefing leaves none of its own text in the files", () =>
  Effect.gen(function* () {
    const folder = scratch()
    yield* (yield* start(folder)).session("monday").work()
    const app = yield* start(folder, fromMonday)
    yield* app.session("tuesday").say("My password is swordfish.")
    expect(app.events(CheckpointEvent.Oriented)).toHaveLength(1)
    expect(filesHolding(folder, "swordfish")).toEqual([])
  })
)
