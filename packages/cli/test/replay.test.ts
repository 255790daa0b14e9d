import { describe, expect, it } from "@effect/vitest"
import { Effect, Schema } from "effect"
import { Chat, Prompt } from "effect/ai"
import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { closeSync, existsSync, linkSync, openSync, readFileSync, symlinkSync, truncateSync } from "node:fs"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import { AnthropicMessages, ChatCompletions, OpenAiResponses } from "pleat/providers"
import { generate } from "../../../bench/generate.ts"
import manifest from "../../../package.json" with { type: "json" }
import { cli } from "../src/cli.ts"
import { run } from "../src/main.ts"
import { capture, scratch } from "./support.ts"

const replay = (...args: ReadonlyArray<string>) => capture(run(cli, ["replay", ...args]))

const linesOf = (path: string) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))

const session = generate(7, 80)
const request = Effect.runSync(AnthropicMessages.decodeRequest(session))
const turnCount = session.messages.filter(({ role }) => role === "assistant").length

const talk = (...texts: ReadonlyArray<string>) => ({
  messages: texts.map((content, index) => ({ role: index % 2 === 0 ? "user" : "assistant", content }))
})

describe("--requests", () => {
  const exported = Effect.runSync(Effect.flatMap(Chat.fromPrompt(request.prompt), (chat) => chat.exportJson))
  const fromExport = (body: unknown) =>
    Effect.map(Schema.decodeUnknownEffect(Prompt.Prompt)(body), (prompt) => ({ prompt }))

  it.each([
    ["Anthropic Messages", session, AnthropicMessages.decodeRequest],
    ["OpenAI Responses", OpenAiResponses.encodeRequest(request), OpenAiResponses.decodeRequest],
    ["Chat Completions", ChatCompletions.encodeRequest(request), ChatCompletions.decodeRequest],
    ["exported Chat", exported, fromExport]
  ])("holds each call, in the file's format: %s", async (format, body, decode) => {
    const file = scratch()
    const { stdout } = await replay(file("in", body), "--window", "12000", "--requests", file("out"), "--json")
    const figures = JSON.parse(stdout)
    const calls = linesOf(file("out"))
    const turns = calls.filter(({ purpose }) => purpose === "turn")

    expect(figures).toMatchObject({ format: expect.stringContaining(format), policy: "fit", turns: turnCount })
    expect(figures.peakTokens).toBeLessThanOrEqual(12_000)
    expect(figures.summaries).toBeGreaterThan(0)
    expect([turns.length, calls.length]).toEqual([turnCount, turnCount + figures.summaries])
    const { prompt } = Effect.runSync(decode(turns.at(-1).body))
    expect(prompt.content[0]).toMatchObject({ role: "system", content: session.system })
    expect(JSON.stringify(prompt.content)).toContain("<compacted_context>")
  })

  it("is the same on every run, and each summary is new filler of 1,000 tokens", async () => {
    const file = scratch()
    // Several windows long, so that it takes more than one summary however well each one compacts.
    const long = talk(
      ...Array.from({ length: 90 }, (_, index) => `Message ${index}. ${"Some more text. ".repeat(100)}`)
    )
    for (const out of ["a", "b"]) await replay(file("in", long), "--window", "12000", "--requests", file(out))
    const written = readFileSync(file("a"), "utf8")
    expect(readFileSync(file("b"), "utf8") === written).toBe(true)
    const fillers = [...new Set(written.match(/summary \d+(?: word)+/g))]
    expect(fillers.length).toBeGreaterThan(1)
    expect(fillers.map((each) => each.split(" ")[1])).toEqual(fillers.map((_, index) => String(index + 1)))
    expect(fillers.map((each) => countTokens(each))).toEqual(fillers.map(() => 1000))
  })

  it("holds only the chosen policy's calls, while the figures compare both", async () => {
    const file = scratch()
    const args = ["--window", "200000", "--policy", "economy", "--requests", file("out"), "--json"]
    const { policies, ...chosen } = JSON.parse((await replay(file("in", generate(1, 300)), ...args)).stdout)
    expect(chosen).toMatchObject({ policy: "economy", ...policies.economy })
    expect(policies.fit.summaries).toBe(0)
    expect(policies.economy.summaries).toBeGreaterThan(0)
    expect(linesOf(file("out"))).toHaveLength(chosen.turns + chosen.summaries)
  })

  it.each([
    ["the system prompt", { role: "system", content: "Greet." }],
    ["an empty message", { role: "user", content: "" }]
  ])("has a turn for a greeting that follows %s", async (_, first) => {
    const file = scratch()
    const messages = [first, ...talk("", "Hello", "Hi", "Yes?").messages.slice(1)]
    expect(await replay(file("in", { messages }), "--window", "8000", "--requests", file("out"))).toMatchObject({
      ok: true
    })
    expect(linesOf(file("out")).map(({ purpose }) => purpose)).toEqual(["turn", "turn"])
  })

  it("has the turn that follows an approval in an exported Chat", async () => {
    const file = scratch()
    const call = { type: "tool-call", id: "c", name: "remove", params: { path: "a" } }
    const content = [
      { role: "user", content: "Remove a." },
      { role: "assistant", content: [call, { type: "tool-approval-request", approvalId: "p", toolCallId: "c" }] },
      { role: "tool", content: [{ type: "tool-approval-response", approvalId: "p", approved: true }] },
      { role: "assistant", content: "Removed." }
    ]
    expect(await replay(file("in", { content }), "--window", "8000", "--requests", file("out"))).toMatchObject({
      ok: true
    })
    expect(linesOf(file("out"))).toHaveLength(2)
  })
})

