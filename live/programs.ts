/** Installs and runs the real servers that `./run test:live` needs. They listen on loopback only. */
import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { setTimeout } from "node:timers/promises"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"

/** The path of `program`. If it is not in `.tools` yet, the conda-forge package `spec` is installed there first. */
export const install = async (spec: string, program: string): Promise<string> => {
  const prefix = fileURLToPath(new URL(`../.tools/${spec.split("=")[0]}`, import.meta.url))
  const path = `${prefix}/bin/${program}`
  if (existsSync(path)) return path
  const channel = ["--override-channels", "--channel", "conda-forge"]
  await promisify(execFile)("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, spec]).catch(
    (cause) => {
      throw new Error(`Could not install ${spec}. The live tests need micromamba on the PATH.`, { cause })
    }
  )
  return path
}

export const freePort = async (): Promise<number> => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

/** Starts a server and waits until `isReady` resolves to true. Returns the function that stops it. */
export const serve = async (
  path: string,
  args: ReadonlyArray<string>,
  isReady: () => Promise<boolean>
): Promise<() => Promise<void>> => {
  const child = spawn(path, args, { stdio: ["ignore", "ignore", "pipe"] })
  const exited = once(child, "exit")
  let log = ""
  child.stderr.on("data", (text) => (log = (log + text).slice(-4000)))
  const stop = async () => {
    child.kill("SIGINT")
    await exited
  }
  const deadline = Date.now() + 60_000
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop()
      throw new Error(`${path} did not start:\n${log}`)
    }
    await setTimeout(50)
  }
  return stop
}
