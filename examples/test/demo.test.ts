import { NodeServices } from "@effect/platform-node"
import { expect, it } from "@effect/vitest"
import { ConfigProvider, Console, Effect, Exit } from "effect"
import { Command } from "effect/cli"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import { onTestFinished } from "vitest"
import { demo } from "../demo/command.ts"

const run = async (args: ReadonlyArray<string>, env: Record<string, string> = {}) => {
  const lines: Array<string> = []
  const keep = (line: string) => lines.push(line)
  const exit = await Command.runWith(demo(`${import.meta.dirname}/../..`), { version: "0" })(args).pipe(
    Effect.provideService(Console.Console, { ...console, log: keep, error: keep }),
    Effect.provide([NodeServices.layer, ConfigProvider.layer(ConfigProvider.fromUnknown(env))]),
    Effect.runPromiseExit
  )
  return { ok: Exit.isSuccess(exit), lines, text: lines.join("\n") }
}

const sizeIn = (line: string | undefined) => Number(/([\d,]+) tokens {2}/.exec(line ?? "")?.[1]?.replace(",", ""))

it("fills its window several times with no key, and says that the model is scripted", async () => {
  const { ok, lines } = await run([])
  const boundaries = lines.flatMap((line, index) => (line.includes("context compacted") ? index : []))
  const sizes = lines.map(sizeIn).filter(Number.isFinite)

  expect(ok).toBe(true)
  expect(lines[0]).toContain("The model is scripted")
  expect(lines.at(-1)).toContain("history is untouched")
  expect(boundaries.length).toBeGreaterThanOrEqual(3)
  expect(Math.max(...sizes)).toBeGreaterThan(10_000)
  expect(Math.max(...sizes)).toBeLessThanOrEqual(16_000)
  for (const at of boundaries) {
    expect(sizeIn(lines[at + 1])).toBeLessThan(sizeIn(lines.slice(0, at).findLast(sizeIn)))
  }
})

it("talks to the provider that its flags name, and lets it read only the repository", async () => {
  const requests: Array<{ key: unknown; body: string }> = []
  const server = createServer(async (request, response) => {
    requests.push({ key: request.headers["x-api-key"], body: JSON.stringify(await json(request)) })
    const call = { type: "tool_use", id: "a", name: "read_file", input: { path: "../outside.txt" } }
    const [block, stop_reason] =
      requests.length === 1 ? [call, "tool_use"] : [{ type: "text", text: "So." }, "end_turn"]
    const usage = { input_tokens: 300, output_tokens: 5 }
    response.setHeader("content-type", "application/json")
    response.end(JSON.stringify({ id: "m", type: "message", model: "own", content: [block], stop_reason, usage }))
  }).listen(0, "127.0.0.1")
  onTestFinished(() => void server.close())
  await once(server, "listening")

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const flags = ["--provider", "anthropic", "--model", "own", "--base-url", url, "--key-variable", "KEY"]
  const { ok, text } = await run(flags, { KEY: "not-a-key" })

  expect({ ok, answers: text.match(/^So\.$/gm)?.length }).toEqual({ ok: true, answers: 4 })
  expect(text).not.toContain("scripted")
  expect(text).toContain("The window never filled")
  expect(requests[0]).toEqual({ key: "not-a-key", body: expect.stringContaining('"model":"own"') })
  expect(requests[1]?.body).toContain("../outside.txt is not one of the files")
})

it.each([
  [["--model", "own"], "both --provider and --model"],
  [["--provider", "anthropic", "--model", "own"], "ANTHROPIC_API_KEY"]
])("names what %j lacks", async (flags, cause) => {
  expect(await run(flags)).toMatchObject({ ok: false, text: expect.stringContaining(cause) })
})
