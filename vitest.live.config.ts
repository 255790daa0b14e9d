import { defineConfig } from "vitest/config"
import base from "./vitest.config.ts"

/** Tests against real servers. The first run installs them, which the hook timeout allows for. */
export default defineConfig({
  ...base,
  test: {
    include: ["packages/*/live/**/*.test.ts"],
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 900_000
  }
})
