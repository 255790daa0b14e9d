/** Two tools that let an agent read a repository, and nothing else. */
import { Effect, FileSystem, Path, Schema } from "effect"
import { Tool, Toolkit } from "effect/ai"
import { ChildProcess, ChildProcessSpawner } from "effect/process"

const ListFiles = Tool.make("list_files", {
  description: "Lists the repository's files whose path starts with a prefix, one on each line.",
  parameters: Schema.Struct({ prefix: Schema.String }),
  success: Schema.String
})

const ReadFile = Tool.make("read_file", {
  description: "Reads a file, by the path that list_files gave for it.",
  parameters: Schema.Struct({ path: Schema.String }),
  success: Schema.String,
  failure: Schema.String,
  failureMode: "return"
})

export const Repository = Toolkit.make(ListFiles, ReadFile)

/** In a clone, what git tracks. In an unpacked archive, the sources. */
const readable = Effect.fnUntraced(function* (root: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(`${root}/.git`))) return yield* fs.glob("packages/*/src/**/*.ts", { root })
  const { string } = yield* ChildProcessSpawner.ChildProcessSpawner
  const listing = yield* string(ChildProcess.make("git", ["ls-files", "-z"], { cwd: root }))
  return listing.split("\0").filter((file) => file !== "")
})

export const layer = (directory: string) =>
  Repository.toLayer(
    Effect.gen(function* () {
      const fs = yield* FileSystem.FileSystem
      const { join } = yield* Path.Path
      const root = yield* fs.realPath(directory)
      // A symbolic link could lead anywhere.
      const isPlain = (file: string) =>
        fs.realPath(join(root, file)).pipe(
          Effect.map((real) => real === join(root, file)),
          Effect.orElseSucceed(() => false)
        )
      const files = yield* Effect.filter((yield* readable(root)).toSorted(), isPlain)

      return Repository.of({
        list_files: ({ prefix }) =>
          Effect.succeed(files.filter((file) => file.startsWith(prefix)).join("\n") || "None."),
        read_file: ({ path }) =>
          files.includes(path)
            ? Effect.mapError(fs.readFileString(join(root, path)), () => `${path} cannot be read.`)
            : Effect.fail(`${path} is not one of the files that list_files shows.`)
      })
    })
  )
