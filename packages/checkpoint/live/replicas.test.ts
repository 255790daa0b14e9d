import { PgClient } from "@effect/sql-pg"
import { Effect, Layer, Redacted } from "effect"
import { type ArtifactStore, MessageLines, SqlStore } from "pleat"
import { afterAll, beforeAll, expect, it } from "vitest"
import { cli } from "../../cli/src/cli.ts"
import { run } from "../../cli/src/main.ts"
import { capture } from "../../cli/test/support.ts"
import { chainOf } from "../test/support/chain.ts"
import { scratch } from "../test/support/files.ts"
import { startProcess } from "../test/support/process.ts"
import { conversation } from "../test/support/samples.ts"
import { startPostgres } from "./postgres.ts"

let server: Awaited<ReturnType<typeof startPostgres>>
beforeAll(async () => void (server = await startPostgres()))
afterAll(() => server?.remove())

const inStore = <A, E>(url: string, effect: Effect.Effect<A, E, ArtifactStore.ArtifactStore>) =>
  effect.pipe(
    Effect.provide(Layer.provide(SqlStore.layer(), PgClient.layer({ url: Redacted.make(url) }))),
    Effect.runPromise
  )

const IDS = Array.from({ length: 50 }, (_, index) => `ticket-${index}`)
const TURNS = 24

it.each(["in alternation", "at once"])(
  "two processes that serve 50 conversations %s agree on one chain for each",
  { timeout: 600_000 },
  async (manner) => {
    const postgres = await server.createDatabase()
    const replicas = await Promise.all([0, 1].map(() => startProcess({ folder: scratch(), postgres })))
    const heard = (tag: string) => replicas.flatMap((replica) => replica.heard(tag))
    const serve = (id: string, turn: number, among = replicas) =>
      Promise.all(among.map((replica) => replica.serve(id, turn)))

    await Promise.all(
      IDS.map(async (id, index) => {
        for (let turn = 1; turn <= TURNS; turn++) {
          await serve(id, turn, manner === "at once" ? replicas : [replicas[(turn + index) % 2]!])
        }
      })
    )
    for (const id of IDS) {
      const [one, other] = await serve(id, TURNS)
      expect(one!.view).toContain("compacted_context")
      expect(other!.view).toBe(one!.view)
    }

    const chains = await inStore(
      postgres,
      Effect.forEach(IDS, (id) => chainOf(id, conversation(id, TURNS)))
    )
    console.log(manner, { artifacts: chains.flat().length, adopted: heard("CompactionAdopted").length })
    expect(heard("StoreFailed")).toEqual([])
    expect(Math.min(...chains.map((chain) => chain.length))).toBeGreaterThan(1)
    expect(
      heard("Compacted")
        .map(({ artifactId }) => artifactId)
        .toSorted()
    ).toEqual(chains.flat().toSorted())
    for (const replica of replicas) expect(replica.heard("Compacted")).not.toEqual([])
    expect(heard("CompactionAdopted").length > 0).toBe(manner === "at once")
  }
)

it.each(["from the start", "from the tenth turn"])(
  "a database that is away %s costs no turn, and gets what it missed when it is back",
  async (when) => {
    const postgres = await server.createDatabase()
    if (when === "from the start") await server.stop()
    const agent = await startProcess({ folder: scratch(), postgres })
    for (let turn = 1; turn <= TURNS; turn++) {
      const stopping = turn === 10 && server.stop()
      await Promise.all([agent.serve("a", turn), stopping])
    }
    expect(agent.heard("StoreFailed")).not.toEqual([])
    expect(JSON.stringify(agent.heard("StoreFailed"))).not.toContain("hidden-password")

    await server.start()
    const { view } = await agent.serve("a", 2 * TURNS)
    const announced = agent.heard("Compacted").map(({ artifactId }) => artifactId)
    expect(announced.length).toBeGreaterThan(1)
    expect(await inStore(postgres, chainOf("a", conversation("a", 2 * TURNS)))).toEqual(announced)
    const other = await startProcess({ folder: scratch(), postgres })
    expect(await other.serve("a", 2 * TURNS)).toEqual({ view, summaries: 0 })
  }
)

it("the commands read a PostgreSQL store, and say when they cannot", async () => {
  const postgres = await server.createDatabase()
  const pleat = (...args: Array<string>) => capture(run(cli, args))
  expect((await pleat("log", postgres)).stderr).toContain("not a Pleat store")
  expect((await pleat("log", `${postgres}_missing`)).stderr).toBe(
    "error: Cannot read the PostgreSQL store: the database does not exist."
  )

  await (await startProcess({ folder: scratch(), postgres })).serve("a", 10)
  expect((await pleat("log", postgres)).stdout).toMatch(/^a +1 /m)
  const { cut } = JSON.parse((await pleat("show", postgres, "a", "--json")).stdout)
  const restored = await Effect.runPromise(MessageLines.decode((await pleat("restore", postgres, "a")).stdout))
  expect(restored).toEqual(conversation("a", 10).slice(0, cut))
})
