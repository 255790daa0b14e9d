import { expect, it } from "@effect/vitest"
import { Effect, FileSystem, Layer } from "effect"
import { Chat, Prompt } from "effect/ai"
import { statSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { Compactor, MessageLines } from "pleat"
import { start, textOf } from "./support/app.ts"
import { filesIn, scratch } from "./support/files.ts"
import { startProcess } from "./support/process.ts"
import { chatter } from "./support/samples.ts"

const wire = MessageLines.encode

it("a process that starts after a kill sends the same view, byte for byte, with no summary call", async () => {
  const folder = scratch()
  const [first, second] = await Promise.all([startProcess({ folder }), startProcess({ folder })])
  let [turn, last] = [0, { view: "", summaries: 0 }]
  while (first.heard("Compacted").length < 3) last = await first.serve("a", ++turn)
  await first.kill()

  expect(last.view).toContain(`Summary ${last.summaries} by ${first.pid}`)
  expect(await second.serve("a", turn)).toEqual({ view: last.view, summaries: 0 })
})

it.effect.each([
  { kind: "summaries", model: {} },
  { kind: "native windows", model: { native: true } }
])("a chat that is restarted at any turn sends the same view of $kind", ({ model }) =>
  Effect.gen(function* () {
    const folder = scratch()
    const options = { store: true, model: { ...model, turns: () => textOf(chatter(0)[0]) } }
    const app = yield* start(folder, options)
    const chat = yield* Chat.empty
    for (let turn = 1; turn <= 20; turn++) {
      const saved = yield* Chat.fromJson(yield* chat.exportJson)
      const restarted = yield* start(folder, options)
      yield* app.session("a").within(chat.generateText({ prompt: `Question ${turn}?` }))
      yield* restarted.session("a").within(saved.generateText({ prompt: `Question ${turn}?` }))
      const [sent, again] = [app, restarted].map((each) => wire(each.model.turns.at(-1)!.prompt.content))
      expect(again, `turn ${turn}`).toBe(sent)
      expect(restarted.model.summaries, `turn ${turn}`).toEqual([])
    }
    expect(app.model.summaries.length).toBeGreaterThan(1)
  })
)

it.effect("a compacted history with no usage in it, restarted at any turn, sends the same view", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const app = yield* start(folder, { store: true })
    for (let turn = 1; turn <= 30; turn++) {
      const sent = wire(yield* app.serve("a", turn))
      if (app.model.summaries.length === 0) continue
      const restarted = yield* start(folder, { store: true })
      expect(wire(yield* restarted.serve("a", turn)), `turn ${turn}`).toBe(sent)
      expect(restarted.model.summaries, `turn ${turn}`).toEqual([])
    }
    expect(app.model.summaries.length).toBeGreaterThan(2)
  })
)

it.effect("a restart keeps pins, an undo and steering", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const first = (yield* start(folder, { store: true })).session("a")
    const history = () => Prompt.fromMessages([...first.history])
    yield* first.work("Repair the meter.")
    yield* first.within(Compactor.pin(history(), 2))
    const { id } = yield* first.work()
    yield* first.work()
    yield* first.within(Compactor.undo(history()))
    const steering = yield* first.within(Compactor.steer({ pending: [{ id: "b", text: "Call" }], applied: ["a"] }))

    const restarted = (yield* start(folder, { store: true })).session("a")
    const status = yield* restarted.within(Compactor.status(history()))
    expect(status).toMatchObject({ artifact: { id }, pins: [2], held: true, steering })
  })
)

it.effect("loading a view reads no archive, in the store or in the files", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const options = { store: true, orient: {} }
    const first = (yield* start(folder, options)).session("a")
    yield* Effect.replicateEffect(first.work(), 3)
    const history = [...first.history]
    const sent = wire(yield* first.say("Next?"))

    const database = new DatabaseSync(join(folder, "store.db"))
    database.exec("DROP TABLE compaction_messages")
    database.close()
    const calls: Array<string> = []
    const watched = FileSystem.FileSystem.useSync(
      (real) =>
        new Proxy(real, {
          get:
            (_target, method) =>
            (...args: Array<unknown>) => {
              calls.push(String(args[0]))
              return Reflect.get(real, method)(...args)
            }
        })
    )
    const app = yield* start(folder, { ...options, platform: Layer.effect(FileSystem.FileSystem, watched) })
    expect(wire(yield* app.session("a", history).say("Next?"))).toBe(sent)
    expect(app.warnings).toEqual([])
    expect(calls).not.toEqual([])
    expect(calls.filter((path) => path.includes("archive"))).toEqual([])
  })
)

it.effect("storage grows linearly over 200 compactions", () =>
  Effect.gen(function* () {
    const folder = scratch()
    const history: Array<Prompt.Message> = []
    const sizes: Array<{ files: number; store: number }> = []
    const bytesIn = (path: string) => filesIn(path).reduce((total, file) => total + statSync(file).size, 0)
    for (let quarter = 0; quarter < 4; quarter++) {
      // Closing the store empties its log into the file.
      yield* Effect.scoped(
        Effect.flatMap(start(folder, { store: true }), (app) =>
          Effect.replicateEffect(app.session("a", history).work(), 50)
        )
      )
      sizes.push({ files: bytesIn(join(folder, "memories")), store: statSync(join(folder, "store.db")).size })
    }
    console.log(`Bytes after each 50 compactions: ${JSON.stringify(sizes)}. The history: ${wire(history).length}.`)
    for (const kind of ["files", "store"] as const) {
      const [, half, third, whole] = sizes.map((size) => size[kind]) as [number, number, number, number]
      expect((whole - third) / (third - half)).toBeLessThan(1.1)
      expect(whole / half).toBeLessThan(2.4)
    }
    expect(filesIn(folder).filter((file) => file.endsWith(".jsonl"))).toHaveLength(200)
  })
)
