import { Effect } from "effect"
import { Prompt } from "effect/ai"
import { Harness } from "pleat/testing"
import { expect, it } from "vitest"
import { loopGuard } from "../middleware/loopGuard.ts"
import { scratch, start } from "./program.ts"

it("stops a model that repeats itself, and shows its own block", async () => {
  const { code, output } = await start("middleware", scratch()).ended
  expect(output.trim().split("\n")).toEqual([
    "The model is scripted to search for ever.",
    ...Array(3).fill("search: my keys"),
    "[warning] stopped after 3 identical calls to search",
    "I could not find it."
  ])
  expect(code).toBe(0)
})

it.each([
  [["a", "b", "b"], 1],
  [["a", "a", "b"], 0],
  [["a"], 0]
])("looks at the arguments of the latest calls (%j)", async (queries, stops) => {
  const steps = queries.flatMap((query, index): Array<Prompt.MessageEncoded> => {
    const call = { id: `${index}`, name: "search" }
    return [
      { role: "assistant", content: [{ type: "tool-call", ...call, params: { query } }] },
      { role: "tool", content: [{ type: "tool-result", ...call, result: "No match.", isFailure: false }] }
    ]
  })
  const { events } = await Effect.runPromise(Harness.run(loopGuard(2), Prompt.concat(Prompt.make("Find it."), steps)))
  expect(events).toHaveLength(stops)
})
