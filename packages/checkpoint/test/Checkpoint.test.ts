import { NodeServices } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Prompt } from "effect/ai"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { basename, dirname, join } from "node:path"
import { Checkpoint, CheckpointEvent, CompactionEvent, Compactor, Session } from "pleat"
import { Harness } from "pleat/testing"
import { start, textOf } from "./support/app.ts"
import { archived, filesHolding, filesIn, read, scratch } from "./support/files.ts"
import { chatter, user } from "./support/samples.ts"

const { CheckpointFailed, CheckpointWritten } = CheckpointEvent
const PAGES = ["compaction_summary.md", "progress.md"]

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
      const home = app.home()
      expect(read(app.directory, "progress.md")).toMatch(
        /Session: "first"\n- Time: 1970-01-01T[^]*Finish the user's task[^]*Repair the meter[^]*8125 \(source: config\)[^]*src\/meter\.ts/
      )
      expect(read(app.directory, "compaction_summary.md")).toMatch(
        /Session: "first"[^]*Finish the user's task[^]*No new dependencies[^]*Which region\?[^]*The alarm fires/
      )
      expect(JSON.parse(read(home, "envelope.json")).envelope.objective).toBe("Repair the meter.")

      yield* app.session("second").work()
      for (const page of PAGES) {
        expect(read(app.directory, page)).toBe(read(app.home(), page))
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
      expect(yield* archived(app.home())).toStrictEqual(session.history.slice(0, cut))
      expect(app.events(CompactionEvent.Compacted)[0]?.archivePath).toBe(join(app.home(), "archive"))
      expect(envelope?.content.text).toContain(join(app.home(), "archive"))
    })
  )

  it.effect("keeps no archive when told not to, and names none", () =>
    Effect.gen(function* () {
      const app = yield* start(scratch(), { checkpoint: { archive: false } })
      yield* app.session("a").work()
      expect(fs.readdirSync(app.home())).not.toContain("archive")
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
      expect(yield* archived(app.home())).toHaveLength(cut)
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
      expect(textOf((yield* archived(app.home()))[0])).toContain(key)
    })
  )

  it.effect("keeps its files private and out of git, and hides none of the user's", () =>
    Effect.gen(function* () {
      const folder = scratch()
      const app = yield* start(folder)
      yield* app.session("a").work()
      for (const file of filesIn(folder)) expect(fs.statSync(file).mode & 0o777).toBe(0o600)
      expect(fs.statSync(app.home()).mode & 0o777).toBe(0o700)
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

  it.effect("keeps no summary that was undone after it was amended", () =>
    Effect.gen(function* () {
      const summaries = ["## Goal\nThe sound one.", "## Goal\nThe wrong one."]
      const app = yield* start(scratch(), { model: { summaries } })
      const session = app.session("a")
      yield* session.work()
      yield* session.work()
      const history = Prompt.fromMessages(session.history)
      yield* session.within(Compactor.pin(history, 0))
      expect(app.events(CompactionEvent.Compacted).at(-1)?.mode).toBe("amend")
      yield* session.within(Compactor.undo(history))
      expect(filesHolding(app.directory, "The wrong one")).toEqual([])
      expect(read(app.directory, "progress.md")).toContain("The sound one")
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
      const link = { sessions: dirname(app.home()), session: app.home(), archive: join(app.home(), "archive") }[which]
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
        " ",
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

it.effect("refuses bad options when the layer is built, naming the option", () =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(Harness.run(Checkpoint.middleware({ directory: "" }), "Hello"))
    expect(error.message).toContain("directory")
  }).pipe(Effect.provide(NodeServices.layer))
)
