import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import type { Prompt } from "effect/ai"
import * as Recording from "../src/formats/recording.ts"

const parse = (content: string | Uint8Array) => Recording.parse(Buffer.from(content))
const read = (content: string | Uint8Array) => Effect.runSync(parse(content))
const refusal = (content: string | Uint8Array) => Effect.runSync(Effect.flip(parse(content))).message
const lines = (...entries: ReadonlyArray<object>) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("")

const gist = (part: Prompt.Part) => ("text" in part ? part.text : "id" in part ? part.id : part.type)
const outline = (log: string | Uint8Array) =>
  read(log).messages.map(({ role, content }) => `${role}: ${typeof content === "string" ? content : content.map(gist)}`)

describe("request bodies", () => {
  const talk = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello" }
  ]
  const call = { id: "a", type: "function", function: { name: "ls", arguments: "{}" } }

  it.each([
    ["Anthropic Messages request", { system: "Be brief.", messages: talk }],
    ["Anthropic Messages request", { model: "claude-sonnet-4-5", messages: talk }],
    ["Chat Completions request", { messages: talk }],
    ["Chat Completions request", { model: "claude-x", messages: [talk[0], { role: "assistant", tool_calls: [call] }] }],
    ["OpenAI Responses request", { input: talk }],
    ["exported Chat", { content: talk }]
  ])("recognises one %s", (format, body) => {
    expect(read(JSON.stringify(body, undefined, 2)).format).toBe(format)
  })

  it("counts a run of replies as one turn, and an empty reply as a turn", () => {
    const messages = [talk[1], talk[0], talk[1], talk[1], talk[0], { role: "assistant", content: [] }]
    expect(read(JSON.stringify({ model: "claude-x", messages })).turns).toEqual([2, 5])
  })

  it("refuses arguments that are nested too deeply to be written out again", () => {
    const deep = `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`
    const asking = (reply: object) => JSON.stringify({ messages: [talk[0], { role: "assistant", ...reply }] })
    const asText = asking({ tool_calls: [{ ...call, function: { name: "ls", arguments: deep } }] })
    const asJson = asking({ content: [{ type: "tool_use", id: "a", name: "ls", input: 0 }] }).replace("0", deep)
    for (const body of [asText, asJson]) expect(refusal(body)).toContain("200 levels")
  })

  it("reads past a byte order mark", () => {
    expect(outline(`\ufeff${JSON.stringify({ messages: talk })}`)).toEqual(["user: Hi", "assistant: Hello"])
  })

  it.each([
    [" \n", "is empty"],
    ['{"messages": [{"role": "user", "content": "secret', "cut short"],
    ["secret,words\n1,2", "no known format"],
    ['{"secret": 1}\n{"secret": 2}', "no known format"],
    ['{"messages": [{"role": "user", "content": "a"}, {"role": "secret"}]}', "messages.1.role"],
    ['{"input": [{"role": "user", "content": [{"type": "input_text", "text": 5}]}]}', "input.0.content.0.text"],
    ['{"messages": [{"role": "user", "content": "secret"}]}', "no model turn"],
    [Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"]
  ])("names what is wrong with %j, and quotes none of it", (content, cause) => {
    expect(refusal(content)).toContain(cause)
    expect(refusal(content)).not.toContain("secret")
  })
})

