import { globSync } from "node:fs"
import { basename, dirname } from "node:path"

/** One test project for each package, and one for the examples. */
export default globSync(["packages/*/test", "examples/test"]).map((folder) => ({
  extends: true as const,
  test: { name: basename(dirname(folder)), include: [`${folder}/**/*.test.ts`] }
}))
