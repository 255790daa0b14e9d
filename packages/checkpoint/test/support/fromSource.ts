/** With `node --import`, "pleat" is the source and not the build, as it is in Vitest. */
import { enableCompileCache, registerHooks } from "node:module"

enableCompileCache()
registerHooks({
  resolve: (specifier, context, next) => {
    const entry = /^pleat(?:\/([\w-]+))?$/.exec(specifier)
    return next(entry ? new URL(`../../../../src/${entry[1] ?? "index"}.ts`, import.meta.url).href : specifier, context)
  }
})
