import { execFile } from "node:child_process"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, it } from "vitest"
import { scratch } from "../../packages/checkpoint/test/support/files.ts"
import { fromSource } from "../../packages/checkpoint/test/support/process.ts"

const example = join(import.meta.dirname, "../resume.ts")

const run = async (...args: Array<string>) =>
  (await promisify(execFile)(process.execPath, [...fromSource, example, ...args])).stdout

const PENDING = "pending: Send the report to the landlord\n"

it("resumes in a new process with no summary call, and orients a new session", async () => {
  const folder = scratch()
  expect(await run(folder, "monday")).toMatch(/^history: 24 .*\n.* with compacted_context\nsummary calls: 1\n/)
  expect(await run(folder, "monday")).toMatch(/^history: 26 .*\n.* with compacted_context\nsummary calls: 0\n/)
  expect(await run(folder, "tuesday")).toBe(
    `history: 2 messages\nview: 3 messages, opening with previous_session\nsummary calls: 0\n${PENDING}`
  )
})

it("starts from the files and the newest messages after a context reset", async () => {
  const folder = scratch()
  await run(folder, "monday", "--reset")
  expect(await run(folder, "monday")).toBe(
    `history: 26 messages\nview: 8 messages, opening with previous_session\nsummary calls: 0\n${PENDING}`
  )
})
