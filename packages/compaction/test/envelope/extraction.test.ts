import { describe, expect, it } from "@effect/vitest"
import { Envelope } from "pleat"
import { assistant, build, exchange, section, user } from "./support.ts"

describe("files", () => {
  it.each([
    ["open_document", { file_path: "a/b.md" }, { filesRead: ["a/b.md"] }],
    ["put", { filename: "a/b.md", contents: "x" }, { filesChanged: ["a/b.md"] }],
    ["text_editor", { command: "view", path: "a.c" }, { filesRead: ["a.c"] }],
    ["text_editor", { command: "insert", path: "a.c" }, { filesChanged: ["a.c"] }],
    ["fetch_many", { paths: ["说明.md", "my notes.txt"] }, { filesRead: ["说明.md", "my notes.txt"] }],
    ["grep", { pattern: "x", path: "src" }, {}],
    ["apply", { input: "*** Begin Patch\n*** Update File: lib/x.go\n@@" }, { filesChanged: ["lib/x.go"] }],
    ["run", { cmd: ["bash", "-lc", "sed -n '1,9p' go.mod"] }, { filesRead: ["go.mod"] }],
    ["run", { command: "cat <<EOF > out.py\ncat inner.txt\nEOF" }, { filesChanged: ["out.py"] }],
    ["run", { command: "sed -i 's/a b/c/' x/y.rs && cat z.toml" }, { filesChanged: ["x/y.rs"], filesRead: ["z.toml"] }]
  ])("are found in %s(%j)", (tool, params, files) => {
    expect(build(exchange(tool, params, "fine"))).toMatchObject({ filesRead: [], filesChanged: [], ...files })
  })

  it("stay changed when read again, and are not changed by a call that failed", () => {
    const envelope = build([
      ...exchange("edit", { path: "a.ts" }, "ok"),
      ...exchange("read", { path: "a.ts" }, "Error: this is only the file's first line"),
      ...exchange("edit", { path: "b.ts" }, "No such text", true)
    ])
    expect(envelope).toMatchObject({ filesChanged: ["a.ts"], filesRead: [] })
    expect(section(envelope, "calls")).toBe("[5] edit(path: b.ts) failed → No such text")
  })
})

describe("commands", () => {
  const run = (output: unknown) => exchange("shell", { command: "make test" }, output)

  it("are listed with the lines that say why they failed", () => {
    const output = { output: "compiling\nmain.c:3: error: no member 'len'\ndone", exit_code: 2 }
    expect(section(build(run(output)), "calls")).toBe("[1] `make test` failed → main.c:3: error: no member 'len'")
  })

  it("are listed with the line after a bare heading", () => {
    expect(build(run("ERROR:\nNo rule for test\nSee the manual")).text).toContain("failed → ERROR: No rule for test\n")
  })

  it("lose their error once they have succeeded", () => {
    const previous = build(run("Exit code 1\nerror: broken"))
    expect(section(build(run("Exit code 0\n0 errors"), { previous }), "calls")).toBe("[3] `make test` 2 times")
  })

  it.each([
    ["Let me see.\n```bash\npytest -x\n```", "<returncode>1</returncode>\n<output>\nImportError: no yaml\n</output>"],
    ["<execute_bash>pytest -x</execute_bash>", "Observation: exit code 1\nImportError: no yaml"]
  ])("may be plain text, with their output in a user message: %j", (reply, output) => {
    const whole = build([user("Fix it."), assistant(reply), user(output)])
    const inTwo = build([user(output)], { previous: build([user("Fix it."), assistant(reply)]) })
    expect(section(whole, "calls")).toBe("[2] `pytest -x` failed → ImportError: no yaml")
    expect(section(whole, "earlier messages")).toBe("[0] Fix it.")
    expect(inTwo.text).toBe(whole.text)
  })

  it.each([
    ["```sh\nnpm install\n```", "No, we use pnpm here."],
    ["```html\n<p>Hi</p>\n```", "<p>Make it say this</p>"]
  ])("are not assumed when a person answers %j", (reply, answer) => {
    expect(section(build([user("Help."), assistant(reply), user(answer)]), "earlier messages")).toContain(answer)
  })
})

