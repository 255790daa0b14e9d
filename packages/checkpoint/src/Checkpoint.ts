/** After each compaction, writes files that a person can read and that a new session can start from. */
import { Archive } from "@pleat/compaction/Archive"
import type { InvalidOptions } from "@pleat/compaction/CompactionError"
import { Compacted, CompactionUndone, SteeringChanged } from "@pleat/compaction/CompactionEvent"
import { currentStore } from "@pleat/compaction/internal/engine"
import { check } from "@pleat/compaction/internal/options"
import type { Event, Middleware } from "@pleat/core/Middleware"
import { Pipeline } from "@pleat/core/Pipeline"
import type { Sessions } from "@pleat/core/Session"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import type { Path } from "effect/Path"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import { CheckpointWritten, render } from "./CheckpointEvent.ts"
import { ARCHIVE } from "./internal/archive.ts"
import * as Folder from "./internal/folder.ts"
import { tolerate } from "./internal/report.ts"
import { currentRun } from "./internal/run.ts"
import { saveSteering } from "./internal/steering.ts"
import * as Writer from "./internal/writer.ts"

const Options = Schema.Struct({
  directory: Schema.NonEmptyString,
  /** Keep the replaced messages as JSON Lines. Default: true. */
  archive: Schema.optional(Schema.Boolean),
  /** With `on-compaction`, `Orient` puts the files in place of what their summary covers in the next run. Default: `off`. */
  reset: Schema.optional(Schema.Literals(["off", "on-compaction"]))
})
export type Options = typeof Options.Type

/** A conversation with no session id gets no files, since nothing could find or forget them again. */
export const middleware = Effect.fnUntraced(function* (
  options: Options
): Effect.fn.Return<Middleware, InvalidOptions, FileSystem | Path | Pipeline | Sessions> {
  const { directory, archive = true, reset = "off" } = yield* check("Checkpoint.middleware", Options, options)
  const { emit } = yield* Pipeline
  const folder = yield* Folder.make(directory)
  const store = yield* currentStore
  const setting = { folder, store, archive, resetRun: reset === "off" ? undefined : yield* currentRun }

  const write = (sessionId: string, event: Event): Effect.Effect<void, Error> => {
    if (event instanceof SteeringChanged) return saveSteering(folder, sessionId, Redacted.value(event.steering))
    if (event instanceof CompactionUndone) return Writer.undone(setting, sessionId, event.artifactId)
    if (!(event instanceof Compacted)) return Effect.void
    const { artifact, replaced } = Redacted.value(event.content)
    const written = new CheckpointWritten({ sessionId, artifactId: artifact.id, path: folder.locate(sessionId) })
    return Effect.andThen(Writer.compacted(setting, artifact, replaced), emit(written))
  }

  const offered = Context.make(Folder.Folder, folder)
  return {
    name: "checkpoint",
    onEvent: (event) =>
      event.sessionId === undefined ? Effect.void : tolerate(emit, event.sessionId, write(event.sessionId, event)),
    onForget: folder.remove,
    render,
    provides: archive ? Context.add(offered, Archive, { locate: (id) => folder.locate(id, ARCHIVE) }) : offered
  }
})
