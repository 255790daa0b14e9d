/** Compaction done by the provider. A provider layer that offers it supplies this service beside its model. */
import type * as AiError from "effect/ai/AiError"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Tuning } from "./CallSettings.ts"
import type { Request } from "./Middleware.ts"

export interface Options extends Tuning {
  /** To be added to the provider's own instructions. */
  readonly instructions?: string | undefined
}

export interface Window {
  /** Replayed whole and unchanged, right after the system prompt, in place of the messages that were compacted. */
  readonly messages: ReadonlyArray<Prompt.Message>
  /** The readable summary, where the provider gives one. */
  readonly summary?: string | undefined
  readonly usage?: Response.Usage | undefined
}

export class NativeCompactor extends Context.Service<
  NativeCompactor,
  {
    /** The options that it passes on. A manual compaction that sets another is refused, or is summarised locally. */
    readonly options: ReadonlyArray<keyof Options>
    /** The provider compacts nothing smaller. */
    readonly minTokens?: number | undefined
    /** Messages that follow the window directly and unchanged keep valid reasoning. */
    readonly keepsReasoning: boolean
    /** `request` is a whole request that ends before an assistant turn. A reply with no summary is a failure. */
    readonly compact: (request: Request, options: Options) => Effect.Effect<Window, AiError.AiError>
  }
>()("pleat/NativeCompactor") {}
