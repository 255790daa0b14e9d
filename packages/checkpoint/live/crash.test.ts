import { Array as Arr, Effect, Random } from "effect"
import { existsSync } from "node:fs"
import { basename, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { setTimeout } from "node:timers/promises"
import { MessageLines } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { expect, it } from "vitest"
import { chainOf } from "../test/support/chain.ts"
import { filesIn, read, scratch } from "../test/support/files.ts"
import { startProcess } from "../test/support/process.ts"
import { conversation } from "../test/support/samples.ts"

/** Turns between two calls, so that every call compacts and the process spends its time on writes. */
const STRIDE = 8

/** Each kind of file shows its own end. A temporary file has no name yet that anything would read. */
const expectWhole = (file: string) => {
  const [name, text] = [basename(file), read(file)]
  const range = /^\d+_(\d+)-(\d+)_\w+\.jsonl$/.exec(name)
  if (range) {
    const [from, to] = [Number(range[1]), Number(range[2])]
    expect(text, file).toBe(MessageLines.encode(conversation("a", to).slice(from, to)))
  } else if (name.endsWith(".json")) expect(JSON.parse(text), file).toMatchObject({ pleat: 1 })
  else if (name.endsWith(".md")) expect(text, file).toMatch(/^<!-- Pleat[^]*## (Files read|To verify)\n\nNone\.\n$/)
  else if (name === ".gitignore") expect(text, file).toMatch(/^\*\n$|compaction_summary\.md\n$/)
  else expect(name).toMatch(/^\.\w+\.tmp$/)
}

const storedIn = async (folder: string, turn: number) => {
  const file = join(folder, "store.db")
  const ids = await Effect.runPromise(Effect.provide(chainOf("a", conversation("a", turn)), SqliteStore.layer(file)))
  const database = new DatabaseSync(file)
  expect(database.prepare("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }])
  database.close()
  return ids
}

/** Each run carries on in one folder, from where the last was killed. */
const killAt = async (moments: ReadonlyArray<{ calls: number; millis: number }>) => {
  const folder = scratch()
  const runs: Array<{ announced: number; written: number }> = []
  let turn = 0
  for (const { calls, millis } of moments) {
    const agent = await startProcess({ folder })
    const call = () => agent.serve("a", (turn += STRIDE))
    const talk = async () => {
      for (;;) await call()
    }
    for (let made = 0; made < calls; made++) await call()
    const killed = expect(talk()).rejects.toThrow("ended with SIGKILL")
    await setTimeout(millis)
    await agent.kill()
    await killed

    const directory = join(folder, "memories")
    const files = existsSync(directory) ? filesIn(directory) : []
    files.forEach(expectWhole)
    const stored = await storedIn(folder, turn)
    const [announced, written] = [agent.heard("Compacted"), agent.heard("CheckpointWritten")]
    expect(stored).toEqual(expect.arrayContaining(announced.map(({ artifactId }) => artifactId)))
    expect([...agent.heard("StoreFailed"), ...agent.heard("CheckpointFailed")]).toEqual([])

    // A checkpoint that was announced also has the archive of every earlier one, whatever earlier kills cut short.
    const last = written.at(-1)
    if (last) {
      const sequence = stored.indexOf(last.artifactId!) + 1
      const archives = files.filter((file) => file.endsWith(".jsonl")).map((file) => Number.parseInt(basename(file)))
      expect(archives.toSorted((a, b) => a - b).slice(0, sequence)).toEqual(
        Array.from({ length: sequence }, (_, index) => index + 1)
      )
      expect(stored.slice(sequence - 1)).toContain(JSON.parse(read(last.path!, "envelope.json")).artifactId)
    }
    runs.push({ announced: announced.length, written: written.length })
  }
  return runs
}

it("100 runs killed at random moments tear no file and lose nothing announced", { timeout: 900_000 }, async () => {
  // By time alone, a slow machine would be killed only while it starts.
  const moment = Effect.all({ calls: Random.nextIntBetween(0, 3), millis: Random.nextBetween(0, 250) })
  const runs = await Effect.replicateEffect(moment, 100).pipe(
    Random.withSeed("kills"),
    Effect.flatMap((moments) =>
      Effect.forEach(Arr.chunksOf(moments, 10), (some) => Effect.promise(() => killAt(some)), { concurrency: 2 })
    ),
    Effect.map(Arr.flatten),
    Effect.runPromise
  )
  const whileWriting = runs.filter(({ announced, written }) => announced > written).length
  console.log({ announced: runs.reduce((total, { announced }) => total + announced, 0), whileWriting })
  expect(whileWriting).toBeGreaterThan(0)
})
