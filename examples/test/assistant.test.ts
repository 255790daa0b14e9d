// This example is itself a test. It stands beside its application, where `tsc` checks it too.
import "../assistant/Assistant.spec.ts"
