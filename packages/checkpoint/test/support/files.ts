import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { MessageLines } from "pleat"
import { onTestFinished } from "vitest"

/** An empty folder that lasts for the test. */
export const scratch = (): string => {
  const folder = mkdtempSync(join(tmpdir(), "pleat-"))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const filesIn = (folder: string): Array<string> =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))

export const filesHolding = (folder: string, text: string) =>
  filesIn(folder).filter((file) => readFileSync(file).includes(text))

export const read = (...path: Array<string>) => readFileSync(join(...path), "utf8")

/** The archive in a session's folder, as one list. */
export const archived = (home: string) =>
  MessageLines.decode(
    filesIn(join(home, "archive"))
      .sort()
      .map((file) => read(file))
      .join("")
  )
