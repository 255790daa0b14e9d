import { describe, expect, it } from "@effect/vitest"
import { Deferred, Effect, Fiber } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import * as fs from "node:fs"
import { join } from "node:path"
import { Compactor, Session } from "pleat"
import { ScriptedModel } from "pleat/testing"
import { start } from "./support/app.ts"
import { filesHolding, read, scratch } from "./support/files.ts"
import { chatter, user } from "./support/samples.ts"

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
