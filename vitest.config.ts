import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"
import projects from "./vitest.workspace.ts"

const entries = fileURLToPath(new URL("src", import.meta.url))

export default defineConfig({
  // Tests import "pleat" as users do, and get the source instead of the build.
  resolve: {
    alias: [
      { find: /^pleat$/, replacement: `${entries}/index.ts` },
      { find: /^pleat\/(.+)$/, replacement: `${entries}/$1.ts` }
    ]
  },
  test: { projects, testTimeout: 60_000 }
})