describe("a provider's own blocks", () => {
  const page = "The mill stands by the river. ".repeat(300)
  const [ask, done] = talk("Look it up.", "Done.").messages
  const found = { type: "search_result", source: "s", title: "t", content: [{ type: "text", text: page }] }
  const claude = (...messages: ReadonlyArray<object>) => ({
    model: "claude-x",
    messages: [ask, ...messages, ask, done]
  })
  const gpt = (...items: ReadonlyArray<object>) => ({ input: [ask, ...items, ask, done] })
  const fetched = claude({ role: "assistant", content: [{ type: "web_fetch_tool_result", content: page }] })
  const exported = Schema.encodeSync(Prompt.Prompt)(Effect.runSync(AnthropicMessages.decodeRequest(fetched)).prompt)

  const replayed = async (body: object) => {
    const file = scratch()
    const { stdout } = await replay(file("in", body), "--window", "32000", "--requests", file("out"), "--json")
    return { ...JSON.parse(stdout), last: JSON.stringify(linesOf(file("out")).at(-1)) }
  }

  it.each([
    ["in a reply", fetched],
    ["in an exported Chat", exported],
    ["from the user", claude({ role: "user", content: [found] })],
    [
      "in a tool's result",
      claude(
        { role: "assistant", content: [{ type: "tool_use", id: "c", name: "search", input: {} }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: [found] }] }
      )
    ],
    ["as items", gpt({ type: "shell_call", call_id: "c" }, { type: "shell_call_output", output: [{ stdout: page }] })]
  ])("are sent and counted: %s", async (_, body) => {
    const { last, peakTokens } = await replayed(body)
    expect(last).toContain(page)
    expect(peakTokens / countTokens(page)).toBeCloseTo(1, 0)
  })

  it("are not counted as text where they hold base64", async () => {
    const data = "Zm9v".repeat(5000)
    const drawn = await replayed(gpt({ type: "image_generation_call", result: `iVBORw0K${data}` }))
    const sealed = await replayed(gpt({ type: "agent_message", encrypted_content: data }))
    expect([drawn.peakTokens / 1600, sealed.peakTokens / 4000]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)])
  })

  it("stand for all that precedes them, if they are compactions", async () => {
    const summary = { role: "assistant", content: [{ type: "compaction", content: "So far." }] }
    const { peakTokens } = await replayed(claude({ role: "assistant", content: page }, summary))
    expect(peakTokens).toBeLessThan(100)
  })
})

