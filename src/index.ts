export * from "./core.ts"
export * from "./compaction.ts"
