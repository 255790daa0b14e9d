/** The layout of a checkpoint directory: two pages at the top, and a folder for each session under `sessions`. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import { Path } from "effect/Path"
import * as Schema from "effect/Schema"
import { CheckpointError } from "../CheckpointError.ts"
import { digest } from "./digest.ts"
import * as Documents from "./documents.ts"
import * as Files from "./files.ts"
import * as Markdown from "./markdown.ts"

/** Safe on every file system, whatever the id. The start is for people, and the digest keeps ids apart. */
const nameOf = (id: string): string => {
  const words =
    id
      .slice(0, 24)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  return [...words, digest(id)].join("-")
}

const IGNORED = [".gitignore", ...Markdown.PAGES].map((name) => `/${name}\n`).join("")

const ignores = (gitignore: string, page: Markdown.Page) => {
  const rules = gitignore.split("\n").map((line) => line.trimEnd())
  const matches = (rule: string) => ["*", "*.md", page].includes(rule.replace(/^!?\/?/, ""))
  return rules.findLast(matches)?.startsWith("!") === false
}

export const make = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem
  const { join, resolve } = yield* Path
  const files = yield* Files.make
  const root = resolve(directory)
  const sessions = join(root, "sessions")
  const homeOf = (id: string) => join(sessions, nameOf(id))

  const readAt = Effect.fnUntraced(function* <A>(home: string, { name, schema, shelf = "" }: Documents.Document<A>) {
    for (const each of new Set([sessions, home, join(home, shelf)]))
      if (!(yield* files.isFolder(each))) return undefined
    const path = join(home, shelf, name)
    const text = yield* files.read(path)
    if (text === undefined) return undefined
    const unreadable = () => new CheckpointError({ path, reason: "unreadable" })
    if (!text.startsWith(Documents.MARK)) return yield* unreadable()
    return yield* Effect.mapError(Schema.decodeEffect(Schema.fromJsonString(schema))(text), unreadable)
  })

  const write = Effect.fnUntraced(function* <A extends object>(id: string, document: Documents.Document<A>, value: A) {
    const { name, shelf = "" } = document
    const home = homeOf(id)
    if (shelf) yield* files.makeFolder(join(home, shelf))
    yield* files.replace(home, join(home, shelf, name), `${JSON.stringify({ pleat: 1, ...value })}\n`, Documents.MARK)
  })

  const markUsed = (sessionId: string) =>
    Effect.flatMap(Clock.currentTimeMillis, (usedAt) => write(sessionId, Documents.session, { sessionId, usedAt }))

  /** Comes before any other write for the session. */
  const enter = Effect.fnUntraced(function* (id: string) {
    yield* fs.makeDirectory(root, { recursive: true, mode: 0o700 })
    yield* files.makeFolder(sessions)
    yield* files.makeFolder(homeOf(id))
    yield* files.create(homeOf(id), join(homeOf(id), ".gitignore"), "*\n")
    yield* markUsed(id)
    yield* files.sweep(homeOf(id))
  })

  const writePage = (place: string, page: Markdown.Page, snapshot: Documents.Snapshot) =>
    files.replace(
      homeOf(snapshot.sessionId),
      join(place, page),
      Markdown.render(page, nameOf(snapshot.sessionId), snapshot),
      Markdown.MARK
    )

  const writeTopPage = Effect.fnUntraced(function* (page: Markdown.Page, snapshot: Documents.Snapshot) {
    yield* files.create(homeOf(snapshot.sessionId), join(root, ".gitignore"), IGNORED)
    if (!ignores((yield* files.read(join(root, ".gitignore"))) ?? "", page)) {
      return yield* new CheckpointError({ path: join(root, page), reason: "not-ignored" })
    }
    yield* writePage(root, page, snapshot)
  })

  const removePages = Effect.fnUntraced(function* (place: string, id: string) {
    for (const page of Markdown.PAGES) {
      const isOwn = yield* Files.ifFound(files.beginsWith(join(place, page), Markdown.firstLine(nameOf(id))))
      if (isOwn) yield* fs.remove(join(place, page), { force: true })
    }
  })

  const take = (id: string, { name }: Documents.Document<unknown>) => files.take(homeOf(id), join(homeOf(id), name))

  return {
    enter,
    write,
    take,
    read: <A>(id: string, document: Documents.Document<A>) => readAt(homeOf(id), document),

    /** As the directory was given, so that a relative one puts no path of the host's in a prompt. */
    locate: (id: string, ...below: ReadonlyArray<string>) => join(directory, "sessions", nameOf(id), ...below),

    pageWrites: (snapshot: Documents.Snapshot) => [
      ...Markdown.PAGES.map((page) => writePage(homeOf(snapshot.sessionId), page, snapshot)),
      ...Markdown.PAGES.map((page) => writeTopPage(page, snapshot))
    ],

    removeSnapshot: (id: string) =>
      Effect.all([removePages(root, id), removePages(homeOf(id), id), take(id, Documents.snapshot)]),

    /** A subfolder of the session's, for files that are written once. */
    shelf: (id: string, name: string) => {
      const shelf = join(homeOf(id), name)
      return {
        names: Effect.flatMap(files.isFolder(shelf), (exists) =>
          exists ? fs.readDirectory(shelf) : Effect.succeed([])
        ),
        read: (file: string) => files.read(join(shelf, file)),
        create: (file: string, text: string) =>
          Effect.andThen(files.makeFolder(shelf), files.create(homeOf(id), join(shelf, file), text))
      }
    },

    /** Records a use, if the session has a folder. */
    touch: (id: string) =>
      Effect.flatMap(readAt(homeOf(id), Documents.session), (known) => (known ? markUsed(id) : Effect.void)),

    /** The most recently used first. Whatever else is in the folder is passed over. */
    sessions: Effect.gen(function* () {
      const names = (yield* files.isFolder(sessions)) ? yield* fs.readDirectory(sessions) : []
      const found = yield* Effect.forEach(
        names,
        (name) =>
          Effect.catchTag(readAt(join(sessions, name), Documents.session), "CheckpointError", () => Effect.undefined),
        { concurrency: 8 }
      )
      return found.filter((each) => each !== undefined).sort((a, b) => b.usedAt - a.usedAt)
    }),

    remove: Effect.fnUntraced(function* (id: string) {
      yield* removePages(root, id)
      if (!(yield* files.isFolder(sessions)) || !(yield* files.isFolder(homeOf(id)))) return
      // These two go last: a deletion that is cut short can still be found by pruning, and is still out of git.
      for (const name of yield* fs.readDirectory(homeOf(id))) {
        if (name === Documents.session.name || name === ".gitignore") continue
        yield* fs.remove(join(homeOf(id), name), { recursive: true, force: true })
      }
      yield* fs.remove(homeOf(id), { recursive: true, force: true })
    })
  }
})

export type Folder = Effect.Success<ReturnType<typeof make>>

/** The checkpoint middleware offers its folder, for pruning. */
export const Folder = Context.Service<Folder>("pleat/Checkpoint/Folder")