describe("Claude Code logs", () => {
  const entry = (type: string, uuid: string, parentUuid: string | null, message: object, rest = {}) => ({
    type,
    uuid,
    parentUuid,
    message: { role: type, ...message },
    ...rest
  })
  const user = (uuid: string, parent: string | null, rest = {}) => entry("user", uuid, parent, { content: uuid }, rest)
  const reply = (uuid: string, parent: string, rest = {}) =>
    entry("assistant", uuid, parent, { id: uuid, content: [{ type: "text", text: uuid }] }, rest)
  const call = (uuid: string, parent: string, id: string) =>
    entry("assistant", uuid, parent, { id, content: [{ type: "tool_use", id: uuid, name: "Read", input: {} }] })
  const result = (uuid: string, parent: string) =>
    entry("user", uuid, parent, { content: [{ type: "tool_result", tool_use_id: parent, content: "text" }] })

  it("joins the lines of one reply, and finds the results that lie beside the branch", () => {
    const calls = [call("c1", "ask", "m"), result("r1", "c1"), call("c2", "c1", "m"), result("r2", "c2")]
    expect(outline(lines({ type: "summary", summary: "x" }, user("ask", null), ...calls, reply("done", "r2")))).toEqual(
      ["user: ask", "assistant: c1,c2", "tool: c1", "tool: c2", "assistant: done"]
    )
  })

  it("follows the branch that the user ended on, without sub-agents", () => {
    const side = { isSidechain: true }
    const start = [user("u1", null), reply("a1", "u1"), user("rewound", "a1"), reply("lost", "rewound")]
    const log = lines(...start, user("u2", "a1"), reply("a2", "u2"), user("s1", null, side), reply("s2", "s1", side))
    expect(outline(log)).toEqual(["user: u1", "assistant: a1", "user: u2", "assistant: a2"])
  })

  it.each([
    ["a fork", user("u2", "u1"), "from line 2. Left out: 1."],
    ["a second root", { type: "system", uuid: "u2", parentUuid: null }, "from line 1. Left out: 2."]
  ])("says how many messages %s leaves out", (_, next, count) => {
    const { warnings } = read(lines(user("u1", null), reply("a1", "u1"), next, user("u3", "u2"), reply("a3", "u3")))
    expect(warnings).toEqual([expect.stringContaining(count)])
  })

  it("keeps what a result beside the branch brought with it", () => {
    const calls = [call("c1", "ask", "m"), call("c2", "c1", "m"), result("r1", "c1")]
    const log = lines(
      user("ask", null),
      ...calls,
      user("skill", "r1", { isMeta: true }),
      result("r2", "c2"),
      reply("a", "r2")
    )
    expect(outline(log)).toContain("user: skill")
    expect(read(log).warnings).toEqual([])
  })

  it("ends at the last reply, whatever was typed after it", () => {
    expect(outline(lines(user("u1", null), reply("a1", "u1"), user("exit", null)))).toEqual([
      "user: u1",
      "assistant: a1"
    ])
  })

  it("keeps apart the replies to two messages, though they have one id", () => {
    const same = (uuid: string, parent: string) => entry("assistant", uuid, parent, { id: "m", content: uuid })
    expect(read(lines(user("u1", null), same("a1", "u1"), user("u2", "a1"), same("a2", "u2"))).turns).toEqual([1, 3])
  })

  it("reads a sub-agent's own file", () => {
    const side = { isSidechain: true }
    expect(outline(lines(user("s1", null, side), reply("s2", "s1", side)))).toEqual(["user: s1", "assistant: s2"])
  })

  it.each(["a1", "lost", "a2", undefined])(
    "replays the originals across a compaction whose boundary names %s",
    (before) => {
      const boundary = {
        type: "system",
        subtype: "compact_boundary",
        uuid: "b",
        parentUuid: null,
        logicalParentUuid: before
      }
      const summary = user("summary", "b", { isCompactSummary: true })
      const log = lines(
        user("u1", null),
        reply("a1", "u1"),
        boundary,
        summary,
        user("u2", "summary"),
        reply("a2", "u2")
      )
      expect(outline(log)).toEqual(["user: u1", "assistant: a1", "user: u2", "assistant: a2"])
    }
  )

  it("keeps what the user typed during a turn, and leaves out replies that no model wrote", () => {
    const queued = {
      type: "attachment",
      uuid: "q",
      parentUuid: "e",
      attachment: { type: "queued_command", prompt: "also" }
    }
    const error = entry("assistant", "e", "u1", { model: "<synthetic>", content: "API Error" })
    expect(outline(lines(user("u1", null), error, queued, reply("a1", "q")))).toEqual([
      "user: u1",
      "user: also",
      "assistant: a1"
    ])
  })

  const attached = (uuid: string, parentUuid: string, attachment: object, rest = {}) => ({
    type: "attachment",
    uuid,
    parentUuid,
    attachment,
    ...rest
  })
  const file = { type: "file", content: { type: "text", file: { filePath: "a.ts", content: "seen" } } }

  it.each([
    [file, {}, ",seen"],
    [{ type: "file", content: { type: "image", file: { type: "image/png", base64: "AAAA" } } }, {}, ",file"],
    [{ type: "nested_memory", content: { content: "seen" } }, {}, ",seen"],
    [{ type: "hook_additional_context", content: ["one", "two"] }, {}, ",one,two"],
    [{ type: "any" }, { rendered: [{ content: "seen" }] }, ",seen"],
    [{ type: "command_permissions", content: "unseen" }, {}, ""]
  ])("adds to a message what the model saw of the attachment %j", (attachment, rest, added) => {
    const log = lines(user("u1", null), attached("f", "u1", attachment, rest), reply("a1", "f"))
    expect(outline(log)).toEqual([`user: u1${added}`, "assistant: a1"])
  })

  it("adds an attachment to the result that it follows", () => {
    const work = [user("u1", null), call("c1", "u1", "m"), result("r1", "c1")]
    const { messages } = read(lines(...work, attached("f", "r1", file), reply("a1", "f")))
    expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"])
    expect(messages[2]?.content).toMatchObject([{ modelOutput: [{ text: "text" }, { text: "seen" }] }])
  })

  it("leaves out the files that a compaction attached again", () => {
    const echo = entry("user", "e", "s", { content: "<command-name>/compact</command-name>" })
    const compaction = [user("s", "a1", { isCompactSummary: true }), echo, attached("f", "e", file)]
    const log = lines(user("u1", null), reply("a1", "u1"), ...compaction, user("u2", "f"), reply("a2", "u2"))
    expect(outline(log).join()).not.toContain("seen")
  })

  it("refuses a last line that is torn, even inside a character", () => {
    const log = Buffer.from(`${lines(user("u1", null), reply("a1", "u1"))}{"type":"user","text":"界`).subarray(0, -1)
    expect(refusal(log)).toContain("ends in a line (3) that is cut short")
  })

  it("refuses a broken or malformed line before the end, by its number", () => {
    expect(refusal(`${lines(user("u1", null))}{"torn\n${lines(reply("a1", "u1"))}`)).toContain("line 2")
    expect(refusal(lines(user("u1", null), entry("assistant", "a1", "u1", { content: 5 })))).toContain("line 2")
  })
})

