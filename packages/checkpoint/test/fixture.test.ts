/** What version 0.1.0 wrote. If one of these fails, users' stores no longer open: mend the code, not the fixture. */
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { Prompt } from "effect/ai"
import { cpSync, globSync } from "node:fs"
import { join } from "node:path"
import { ArtifactStore, CheckpointEvent, Compactor, Session } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { start, textOf } from "./support/app.ts"
import { archived, filesHolding, read, scratch } from "./support/files.ts"
import { AWKWARD, histories, IDS, optionsOf, send, SUMMARY } from "./support/fixture.ts"

const copy = () => {
  const folder = scratch()
  cpSync(join(import.meta.dirname, "fixtures/format-1"), folder, { recursive: true })
  return folder
}

const inCopy = <A, E>(use: (store: ArtifactStore.ArtifactStore["Service"]) => Effect.Effect<A, E>) =>
  Effect.provide(ArtifactStore.ArtifactStore.use(use), SqliteStore.layer(join(copy(), "store.db")))

it.effect.each(IDS)("resumes the view of the %s session, with no summary call", (id) =>
  Effect.gen(function* () {
    const folder = copy()
    const app = yield* start(folder, optionsOf(id))
    expect(yield* send(app, id)).toBe(read(folder, "views", `${id}.jsonl`))
    expect([app.model.summaries, app.warnings]).toEqual([[], []])
  })
)

it.effect("reads every artifact", () =>
  inCopy(
    Effect.fnUntraced(function* (store) {
      const pages = yield* Effect.forEach(IDS, (id) => store.list(id))
      expect(pages.flatMap(({ skipped }) => skipped)).toEqual([])
      expect(pages.map(({ artifacts }) => artifacts.map(({ cut, mode }) => `${mode} to ${cut}`))).toEqual([
        ["summary to 28", "summary to 20", "amend to 10", "summary to 10"],
        ["native to 27"],
        ["envelope to 32"],
        ["mask to 0"],
        ["clip to 0"],
        [],
        ["summary to 26"]
      ])
      expect(pages[0]!.artifacts[1]).toMatchObject({
        summary: { text: SUMMARY },
        envelope: { content: { objective: AWKWARD, constraints: ["Never cut the power"] } }
      })
    })
  )
)

it.effect("reads the replaced messages exactly, from the store and from the archive", () =>
  inCopy(
    Effect.fnUntraced(function* (store) {
      const { artifacts } = yield* store.list("steered")
      const replaced = yield* Effect.forEach(artifacts.toReversed(), ({ id }) => store.replaced("steered", id))
      const [home] = globSync(join(copy(), "memories/sessions/steered-*"))
      expect(replaced.flat()).toStrictEqual(histories.steered.slice(0, 28))
      expect(yield* archived(home!)).toStrictEqual(histories.steered.slice(0, 28))
    })
  )
)

it.effect("keeps the pin, the undo and the steering", () =>
  Effect.gen(function* () {
    const session = (yield* start(copy(), { store: true })).session("steered")
    expect(yield* session.within(Compactor.status(Prompt.fromMessages(histories.steered)))).toMatchObject({
      artifact: { sequence: 3 },
      pins: [3],
      held: true,
      steering: { pending: [{ id: "open", text: "Tell the landlord" }], applied: ["done"] }
    })
  })
)

it.effect("compacts on from it, and forgets it", () =>
  Effect.gen(function* () {
    const folder = copy()
    const app = yield* start(folder, { store: true })
    const { envelope, replaces, sequence } = yield* app.session("steered", [...histories.steered]).work()
    expect([sequence, replaces.from, envelope?.content.objective]).toEqual([5, 20, AWKWARD])
    expect(read(app.directory, "progress.md")).toContain('Session: "steered"')
    yield* app.run(Session.forget("clipped"))
    expect([filesHolding(folder, '"clipped"'), app.warnings]).toEqual([[], []])
  })
)

it.effect("orients from the files alone, without the intent that was handed over", () =>
  Effect.gen(function* () {
    const app = yield* start(copy(), { orient: { from: () => "steered" } })
    const briefing = textOf((yield* app.session("new").say("Hello"))[0])
    expect(briefing).toMatch(/The sensor is replaced[^]*seven turns[^]*Never cut the power[^]*Repair meter M-17/)
    expect(briefing).not.toContain("Tell the landlord")
  })
)

it.effect("reads the manifest of a context reset", () =>
  Effect.gen(function* () {
    const app = yield* start(copy(), { ...optionsOf("resetting"), orient: {} })
    expect(yield* send(app, "resetting")).toMatch(/previous_session[^]*The sensor is replaced/)
    expect([app.events(CheckpointEvent.Oriented), app.warnings]).toMatchObject([[{ reset: true, hidden: 26 }], []])
  })
)
