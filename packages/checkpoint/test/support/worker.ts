/** The program that `startProcess` runs: the app with its default options, serving the turns that it reads. */
import { Effect, Layer, Redacted } from "effect"
import { createInterface } from "node:readline"
import { MessageLines, SqlStore } from "pleat"
import { start } from "./app.ts"
import type { Options, Output } from "./process.ts"

const NOBODY = 65534
const { folder, postgres, readOnly }: Options = JSON.parse(process.argv[2]!)
const print = (output: Output) => console.log(JSON.stringify(output))

const driver = postgres ? await import("@effect/sql-pg/PgClient") : undefined
const database = driver
  ? Layer.provide(SqlStore.layer(), driver.layer({ url: Redacted.make(postgres!) }))
  : (Layer.empty as Layer.Layer<never>)

// Root may write anywhere.
if (readOnly && process.getuid?.() === 0) process.setuid?.(NOBODY)

await Effect.gen(function* () {
  const app = yield* start(folder, {
    store: driver === undefined,
    compaction: {},
    // No two summaries are alike, so equal views prove that one was shared.
    model: { summaries: (_request, index) => `## Goal\nSummary ${index + 1} by ${process.pid}.` },
    listener: { name: "printer", onEvent: (event) => Effect.sync(() => print({ event })) }
  })
  print({ ticket: 0, reply: { view: "", summaries: 0 } })
  yield* Effect.promise(async () => {
    for await (const line of createInterface(process.stdin)) {
      const { id, ticket, turn } = JSON.parse(line)
      void Effect.runPromise(app.serve(id, turn)).then((view) =>
        print({ ticket, reply: { view: MessageLines.encode(view), summaries: app.model.summaries.length } })
      )
    }
  })
}).pipe(Effect.scoped, Effect.provide(database), Effect.runPromise)
