/** The files that a replay reads and writes. Each failure is one line that names the file. */
import * as Effect from "effect/Effect"
import * as FileSystem from "effect/FileSystem"
import * as Option from "effect/Option"
import * as Path from "effect/Path"
import type { PlatformError } from "effect/PlatformError"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Recording from "../formats/recording.ts"
import { refusal } from "../main.ts"

const MAX_BYTES = 256e6

const CAUSES: Partial<Record<PlatformError["reason"]["_tag"], string>> = {
  NotFound: "no such file or directory",
  PermissionDenied: "permission denied",
  BadResource: "the path does not name a file"
}

const cannot = (action: string, path: string) =>
  Effect.mapError(({ reason, cause }: PlatformError) =>
    refusal(`Cannot ${action} ${path}: ${CAUSES[reason._tag] ?? (cause instanceof Error ? cause : reason).message}.`)
  )

export const read = Effect.fnUntraced(function* (path: string) {
  const fs = yield* FileSystem.FileSystem
  // A pipe has no size to ask for, so the limit bounds the reading.
  const limited = fs.stream(path, { bytesToRead: MAX_BYTES + 1, chunkSize: 2 ** 20 })
  const chunks = yield* Stream.runCollect(limited).pipe(cannot("read", path))
  const bytes = Buffer.concat(chunks)
  if (bytes.length > MAX_BYTES) {
    return yield* refusal(`${path} is larger than the limit of ${MAX_BYTES / 1e6} MB. Replay a part of it.`)
  }
  return yield* Effect.mapError(Recording.parse(bytes), ({ message }) => refusal(`${path} ${message}`))
})

/** Equal for two names of one file, links included. */
const identity = Effect.fnUntraced(function* (path: string) {
  const info = yield* Effect.option(FileSystem.FileSystem.use((fs) => fs.stat(path)))
  const inode = Option.flatMap(info, ({ dev, ino }) => Option.map(ino, (number) => `${dev}:${number}`))
  return Option.getOrUndefined(inode) ?? (yield* Path.Path).resolve(path)
})

/** Refuses an output that is the input, or another output. */
export const assertDistinct = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const identities = yield* Effect.forEach(paths, identity)
  for (const [index, each] of identities.entries()) {
    const first = identities.indexOf(each)
    if (first < index)
      return yield* refusal(`Writing ${paths[index]} would overwrite ${paths[first]}. Name another file.`)
  }
})

/**
 * Tries a file now, so that a bad path fails before the work, and leaves it as it was until the first write. It is
 * private, since it quotes the conversation.
 */
export const writer = Effect.fnUntraced(function* (path: string) {
  const fs = yield* FileSystem.FileSystem
  const scope = yield* Effect.scope
  const open = (flag: "a" | "w") => Scope.provide(fs.open(path, { flag, mode: 0o600 }), scope)
  let file: FileSystem.File | undefined
  const existed = yield* fs.exists(path).pipe(cannot("write", path))
  yield* open("a").pipe(cannot("write", path))
  yield* Effect.addFinalizer(() =>
    existed || file ? Effect.void : Effect.ignore(Effect.flatMap(fs.realPath(path), fs.remove))
  )
  return Effect.fnUntraced(
    function* (text: string) {
      file ??= yield* open("w")
      yield* file.writeAll(new TextEncoder().encode(text))
    },
    cannot("write", path)
  )
})