describe("Codex logs", () => {
  const item = (payload: object) => ({ type: "response_item", payload })
  const said = (role: string, text: string) =>
    item({ type: "message", role, content: [{ type: role === "user" ? "input_text" : "output_text", text }] })
  const meta = { type: "session_meta", payload: { id: "s", base_instructions: { text: "rules" } } }

  it("replays the items, without events, snapshots or earlier compactions", () => {
    const log = lines(
      meta,
      said("user", "u1"),
      { type: "event_msg", payload: { type: "user_message", message: "u1" } },
      item({ type: "ghost_snapshot", ghost_commit: {} }),
      item({
        type: "reasoning",
        summary: [{ type: "summary_text", text: "hm" }],
        content: null,
        encrypted_content: null
      }),
      item({ type: "custom_tool_call", call_id: "c1", name: "apply_patch", input: "*** Begin Patch" }),
      item({ type: "custom_tool_call_output", call_id: "c1", output: "Done" }),
      { type: "compacted", payload: { message: "summary", replacement_history: [] } },
      item({ type: "context_compaction", encrypted_content: "sealed" }),
      said("assistant", "a1")
    )
    expect(outline(log)).toEqual(["system: rules", "user: u1", "assistant: hm,c1", "tool: c1", "assistant: a1"])
  })

  it("says how much of a fork's history is in another log", () => {
    const fork = { ...meta, payload: { history_base: { thread_id: "parent", end_ordinal_exclusive: 40 } } }
    const { warnings } = read(lines(fork, said("user", "u1"), said("assistant", "a1")))
    expect(warnings).toEqual([expect.stringMatching(/continues another log.*: 40/)])
  })

  it("keeps the output of a local shell call with its call", () => {
    const call = item({ type: "local_shell_call", call_id: "c1", action: { type: "exec", command: ["ls"] } })
    const output = item({ type: "function_call_output", call_id: "c1", output: "a.txt" })
    expect(outline(lines(said("user", "u1"), call, output))).toEqual(["user: u1", "assistant: c1", "tool: c1"])
  })

  it.each([
    said("user", "u2"),
    said("user", "<image>"),
    said("user", "<task>u2</task>"),
    item({ type: "agent_message", content: [] })
  ])("drops the turn that was rolled back, and no other: %#", (start) => {
    const rollback = { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } }
    const injected = ["<turn_aborted>", '<hook_prompt hook_run_id="1">'].map((text) => said("user", text))
    const undone = [start, said("assistant", "a2"), ...injected, rollback]
    const log = lines(meta, said("user", "u1"), said("assistant", "a1"), ...undone)
    expect(outline(log)).toEqual(["system: rules", "user: u1", "assistant: a1"])
  })
})

