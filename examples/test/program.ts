/** Runs an example as a process of its own, with no key in its environment. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"

/** A folder that lasts as long as the test. */
export const scratch = () => {
  const folder = mkdtempSync(join(tmpdir(), "pleat-example-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

export const start = (example: string, cwd: string, ...args: Array<string>) => {
  const hook = new URL("fromSource.ts", import.meta.url).href
  const main = join(import.meta.dirname, "..", example, "main.ts")
  const child = spawn(process.execPath, ["--import", hook, main, ...args], { cwd, env: {} })
  let unread = ""
  let errors = ""
  child.stdout.setEncoding("utf8").on("data", (text) => (unread += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (errors += text))
  const ended = once(child, "close").then(([code]) => ({ code, output: unread }))
  onTestFinished(async () => void (child.kill(), await ended))

  /** Takes the output up to the end of the next match. */
  const readUntil = async (pattern: RegExp): Promise<string> => {
    const match = pattern.exec(unread)
    if (match) {
      const text = unread.slice(0, match.index + match[0].length)
      unread = unread.slice(text.length)
      return text
    }
    const more = await Promise.race([once(child.stdout, "data").then(() => true), ended.then(() => false)])
    if (!more) throw new Error(`${example} ended before it printed ${pattern}:\n${unread}${errors}`)
    return readUntil(pattern)
  }

  return { child, readUntil, ended }
}
