/** The conversation that a tool call belongs to, as the recall tools get it. */
import type * as AiError from "effect/ai/AiError"
import type * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

export const RECALL_SEARCH = "recall_search"
export const RECALL_READ = "recall_read"

export class Conversation extends Context.Service<
  Conversation,
  {
    /** The history by position. Stubs call the message at position p "message p". */
    readonly messages: ReadonlyArray<Prompt.Message>
    /** The message is folded away, or has a masked or clipped part. */
    readonly isHidden: (position: number) => boolean
    /** The messages as the middleware after compaction would leave them. Nothing is shown that has not passed it. */
    readonly screen: (
      messages: ReadonlyArray<Prompt.Message>
    ) => Effect.Effect<ReadonlyArray<Prompt.Message>, AiError.AiError>
  }
>()("pleat/Conversation") {}
