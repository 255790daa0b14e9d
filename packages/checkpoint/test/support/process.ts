/** The app in a process of its own. A turn that fails ends the process, and rejects. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { chmodSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { onTestFinished } from "vitest"

export interface Options {
  readonly folder: string
  /** A URL. Without it the store is SQLite, in the folder. */
  readonly postgres?: string
  readonly readOnly?: boolean
  /** Past this size the kernel refuses a write, halfway through if need be. */
  readonly maxFileBytes?: number
}

interface Reply {
  /** As JSON Lines. */
  readonly view: string
  /** Summary calls made by the process so far. */
  readonly summaries: number
}

interface Heard {
  readonly _tag: string
  readonly sessionId?: string | undefined
  readonly artifactId?: string
  readonly message?: string
  readonly path?: string
}

export type Output = { readonly event: Heard } | { readonly ticket: number; readonly reply: Reply }

/** Node's arguments, before a script that imports "pleat". */
export const fromSource = ["--import", new URL("../../../../examples/test/fromSource.ts", import.meta.url).href]

export const startProcess = async (options: Options) => {
  if (options.readOnly) chmodSync(options.folder, 0o555)
  const limit = options.maxFileBytes ? `ulimit -f ${options.maxFileBytes / 512} &&` : ""
  const program = [process.execPath, ...fromSource, join(import.meta.dirname, "worker.ts"), JSON.stringify(options)]
  const child = spawn("sh", ["-c", `${limit} exec "$@"`, "sh", ...program], {
    env: { ...process.env, NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache") }
  })
  const closed = once(child, "close")
  let log = ""
  child.stderr.on("data", (text) => (log += text))
  // A turn can be sent to a process that has just been killed.
  child.stdin.on("error", (error) => (log += error.message))

  const events: Array<Heard> = []
  const waiting: Array<(reply: Reply) => void> = []
  createInterface(child.stdout).on("line", (line) => {
    const output: Output = JSON.parse(line)
    if ("event" in output) events.push(output.event)
    else waiting[output.ticket]!(output.reply)
  })
  const reply = () =>
    Promise.race([
      new Promise<Reply>((resolve) => waiting.push(resolve)),
      closed.then(([code, signal]) => Promise.reject(new Error(`The process ended with ${signal ?? code}.\n${log}`)))
    ])
  const kill = async () => {
    child.kill("SIGKILL")
    await closed
  }
  onTestFinished(kill)
  await reply()

  return {
    pid: child.pid,
    kill,
    heard: (tag: string) => events.filter(({ _tag }) => _tag === tag),
    serve: (id: string, turn: number) => {
      child.stdin.write(`${JSON.stringify({ id, turn, ticket: waiting.length })}\n`)
      return reply()
    }
  }
}
