export * as O200k from "../packages/core/src/O200k.ts"
