/** Checks the package as users get it: packed, installed outside the checkout, imported, run and bundled. */
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { build } from "tsdown"

const project = mkdtempSync(join(tmpdir(), "pleat-"))
process.on("exit", () => rmSync(project, { recursive: true, force: true }))
const run = (cwd: string, command: string, ...args: Array<string>) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] })
const show = (command: string, ...args: Array<string>) => execFileSync(command, args, { stdio: "inherit" })

const { name, version, exports, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"))
const tarball = join(project, `${name}-${version}.tgz`)
run(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", project)
show("publint", "--strict", tarball)
show("attw", tarball, "--profile", "esm-only", "--format", "ascii", "--no-summary")

writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }))
run(project, "npm", "install", "--silent", tarball, `effect@${devDependencies.effect}`)
assert.match(run(project, "npx", "pleat", "--version"), new RegExp(version))

/** Every module that importing `entry` loads. */
const loadedBy = (entry: string): Array<string> => {
  const script = `
    import { registerHooks } from "node:module"
    registerHooks({ resolve(...[specifier, context, next]) { const found = next(specifier, context); console.log(found.url); return found } })
    await import(${JSON.stringify(entry)})`
  return run(project, "node", "--no-warnings", "--input-type=module", "--eval", script).split("\n")
}
const entries = Object.keys(exports).filter((path) => path !== "./package.json")
for (const path of entries) assert.ok(loadedBy(name + path.slice(1)).length > 1)
const heavy = loadedBy(name).filter((url) =>
  /^node:|gpt-tokenizer|genai-prices|@effect\/|effect\/dist\/cli\//.test(url)
)
assert.deepEqual(heavy, [], "importing pleat must load no node: module, driver, tokenizer, catalogue or command")

const portable = entries
  .filter((path) => path !== "./sqlite")
  .map((path, i) => `export * as m${i} from "${name}${path.slice(1)}"`)
writeFileSync(join(project, "browser.js"), portable.join("\n"))
await build({
  config: false,
  cwd: project,
  entry: "browser.js",
  platform: "browser",
  deps: { alwaysBundle: () => true, onlyBundle: false },
  dts: false,
  logLevel: "warn"
})
assert.doesNotMatch(
  readFileSync(join(project, "dist/browser.js"), "utf8"),
  /^import\b/m,
  "the browser bundle must import nothing"
)
console.log("The package installs, runs and bundles.")
