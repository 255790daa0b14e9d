import { NodeServices } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import { Deferred, Effect, Fiber, FileSystem, Layer, PlatformError } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { basename, dirname, join } from "node:path"
import { Checkpoint, CheckpointEvent, CompactionEvent, Compactor, MessageLines, Pipeline, Session } from "pleat"
import { Harness, ScriptedModel } from "pleat/testing"
import { start, textOf } from "./support/app.ts"
import { chatter, filesHolding, filesIn, scratch, user } from "./support/samples.ts"

const { CheckpointFailed, CheckpointWritten } = CheckpointEvent
const PAGES = ["compaction_summary.md", "progress.md"]

const read = (...path: Array<string>) => fs.readFileSync(join(...path), "utf8")
const archived = (home: string) =>
  MessageLines.decode(
    filesIn(join(home, "archive"))
      .sort()
      .map((file) => read(file))
      .join("")
  )
const homeOf = (app: Effect.Success<ReturnType<typeof start>>) => app.events(CheckpointWritten).at(-1)!.path
const bytesIn = (folder: string) => filesIn(folder).reduce((total, file) => total + fs.statSync(file).size, 0)

const untracked = (folder: string) => {
  execFileSync("git", ["init", "--quiet", folder])
  return execFileSync("git", ["-C", folder, "ls-files", "--others", "--exclude-standard"], { encoding: "utf8" })
}

describe("after a compaction", () => {
  it.effect("writes the two pages, for the latest session and for each", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch())
      const first = app.session("first")
      yield* first.within(
        Compactor.note({
          constraints: ["No new dependencies"],
          facts: [{ text: "The port is 8125", source: "config" }],
          filesChanged: ["src/meter.ts"],
          openQuestions: ["Which region?"],
          toVerify: ["The alarm fires"]
        })
      )
      yield* first.work("Repair the meter.")
      const home = homeOf(app)
      expect(read(app.directory, "progress.md")).toMatch(
        /Session: "first"\n- Time: 1970-01-01T[^]*Finish the user's task[^]*Repair the meter[^]*8125 \(source: config\)[^]*src\/meter\.ts/
      )
      expect(read(app.directory, "compaction_summary.md")).toMatch(
        /Session: "first"[^]*Finish the user's task[^]*No new dependencies[^]*Which region\?[^]*The alarm fires/
      )
      expect(JSON.parse(read(home, "envelope.json")).envelope.objective).toBe("Repair the meter.")

      yield* app.session("second").work()
      for (const page of PAGES) {
        expect(read(app.directory, page)).toBe(read(homeOf(app), page))
        expect(read(home, page)).toContain('Session: "first"')
      }
    })
  )

  it.effect("archives each replaced message once and exactly, where the event and the envelope say", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch())
      const picture = Prompt.filePart({ mediaType: "image/png", data: Uint8Array.of(0, 200, 255) })
      const session = app.session("a", [Prompt.userMessage({ content: [picture] })])
      yield* session.work("nul \0 and lone \uD800")
      const { cut, envelope } = yield* session.work()
      expect(yield* archived(homeOf(app))).toStrictEqual(session.history.slice(0, cut))
      expect(app.events(CompactionEvent.Compacted)[0]?.archivePath).toBe(join(homeOf(app), "archive"))
      expect(envelope?.content.text).toContain(join(homeOf(app), "archive"))
    })
  )

  it.effect("keeps no archive when told not to, and names none", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch(), { checkpoint: { archive: false } })
      yield* app.session("a").work()
      expect(fs.readdirSync(homeOf(app))).not.toContain("archive")
      expect(app.events(CompactionEvent.Compacted)[0]?.archivePath).toBeUndefined()
    })
  )

  it.effect("works when the provider's summary is opaque", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch(), { model: { native: true }, orient: { from: "latest" } })
      const session = app.session("a")
      const { cut, mode } = yield* session.work("Repair the meter.")
      expect(mode).toBe("native")
      expect(read(app.directory, "progress.md")).toMatch(/only the provider can read[^]*Repair the meter/)
      expect(yield* archived(homeOf(app))).toHaveLength(cut)
      expect(textOf((yield* app.session("b").say("Hello"))[0])).toContain("Repair the meter.")
    })
  )

  it.effect("redacts secrets and control characters in the pages, and not in the archive", () =>
    Effect.gen(function* () {
      const key = `sk-proj-${"Ab1".repeat(12)}`
      const app = yield* start(scratch(), { model: { summaries: [`## Goal\nDeploy with ${key} \u001b[2J`] } })
      yield* app.session("a").work(`Use ${key} and postgres://me:hunter2@db/app`)
      for (const secret of [key, "hunter2", "\u001b"]) {
        expect(filesHolding(app.directory, secret).filter((file) => file.endsWith(".md"))).toEqual([])
      }
      expect(read(app.directory, "progress.md")).toContain("Deploy with [secret]")
      expect(textOf((yield* archived(homeOf(app)))[0])).toContain(key)
    })
  )

  it.effect("keeps its files private and out of git, and hides none of the user's", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      yield* app.session("a").work()
      for (const file of filesIn(folder)) expect(fs.statSync(file).mode & 0o777).toBe(0o600)
      expect(fs.statSync(homeOf(app)).mode & 0o777).toBe(0o700)
      fs.writeFileSync(join(app.directory, "mine.md"), "")
      expect(untracked(folder)).toBe("memories/mine.md\n")
    })
  )

  it.effect("writes nothing for a conversation with no id", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      yield* app.run(Compactor.compact(Prompt.fromMessages([user("Go"), ...chatter(0)])))
      expect(app.events(CompactionEvent.Compacted)).toHaveLength(1)
      expect(fs.readdirSync(folder)).toEqual([])
    })
  )

  it.effect("goes back to the compaction before, when one is undone", () =>
    Effect.gen(function* () {
      const summaries = ["## Goal\nThe sound one.", "## Goal\nThe wrong one."]
      const app = yield* start(scratch(), { model: { summaries } })
      const session = app.session("a")
      const undo = Effect.suspend(() => session.within(Compactor.undo(Prompt.fromMessages(session.history))))
      yield* session.work()
      yield* session.work()
      yield* undo
      expect(filesHolding(app.directory, "The wrong one")).toEqual([])
      expect(read(app.directory, "progress.md")).toContain("The sound one")
      yield* undo
      expect(filesHolding(app.directory, "The sound one")).toEqual([])
    })
  )
})

