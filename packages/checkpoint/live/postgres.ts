/** A real PostgreSQL on loopback, in a temporary folder. */
import { execFile } from "node:child_process"
import { chownSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import { freePort, install, serve } from "../../../live/programs.ts"

const NOBODY = 65534
const run = promisify(execFile)

export const startPostgres = async () => {
  const bin = dirname(await install("postgresql", "postgres"))
  const data = mkdtempSync(join(tmpdir(), "pleat-postgres-"))
  const port = await freePort()
  const client = ["-h", "127.0.0.1", "-p", `${port}`, "-U", "pleat"]

  // PostgreSQL refuses to run as root.
  const isRoot = process.getuid?.() === 0
  if (isRoot) chownSync(data, NOBODY, NOBODY)
  const command = (program: string, ...args: Array<string>): [string, Array<string>] =>
    isRoot
      ? ["setpriv", [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", join(bin, program), ...args]]
      : [join(bin, program), args]

  await run(
    ...command("initdb", "-D", data, "-U", "pleat", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
  )
  const listen = () =>
    serve(...command("postgres", "-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""), () =>
      run(join(bin, "pg_isready"), client).then(() => true)
    )
  let stop = await listen()
  let databases = 0

  return {
    /** The URL of a new, empty database. The server asks for no password: this one is there to be looked for. */
    createDatabase: async () => {
      const name = `test_${++databases}`
      await run(join(bin, "createdb"), [...client, name])
      return `postgres://pleat:hidden-password@127.0.0.1:${port}/${name}`
    },
    stop: () => stop(),
    start: async () => void (stop = await listen()),
    remove: async () => {
      await stop()
      rmSync(data, { recursive: true, force: true })
    }
  }
}
