import { defineConfig } from "tsdown"

export default defineConfig({
  entry: ["src/*.ts", { bin: "packages/cli/src/bin.ts" }],
  platform: "neutral",
  dts: { entry: "src/*.ts" },
  deps: { neverBundle: [/^node:/] }
})