describe("what is not Pleat's", () => {
  it.effect("stays as it is, and the other files are written all the same", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      fs.mkdirSync(app.directory)
      fs.writeFileSync(join(app.directory, "progress.md"), "my own notes")
      fs.writeFileSync(join(folder, "target"), "elsewhere")
      fs.symlinkSync(join(folder, "target"), join(app.directory, "compaction_summary.md"))
      yield* app.session("a").work("Repair the meter.")

      expect(PAGES.map((page) => read(app.directory, page))).toEqual(["elsewhere", "my own notes"])
      expect(app.events(CheckpointFailed)[0]?.message).toMatch(/progress\.md was not written by[^]*summary\.md was not/)
      expect(filesHolding(folder, "Repair the meter.").map((file) => basename(file))).toContain("progress.md")
      yield* app.run(Session.forget("a"))
      expect(PAGES.map((page) => read(app.directory, page))).toEqual(["elsewhere", "my own notes"])
    })
  )

  it.effect("keeps back a page that the user's own .gitignore would let into git", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      fs.mkdirSync(app.directory)
      fs.writeFileSync(join(app.directory, ".gitignore"), "*.md\n!progress.md\n")
      yield* app.session("a").work()
      expect(fs.readdirSync(app.directory)).toEqual([".gitignore", "compaction_summary.md", "sessions"])
      expect(app.events(CheckpointFailed)[0]?.message).toContain("does not list it")
      expect(untracked(folder)).toBe("memories/.gitignore\n")
    })
  )

  it.effect.each(["sessions", "session", "archive"] as const)("is not reached through a link at %s", (which) =>
    Effect.gen(function* () {
      const [app, outside] = [yield* start(scratch()), scratch()]
      const session = app.session("a")
      yield* session.work()
      const link = { sessions: dirname(homeOf(app)), session: homeOf(app), archive: join(homeOf(app), "archive") }[
        which
      ]
      fs.rmSync(link, { recursive: true })
      fs.symlinkSync(outside, link)
      fs.writeFileSync(join(outside, "mine"), "")

      yield* session.work()
      expect(app.events(CheckpointFailed)).toHaveLength(1)
      expect(fs.readdirSync(outside)).toEqual(["mine"])
      yield* Effect.ignore(app.run(Session.forget("a")))
      expect(fs.readdirSync(outside)).toEqual(["mine"])
    })
  )

  it.effect("cannot be reached, nor two sessions be mixed, by any id", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      const long = "x".repeat(5000)
      const ids = [
        "",
        "..",
        "../../up",
        `${folder}/root`,
        "a\\b",
        "a",
        "A",
        "a\0",
        "\uD800",
        "\uD801",
        "con",
        long,
        `${long}y`
      ]
      for (const id of ids) yield* app.session(id).work()
      const homes = app.events(CheckpointWritten).map(({ path }) => path)
      expect(new Set(homes.map((home) => home.toLowerCase())).size).toBe(ids.length)
      expect(new Set(homes.map((home) => dirname(home)))).toEqual(new Set([join(app.directory, "sessions")]))
      expect(homes.map((home) => JSON.parse(read(home, "envelope.json")).sessionId)).toEqual(ids)
      expect(fs.readdirSync(folder)).toEqual(["memories"])
    })
  )
})

