import { Effect } from "effect"
import { Prompt } from "effect/ai"
import { existsSync, readFileSync } from "node:fs"
import { DatabaseSync } from "node:sqlite"
import { type Artifact, ArtifactStore, MessageLines } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { describe, expect, it } from "vitest"
import { artifact, user } from "../../checkpoint/test/support/samples.ts"
import { cli } from "../src/cli.ts"
import { run } from "../src/main.ts"
import { capture, scratch } from "./support.ts"

const pleat = (...args: Array<string>) => capture(run(cli, args))

const HOSTILE = "\u001b]0;title\u0007 \u009b2J \u202eevil\r\0 \uD800"
const picture = Prompt.userMessage({
  content: [Prompt.filePart({ mediaType: "image/png", data: Uint8Array.of(0, 255) })]
})
const said = [user(HOSTILE), picture, user("third")]

const storeWith = async (
  artifacts: Array<Artifact.Artifact>,
  options?: SqliteStore.Options,
  undone: Array<string> = []
) => {
  const file = scratch()("store.db")
  await Effect.gen(function* () {
    const store = yield* ArtifactStore.ArtifactStore
    for (const each of artifacts) yield* store.insert(each, said.slice(each.replaces.from, each.replaces.to))
    if (undone.length > 0) yield* store.updateControls("a", (controls) => ({ ...controls, undone }))
  }).pipe(Effect.provide(SqliteStore.layer(file, options)), Effect.runPromise)
  return file
}

const three = [1, 2, 3].map((sequence) => artifact("a", sequence))

const change = (file: string, statement: string) => {
  const database = new DatabaseSync(file)
  database.exec(statement)
  database.close()
  return file
}

const restored = async (...args: Array<string>) =>
  Effect.runPromise(MessageLines.decode((await pleat("restore", ...args)).stdout))

it("logs the sessions, and one session's compactions", async () => {
  const file = await storeWith([...three, artifact("b", 1)], {}, ["id-3"])
  expect((await pleat("log", file)).stdout).toMatch(/^a +3 .*\nb +1 +1970-01-01T00:00:01Z$/m)
  expect((await pleat("log", file, "a")).stdout).toMatch(/^3 .* auto +summary \(undone\) +2 to 2 +900 → 200 +id-3\n2 /m)
  expect(JSON.parse((await pleat("log", file, "a", "--json")).stdout).artifacts).toEqual(three.toReversed())
})

it("shows an artifact by number or id, and by default the newest that was not undone", async () => {
  const file = await storeWith(three, {}, ["id-3"])
  expect((await pleat("show", file, "a")).stdout).toMatch(/^artifact +id-2 \(#2\)[^]*summary 2$/)
  expect((await pleat("show", file, "a", "3")).stdout).toContain("id-3 (#3, undone)")
  expect(JSON.parse((await pleat("show", file, "a", "id-1", "--json")).stdout)).toEqual(three[0])
})

it("restores the replaced messages exactly, and leaves the store as it was", async () => {
  const file = await storeWith(three)
  const before = readFileSync(file)
  expect(await restored(file, "a")).toStrictEqual(said)
  expect(await restored(file, "a", "2")).toStrictEqual([picture])
  expect(readFileSync(file).equals(before)).toBe(true)
})

it("restores the newest branch, and none of an abandoned one", async () => {
  const branch = artifact("a", 4, { parentId: "id-1", replaces: { from: 1, to: 2 } })
  expect(await restored(await storeWith([...three, branch]), "a")).toStrictEqual(said.slice(0, 2))
})

it("lets no stored text act on the terminal", async () => {
  const file = await storeWith([
    artifact(HOSTILE, 1, { id: HOSTILE, model: HOSTILE, summary: { text: HOSTILE, through: 1 } })
  ])
  const id = (await pleat("log", file)).stdout.split("\n")[2]!.split("   ")[0]!
  for (const args of [
    ["log"],
    ["log", id],
    ["log", id, "--json"],
    ["show", id],
    ["show", id, "--json"],
    ["restore", id]
  ]) {
    const { ok, stdout } = await pleat(args[0]!, file, ...args.slice(1))
    expect(ok).toBe(true)
    expect(stdout).toContain("\\u001b]0;title")
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
  }
})

it("warns of a row that it cannot read, and lists the rest", async () => {
  const file = change(await storeWith(three), "UPDATE compaction_artifacts SET body = '' WHERE sequence = 2")
  const { stderr, stdout } = await pleat("log", file, "a")
  expect(stderr).toBe("warning: compaction 2 is skipped: the artifact row is corrupt")
  expect(stdout).toMatch(/id-3\n.*id-1$/)
})

describe("fails with one line", () => {
  const refuses = async (expected: string, ...args: Array<string>) => {
    const { ok, stderr, stdout } = await pleat(...args)
    expect({ ok, stdout }).toEqual({ ok: false, stdout: "" })
    expect(stderr).toMatch(/^error: .*$/)
    expect(stderr).toContain(expected)
    return stderr
  }

  it("for a missing file, and does not create it", async () => {
    const file = scratch()("missing.db")
    await refuses("missing.db does not exist", "log", file)
    expect(existsSync(file)).toBe(false)
    await refuses("name is empty", "log", "")
  })

  it("for a file that is no store, and does not migrate it", async () => {
    const path = scratch()
    await refuses("not a database", "log", path("notes.txt", "some notes ".repeat(100)))
    await refuses("not a Pleat store", "show", path("empty.db", ""), "a")
    await refuses("is not a file", "log", path("."))
    const other = change(path("app.db"), "CREATE TABLE users (name TEXT)")
    const before = readFileSync(other)
    await refuses("not a Pleat store", "restore", other, "a")
    expect(readFileSync(other).equals(before)).toBe(true)
  })

  it("for a URL that it cannot use, and does not show its password", async () => {
    expect(await refuses("not a mysql://", "log", "mysql://me:hunter2@127.0.0.1/db")).not.toContain("hunter2")
    expect(await refuses("not a valid", "log", "postgres://me:hunter2@127.0.0.1:port/db")).not.toContain("hunter2")
  })

  it("for an unknown session or artifact", async () => {
    const file = await storeWith(three)
    await refuses('no session "b"', "log", file, "b")
    await refuses('no compaction "9"', "show", file, "a", "9")
  })

  it("rather than restore only a part", async () => {
    await refuses("were not kept", "restore", await storeWith(three, { keepReplaced: false }), "a")
    await refuses("lacks what came before compaction 2", "restore", await storeWith(three.slice(1)), "a")
    const newer = change(await storeWith(three), "UPDATE compaction_artifacts SET version = 9 WHERE sequence = 3")
    await refuses("Compaction 3 cannot be read", "restore", newer, "a")
  })
})
