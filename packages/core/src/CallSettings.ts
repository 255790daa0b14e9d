/**
 * What one call asks of its provider beyond the prompt. `LanguageModel` has no field for these, so they travel in the
 * context, where provider layers read them.
 */
import * as Context from "effect/Context"

export interface Tuning {
  readonly maxOutputTokens?: number | undefined
  readonly reasoningEffort?: "low" | "medium" | "high" | undefined
  readonly verbosity?: "low" | "medium" | "high" | undefined
}

export interface CallSettings extends Tuning {
  readonly purpose: "turn" | "summary"
}

export const CallSettings = Context.Reference<CallSettings>("pleat/CallSettings", {
  defaultValue: () => ({ purpose: "turn" })
})