/** The real file system, on which a write stops halfway while `disk.full`. */
const fillable = (disk: { full: boolean }) =>
  Layer.effect(
    FileSystem.FileSystem,
    FileSystem.FileSystem.useSync((real) => {
      const full = PlatformError.systemError({
        _tag: "Unknown",
        module: "File",
        method: "write",
        cause: { code: "ENOSPC" }
      })
      const halfway = (file: FileSystem.File): FileSystem.File =>
        Object.create(file, {
          writeAll: { value: (bytes: Uint8Array) => Effect.andThen(file.write(bytes.slice(0, 1)), Effect.fail(full)) }
        })
      return {
        ...real,
        open: (path, options) =>
          Effect.map(real.open(path, options), (file) => (disk.full && options?.flag ? halfway(file) : file))
      }
    })
  )

describe("a write that fails", () => {
  it.effect("costs no turn, tears no file, and is made good at the next compaction", () =>
    Effect.gen(function* () {
      const disk = { full: false }
      const app = yield* start(scratch(), { platform: fillable(disk) })
      const session = app.session("a")
      const contents = () => filesIn(app.directory).map((file) => [file, read(file)])
      yield* session.work()
      const before = contents()

      disk.full = true
      session.history.push(...[1, 2, 3].flatMap((seed) => [user("More."), ...chatter(seed)]))
      yield* session.say("Still there?")
      expect(app.events(CompactionEvent.Compacted)).toHaveLength(2)
      expect(app.events(CheckpointFailed).at(-1)?.message).toContain("ENOSPC")
      expect(app.warnings.at(-1)).toContain("ENOSPC")
      expect(contents()).toEqual(before)

      disk.full = false
      const { cut } = yield* session.work()
      expect(yield* archived(homeOf(app))).toEqual(session.history.slice(0, cut))
    })
  )

  it.effect("is shown as a warning", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch())
      fs.writeFileSync(app.directory, "a file where the folder should be")
      yield* app.session("a").work()
      const block = yield* app.run(Pipeline.Pipeline.useSync(({ render }) => render(app.events(CheckpointFailed)[0]!)))
      expect(block).toMatchObject({ tone: "warning", text: expect.stringContaining(app.directory) })
    })
  )
})

