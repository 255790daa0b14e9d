export * as SqliteStore from "../packages/checkpoint/src/SqliteStore.ts"
