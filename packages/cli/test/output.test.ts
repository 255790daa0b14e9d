import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import * as Progress from "../src/replay/progress.ts"
import { table } from "../src/table.ts"
import { capture } from "./support.ts"

it("aligns a table of more rows than a function takes arguments", () => {
  const rows = Array.from({ length: 200_000 }, (_, index) => ["a", String(index)])
  const lines = table([["name", "n"], ...rows]).split("\n")
  expect([lines[0], lines[2], lines.at(-1)]).toEqual(["name        n", "a           0", "a      199999"])
})

it("logs progress every five seconds when stderr is no terminal", async () => {
  const turns = Effect.gen(function* () {
    const progress = yield* Progress.make("fit", 7, false)
    for (let turn = 1; turn <= 7; turn++) yield* Effect.andThen(TestClock.adjust("2 seconds"), progress(turn))
  })
  expect(await capture(turns.pipe(Effect.scoped, Effect.provide(TestClock.layer())))).toEqual({
    ok: true,
    stdout: "",
    stderr: "fit: turn 3 of 7\nfit: turn 6 of 7"
  })
})