describe("pi logs", () => {
  const header = { type: "session", version: 3, id: "s", cwd: "/project" }
  const message = (id: string, parentId: string | null, role: string, rest: object = { content: id }) => ({
    type: "message",
    id,
    parentId,
    message: { role, ...rest }
  })

  it("follows the last branch, through its summary and across a compaction", () => {
    const log = lines(
      header,
      message("u1", null, "user"),
      message("left", "u1", "assistant"),
      { type: "branch_summary", id: "b", parentId: "u1", fromId: "left", summary: "tried" },
      message("a1", "b", "assistant", { content: [{ type: "toolCall", id: "c1", name: "read", arguments: {} }] }),
      message("r1", "a1", "toolResult", { toolCallId: "c1", content: [{ type: "text", text: "text" }] }),
      { type: "compaction", id: "k", parentId: "r1", summary: "summary", firstKeptEntryId: "a1" },
      message("x", "k", "bashExecution", { command: "env", output: "private", excludeFromContext: true }),
      message("a2", "x", "assistant")
    )
    expect(outline(log)).toEqual(["user: u1", "user: tried", "assistant: c1", "tool: c1", "assistant: a2"])
  })

  it("applies the patches to the system prompt and the tools", () => {
    const tools = [{ name: "read" }, { name: "write" }]
    const log = lines(
      header,
      message("s1", null, "system", { content: "", sections: { a: "old", b: "gone" }, toolsAdded: tools }),
      message("u1", "s1", "user"),
      message("s2", "u1", "system", { content: "", sections: { a: "new", b: null }, toolsRemoved: [tools[1]] }),
      message("a1", "s2", "assistant")
    )
    expect(outline(log)).toEqual(["system: new", "user: u1", "assistant: a1"])
    expect(read(log).tools.map((tool) => tool.name)).toEqual(["read"])
  })

  it("passes over a role that a host program added, but not a known one that is malformed", () => {
    const log = (role: string) =>
      lines(header, message("u1", null, "user"), message("x", "u1", role, {}), message("a1", "x", "assistant"))
    expect(outline(log("notification"))).toEqual(["user: u1", "assistant: a1"])
    expect(read(log("notification")).warnings).toEqual(["has messages of an unknown role, from line 3. Left out: 1."])
    expect(refusal(log("toolResult"))).toContain("line 3")
  })

  it.each(["error", "aborted"])("leaves out a reply that stopped as %s", (stopReason) => {
    const broken = message("x", "u1", "assistant", { content: "half", stopReason })
    const log = lines(header, message("u1", null, "user"), broken, message("a1", "x", "assistant"))
    expect(outline(log)).toEqual(["user: u1", "assistant: a1"])
  })

  it("says of a session that has only its header that it has no turn", () => {
    expect(refusal(lines(header))).toContain("no model turn")
  })

  it("reads the first version, which has no links", () => {
    const said = (role: string) => ({ type: "message", message: { role, content: "text" } })
    expect(outline(lines(header, said("user"), said("assistant")))).toEqual(["user: text", "assistant: text"])
  })
})
