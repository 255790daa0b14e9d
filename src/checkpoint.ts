export * as MessageLines from "../packages/checkpoint/src/MessageLines.ts"
export * as SqlStore from "../packages/checkpoint/src/SqlStore.ts"