describe("records", () => {
  it("keep ids and amounts with their keys", () => {
    const legs = [
      { train: "IC204", fare: 59.9 },
      { train: "RE7", fare: 12 }
    ]
    const envelope = build(exchange("get_booking", { ref: "QX7P2M" }, JSON.stringify({ paid: true, legs })))
    expect(envelope.text).toContain(
      "get_booking(ref: QX7P2M) → {paid: true, legs: [train | fare: IC204 | 59.9; RE7 | 12]}"
    )
  })
})

describe("names", () => {
  const namesOf = (output: string) =>
    section(build(exchange("read", { path: "x" }, output)), "Files")
      .split(/: |, /)
      .slice(1)

  it.each([
    "src/app/main.rs",
    "C:\\new\\table.txt",
    "https://example.com/a/b",
    "ada@example.com",
    "parseHeader",
    "MAX_RETRIES",
    "os.path",
    "notes.test.md",
    "1.24.0",
    "ZK42PQ",
    "3f2504e0-4f89-11d3-9a0c-0305e82c3301",
    "0123456789abcdef0123456789abcdef01234567"
  ])("include %s, and none of the words around it", (name) => {
    expect(namesOf(`Please look closely at ${name}. 请看${name}文件`)).toEqual([name])
  })

  it("are not glued to escapes or colours", () => {
    expect(namesOf("one\\nfirstName \u001b[31mlastName\u001b[0m </span>").sort()).toEqual(["firstName", "lastName"])
  })

  it("that the agent used outlast those that only went by, and recent ones outlast old ones", () => {
    const noise = (from: number) => Array.from({ length: 300 }, (_, n) => `passingName${from + n}`).join(" ")
    const history = [
      ...exchange("edit", { path: "a.ts", content: "computeTotal" }, noise(1000)),
      ...Array.from({ length: 20 }, () => assistant("Thinking.")),
      ...exchange("read", { path: "b.ts" }, noise(2000))
    ]
    const { text } = build(history, { budget: 300 })
    expect(text).toContain("- a.ts (changed): computeTotal\n- b.ts (read): passingName2")
    expect(text).not.toContain("passingName1")
  })

  it.each([
    ["sk-" + "live-Ab3dEf6hIj9kLm2nOp5q", ""],
    ["AKIA" + "ABCDEFGH12345678", ""],
    ["aB3".repeat(14), ""],
    ["hunter_Two2", "DB_PASSWORD="],
    ["correct_horse", '"password": "'],
    ["abc_def.ghi_jkl", "Authorization: Bearer "],
    ["pass_Word@", "postgres://admin:"]
  ])("leave out the secret %s", (secret, before) => {
    const text = `use ${before}${secret} with retryCount`
    const history = [
      ...exchange("sh", { command: `echo ${text}` }, `error: ${text}`),
      ...exchange("get", { text }, { text })
    ]
    const stored = JSON.stringify(build(history))
    expect(stored).not.toContain(secret.slice(0, 9))
    expect(stored).toContain("retryCount")
  })
})

describe("extractors", () => {
  it("add names and facts, and correct what was guessed", () => {
    const http: Envelope.Extractor = ({ output, tool }) =>
      tool === "http"
        ? {
            filesRead: [],
            outcome: "200",
            names: ["blue team"],
            facts: [{ text: `Owner is ${output}`, source: "CRM" }]
          }
        : undefined
    const history = [...exchange("http", { path: "/owner" }, "Ada"), ...exchange("read", { path: "a.ts" }, "")]
    const builder = Envelope.make({ extractors: [http] })
    const envelope = build([], { previous: build(history, {}, builder) }, builder)
    expect(envelope).toMatchObject({ filesRead: ["a.ts"], facts: [{ text: "Owner is Ada", source: "CRM" }] })
    expect(section(envelope, "Facts from tool output")).toBe("- Owner is Ada (source: CRM)")
    expect(envelope.text).toContain("- in http(/owner): blue team")
    expect(envelope.text).toContain("http(path: /owner) → 200")
  })
})
