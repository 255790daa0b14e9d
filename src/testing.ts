export * as EventRecorder from "../packages/providers/src/testing/EventRecorder.ts"
export * as Harness from "../packages/providers/src/testing/Harness.ts"
export * as ScriptedModel from "../packages/providers/src/testing/ScriptedModel.ts"
export * as SimulatedModel from "../packages/providers/src/testing/SimulatedModel.ts"
