/** `node examples/service/main.ts [PORT]`. Start several in one folder, and they share a store. */
import { NodeHttpServer, NodeRuntime } from "@effect/platform-node"
import { ByteSize, Console, Effect, Layer } from "effect"
import { HttpRouter, HttpServerRequest } from "effect/http"
import { createServer } from "node:http"
import { Compaction, CompactionEvent, Middleware, Pipeline, Retry } from "pleat"
import { SqliteStore } from "pleat/sqlite"
import { SimulatedModel } from "pleat/testing"
import { rambling } from "../script.ts"
import { Routes } from "./routes.ts"

console.log("The model is scripted, and has a window of 4,096 tokens.")
const Provider = SimulatedModel.make({ contextWindow: 4096, turns: rambling, onRequest: () => {} }).layer

const log = Middleware.make({
  name: "log",
  onEvent: (event) =>
    event instanceof CompactionEvent.Compacted
      ? Console.log(`Compacted ${JSON.stringify(event.sessionId)}: ${event.before.tokens} to ${event.after.tokens}`)
      : Effect.void
})

/** One pipeline serves every conversation. */
const Model = Pipeline.layer([Compaction.middleware(), Retry.middleware(), log]).pipe(
  Layer.provide([Provider, SqliteStore.layer(".pleat/service.db")])
)

const Server = NodeHttpServer.layer(createServer, { host: "127.0.0.1", port: Number(process.argv[2] ?? 3000) })

HttpRouter.serve(Routes, { disableLogger: true }).pipe(
  Layer.provide([Model, Server, Layer.succeed(HttpServerRequest.MaxBodySize, ByteSize.megabytes(10))]),
  Layer.launch,
  NodeRuntime.runMain
)