describe("Session.forget", () => {
  it.effect("deletes the session from the files and the store, and leaves the others", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder, { store: true, checkpoint: { reset: "on-compaction" } })
      yield* app.session("kept").work()
      const doomed = app.session("doomed")
      yield* doomed.within(Compactor.steer({ pending: [{ id: "1", text: "doomed intent" }] }))
      yield* doomed.work("doomed words")
      yield* app.run(Session.forget("doomed"))
      expect(filesHolding(folder, "doomed")).toEqual([])
      expect(fs.readdirSync(join(app.directory, "sessions"))).toEqual([expect.stringMatching(/^kept-/)])

      yield* app.session("latest").work()
      yield* app.run(Session.forget("kept"))
      expect(read(app.directory, "progress.md")).toContain('Session: "latest"')
    })
  )

  it.effect("is not undone by a call that was under way", () =>
    Effect.gen(function* () {
      const [asked, forgotten] = [yield* Deferred.make<void>(), yield* Deferred.make<void>()]
      const summaries = () =>
        Deferred.succeed(asked, undefined).pipe(
          Effect.andThen(Deferred.await(forgotten)),
          Effect.as(ScriptedModel.summary)
        )
      const folder = scratch()
      const app = yield* start(folder, { store: true, model: { summaries } })
      const prompt = Prompt.fromMessages(
        [1, 2, 3].flatMap((seed) => [user("doomed words"), ...chatter(seed), user("On.")])
      )
      const call = yield* Effect.forkChild(app.session("doomed").within(LanguageModel.generateText({ prompt })))
      yield* Deferred.await(asked)
      yield* app.run(Session.forget("doomed"))
      yield* Deferred.succeed(forgotten, undefined)
      yield* Fiber.await(call)
      yield* app.run(Effect.void)
      expect(filesHolding(folder, "doomed")).toEqual([])
    })
  )
})

describe("with a store", () => {
  it.effect("a restart sends the same view, with no summary call", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const first = (yield* start(folder, { store: true })).session("a")
      yield* first.work("Repair the meter.")
      yield* first.within(Compactor.pin(Prompt.fromMessages(first.history), 2))
      yield* first.work()
      const history = yield* MessageLines.decode(MessageLines.encode(first.history))
      const sent = yield* first.say("Next?")

      const restarted = yield* start(folder, { store: true })
      expect(MessageLines.encode(yield* restarted.session("a", [...history]).say("Next?"))).toBe(
        MessageLines.encode(sent)
      )
      expect(sent.length).toBeLessThan(history.length)
      expect(restarted.model.summaries).toEqual([])
    })
  )

  it.effect("storage grows linearly over 200 compactions", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const history: Array<Prompt.Message> = []
      const sizes: Array<{ files: number; store: number }> = []
      for (let quarter = 0; quarter < 4; quarter++) {
        // Closing the store empties its log into the file.
        yield* Effect.scoped(
          Effect.flatMap(start(folder, { store: true }), (app) =>
            Effect.replicateEffect(app.session("a", history).work(), 50)
          )
        )
        sizes.push({ files: bytesIn(join(folder, "memories")), store: fs.statSync(join(folder, "store.db")).size })
      }
      console.log(sizes, MessageLines.encode(history).length)
      for (const kind of ["files", "store"] as const) {
        const [, half, third, whole] = sizes.map((size) => size[kind]) as [number, number, number, number]
        expect((whole - third) / (third - half)).toBeLessThan(1.1)
        expect(whole / half).toBeLessThan(2.4)
      }
      expect(filesIn(folder).filter((file) => file.endsWith(".jsonl"))).toHaveLength(200)
    })
  )
})

it.effect("refuses bad options when the layer is built, naming the option", () =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(Harness.run(Checkpoint.middleware({ directory: "" }), "Hello"))
    expect(error.message).toContain("directory")
  }).pipe(Effect.provide(NodeServices.layer))
)
