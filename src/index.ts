export * from "./core.ts"
export * from "./compaction.ts"
export * from "./checkpoint.ts"