describe("the output", () => {
  it("sets the policies side by side, and says that both models are stand-ins", async () => {
    const { stdout, stderr } = await replay(scratch()("in", session), "--window", "12000")
    expect(stdout).toMatch(/Policy +fit +economy\n.*\nCost +[\d,]+ +[\d,]+\n/)
    expect(stdout).toContain("summariser is a stand-in")
    expect(stdout).toContain("provider is a stand-in")
    expect(stderr).toBe("")
  })

  it("marks each compaction in the report, and keeps the transcript's text as text", async () => {
    const file = scratch()
    const hostile = `</pre><script>alert("x")</script><img src=x>`
    const body = { ...session, messages: [...talk(hostile, hostile).messages, ...session.messages] }
    const { stdout } = await replay(file("<i>.json", body), "--window", "12000", "--report", file("out"), "--json")
    const { fit, economy } = JSON.parse(stdout).policies
    const page = readFileSync(file("out"), "utf8")
    expect(page).toContain("&#60;script&#62;alert(&#34;x&#34;)")
    expect(page).not.toMatch(/<script|<img|<i>/)
    expect(page.match(/<details>/g)).toHaveLength(fit.compactions + economy.compactions)
    for (const [, id] of page.matchAll(/href="([^"]*)"/g)) expect(page).toContain(`id="${id!.slice(1)}"`)
  })

  it("writes the charts alone to a report named .svg, with none of the transcript's text", async () => {
    const file = scratch()
    const { stdout } = await replay(file("in", session), "--window", "12000", "--report", file("a.svg"), "--json")
    const { fit, economy } = JSON.parse(stdout).policies
    const svg = readFileSync(file("a.svg"), "utf8")
    expect(svg).toMatch(/^<svg [^]*stand-ins[^]*<\/svg>\n$/)
    expect(svg.match(/<a /g)).toHaveLength(2 * (fit.compactions + economy.compactions))
    expect(svg).not.toMatch(/NaN|Please fix|src\//)
  })
})

describe("a mistake gets one line", () => {
  const expectRefusal = async (cause: string | RegExp, ...args: ReadonlyArray<string>) => {
    const { ok, stdout, stderr } = await replay(...args)
    expect({ ok, stdout, lines: stderr.split("\n").length }).toEqual({ ok: false, stdout: "", lines: 1 })
    expect(stderr).toMatch(cause)
  }

  it("for a file that is missing, a folder, empty or too large, and no output is touched", async () => {
    const file = scratch()
    truncateSync(file("large", ""), 300e6)
    const rest = ["--window", "8000", "--requests", file("out")]
    await expectRefusal(/absent: no such file/, file("absent"), ...rest)
    await expectRefusal("does not name a file", file(""), ...rest)
    await expectRefusal("empty is empty", file("empty", ""), ...rest)
    await expectRefusal("limit of 256 MB", file("large"), ...rest)
    expect(existsSync(file("out"))).toBe(false)
  })

  it.each(["0", "-5", "1.5", "64k", ""])("for the window %j", (window) =>
    expectRefusal("--window", scratch()("in", session), `--window=${window}`)
  )

  it("for an output that cannot be written, or is the input under any name", async () => {
    const file = scratch()
    const args = [file("in", session), "--window", "8000"]
    symlinkSync(file("in"), file("soft"))
    linkSync(file("in"), file("hard"))
    await expectRefusal("Cannot write", ...args, "--report", file("no/folder"))
    await expectRefusal("ends in .html or .svg", ...args, "--report", file("out.pdf"))
    await expectRefusal("would overwrite", ...args, "--report", file("out"), "--requests", file("out"))
    for (const name of ["in", "soft", "hard"]) await expectRefusal("would overwrite", ...args, "--requests", file(name))
    expect(JSON.parse(readFileSync(file("in"), "utf8"))).toEqual(session)
  })

  it("and an output that nothing was written to is left as it was", async () => {
    const file = scratch()
    const args = [file("in", talk("many words ".repeat(5000), "No")), "--window", "4096"]
    await expectRefusal("Turn 1", ...args, "--report", file("page", "old"), "--requests", file("calls", "old"))
    await expectRefusal("Cannot write", ...args, "--report", file("no/folder"), "--requests", file("calls"))
    await expectRefusal("Turn 1", ...args, "--report", file("new"))
    expect(["page", "calls"].map((name) => readFileSync(file(name), "utf8"))).toEqual(["old", "old"])
    expect(existsSync(file("new"))).toBe(false)

    await replay(file("in"), "--window", "32000", "--requests", file("calls"))
    expect(linesOf(file("calls"))).toHaveLength(1)
  })

  it("for a user message that cannot fit, with its turn and the sizes", () =>
    expectRefusal(
      /Turn 2 cannot be sent\. The request needs \d+ tokens .* user message \d+/,
      scratch()("in", talk("Hi", "Hello", "many words ".repeat(5000), "No")),
      "--window",
      "4096"
    ))
})

describe("as a process", () => {
  const bin = fileURLToPath(new URL("../src/bin.ts", import.meta.url))
  const pleat = (args: ReadonlyArray<string>, stdout: "pipe" | number = "pipe") =>
    spawnSync(process.execPath, [bin, ...args], { encoding: "utf8", stdio: ["ignore", stdout, "pipe"] })

  it("has a version, and an exit code", () => {
    expect(pleat(["--version"])).toMatchObject({ status: 0, stdout: `pleat v${manifest.version}\n` })
    expect(pleat(["replay", "absent.json"])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("--window")
    })
  })

  it("fails when its output cannot be written", () => {
    const readOnly = openSync(scratch()("out", ""), "r")
    const result = pleat(["--version"], readOnly)
    closeSync(readOnly)
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("could not be written") })
  })

  it("ends quietly when its reader has gone", async () => {
    const child = spawn(process.execPath, [bin, "--help"])
    child.stdout.destroy()
    expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]])
  })
})
