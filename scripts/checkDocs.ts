/** Type-checks each `ts` block of the docs as a module of its own, and checks that their links lead somewhere. */
import { spawnSync } from "node:child_process"
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"

const scratch = ".tools/docs"
rmSync(scratch, { recursive: true, force: true })
mkdirSync(scratch, { recursive: true })

const broken: Array<string> = []
for (const page of globSync(["*.md", "docs/*.md", "examples/*.md"])) {
  const text = readFileSync(page, "utf8")
  for (const { 1: code, index } of text.matchAll(/^```ts\n([^]*?)^```$/gm)) {
    // Padded, so that an error's line number is the page's.
    const padding = "\n".repeat(text.slice(0, index).split("\n").length)
    writeFileSync(join(scratch, `${page.replaceAll("/", "_")}.${padding.length}.ts`), `${padding}${code}export {}\n`)
  }
  for (const [, target] of text.matchAll(/\]\((?!https?:)([^)#\s]+)[^)]*\)/g)) {
    if (!existsSync(join(dirname(page), target!))) broken.push(`${page}: no file at ${target}`)
  }
}

// With no `paths`, "pleat" is the built package, as it is for a reader.
const config = { extends: "../../tsconfig.base.json", compilerOptions: { types: ["node"] } }
writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(config))
const { status } = spawnSync("tsc", ["--project", scratch], { stdio: "inherit" })
for (const line of broken) console.error(line)
process.exitCode = status === 0 && broken.length === 0 ? 0 : 1
