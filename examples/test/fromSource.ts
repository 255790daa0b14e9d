/** For `node --import`: "pleat" is then the source, as it is in vitest, so an example runs with no build. */
import { registerHooks } from "node:module"

registerHooks({
  resolve: (specifier, context, next) => {
    const match = /^pleat(?:\/([\w-]+))?$/.exec(specifier)
    return next(match ? new URL(`../../src/${match[1] ?? "index"}.ts`, import.meta.url).href : specifier, context)
  }
})
