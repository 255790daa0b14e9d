/** Private, atomic files. Nothing here follows a symbolic link or replaces a file that is not Pleat's. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Hex from "effect/encoding/Hex"
import { FileSystem } from "effect/FileSystem"
import * as Option from "effect/Option"
import { Path } from "effect/Path"
import type { PlatformError, SystemErrorTag } from "effect/PlatformError"
import { CheckpointError } from "../CheckpointError.ts"

/** A temporary file this old was left by a process that was killed. */
const ABANDONED_MILLIS = 10 * 60_000

const unless = <A, B>(effect: Effect.Effect<A, PlatformError>, reason: SystemErrorTag, otherwise: B) =>
  Effect.catch(effect, (error) => (error.reason._tag === reason ? Effect.succeed(otherwise) : Effect.fail(error)))

/** Undefined if the path is not there. */
export const ifFound = <A>(effect: Effect.Effect<A, PlatformError>) => unless(effect, "NotFound", undefined)

/** False if the path was already taken. */
const ifFree = (create: Effect.Effect<void, PlatformError>) => unless(Effect.as(create, true), "AlreadyExists", false)

export const make = Effect.gen(function* () {
  const fs = yield* FileSystem
  const { join } = yield* Path

  const temporaryIn = (scratch: string) => join(scratch, `.${Hex.random(16)}.tmp`)
  const typeOf = (path: string) => Effect.map(ifFound(fs.lstat(path)), (info) => info?.type)

  const expect = Effect.fnUntraced(function* (path: string, wanted: "File" | "Directory") {
    const type = yield* typeOf(path)
    if (type !== undefined && type !== wanted) return yield* new CheckpointError({ path, reason: "foreign" })
    return type !== undefined
  })

  const read = (path: string) =>
    Effect.flatMap(expect(path, "File"), (exists) => (exists ? ifFound(fs.readFileString(path)) : Effect.undefined))

  const beginsWith = Effect.fnUntraced(function* (path: string, mark: string) {
    if ((yield* typeOf(path)) !== "File") return false
    const head = yield* (yield* fs.open(path, { noFollow: true })).readAlloc(mark.length)
    return Option.exists(head, (bytes) => new TextDecoder().decode(bytes) === mark)
  }, Effect.scoped)

  /** The text is whole and on disk, in `scratch`, before `publish` gives it its name. */
  const staged = <A>(scratch: string, text: string, publish: (from: string) => Effect.Effect<A, PlatformError>) =>
    Effect.suspend(() => {
      const temporary = temporaryIn(scratch)
      return fs.open(temporary, { flag: "wx", mode: 0o600 }).pipe(
        Effect.flatMap((file) => Effect.andThen(file.writeAll(new TextEncoder().encode(text)), file.sync)),
        Effect.scoped,
        Effect.andThen(publish(temporary)),
        Effect.ensuring(Effect.ignore(fs.remove(temporary, { force: true })))
      )
    })

  return {
    read,
    beginsWith,

    /** False if it does not exist. */
    isFolder: (path: string) => expect(path, "Directory"),

    makeFolder: (path: string) =>
      Effect.andThen(ifFree(fs.makeDirectory(path, { mode: 0o700 })), expect(path, "Directory")),

    /** Of several writers, in any number of processes, one gets true. */
    create: (scratch: string, path: string, text: string) =>
      Effect.flatMap(typeOf(path), (taken) =>
        taken ? Effect.succeed(false) : staged(scratch, text, (from) => ifFree(fs.link(from, path)))
      ),

    /** A file that is there must begin with `mark`. */
    replace: Effect.fnUntraced(function* (scratch: string, path: string, text: string, mark: string) {
      if ((yield* typeOf(path)) && !(yield* beginsWith(path, mark))) {
        return yield* new CheckpointError({ path, reason: "foreign" })
      }
      yield* staged(scratch, text, (from) => fs.rename(from, path))
    }),

    /** Deletes it. Of several callers one gets true, which `remove` does not promise. */
    take: Effect.fnUntraced(function* (scratch: string, path: string) {
      const taken = temporaryIn(scratch)
      const won = yield* ifFound(Effect.as(fs.rename(path, taken), true))
      yield* Effect.ignore(fs.remove(taken, { force: true }))
      return won === true
    }),

    sweep: Effect.fnUntraced(function* (scratch: string) {
      const now = yield* Clock.currentTimeMillis
      for (const name of yield* fs.readDirectory(scratch)) {
        const info = /^\.[\da-f]{16}\.tmp$/.test(name) ? yield* ifFound(fs.lstat(join(scratch, name))) : undefined
        if (info && Option.exists(info.mtime, (time) => now - time.getTime() > ABANDONED_MILLIS)) {
          yield* fs.remove(join(scratch, name), { force: true })
        }
      }
    })
  }
})
