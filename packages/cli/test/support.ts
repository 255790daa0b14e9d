import { Console, Effect, Exit } from "effect"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"

/** A folder that is removed after the test. Gives the path of a file in it, written if there is content. */
export const scratch = () => {
  const folder = mkdtempSync(join(tmpdir(), "pleat-cli-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return (name: string, content?: string | object) => {
    const path = join(folder, name)
    if (content !== undefined) writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content))
    return path
  }
}

/** Runs a command in this process, and keeps what it prints. */
export const capture = async (command: Effect.Effect<void, unknown>) => {
  const [out, err]: [Array<string>, Array<string>] = [[], []]
  const printer = { ...console, log: (line: string) => out.push(line), error: (line: string) => err.push(line) }
  const exit = await Effect.runPromiseExit(Effect.provideService(command, Console.Console, printer))
  return { ok: Exit.isSuccess(exit), stdout: out.join("\n"), stderr: err.join("\n") }
}
