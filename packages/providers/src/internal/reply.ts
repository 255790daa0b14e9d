/** Turns the `Prompt` parts that a reply was read into, into the parts that `LanguageModel` wants. */
import type * as AiError from "effect/ai/AiError"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Schema from "effect/Schema"
import { lenient } from "./parts.ts"

export type Said = Prompt.TextPart | Prompt.ReasoningPart | Prompt.ToolCallPart | Prompt.FilePart
export type Parts = ReadonlyArray<Response.StreamPartEncoded>

/** Reads the events of one stream, in order. The stream is over when it gives a `finish` part. */
export type EventReader<Event> = (event: Event) => Parts | AiError.AiError

export const Count = lenient(Schema.Int)

const callOf = ({ id, name, options, params }: Prompt.ToolCallPart) =>
  ({ type: "tool-call", id, name, params, metadata: options }) satisfies Response.ToolCallPartEncoded

/** A part of a reply that was not streamed. Neither API writes files. */
export const whole = (part: Said): Response.PartEncoded | [] => {
  if (part.type === "tool-call") return callOf(part)
  return part.type === "file" ? [] : { type: part.type, text: part.text, metadata: part.options }
}

export const ending = (
  reply: { readonly id?: string | null | undefined; readonly model?: string | null | undefined },
  finish: Omit<Response.FinishPartEncoded, "type">
): [Response.ResponseMetadataPartEncoded, Response.FinishPartEncoded] => [
  { type: "response-metadata", id: reply.id ?? undefined, modelId: reply.model ?? undefined },
  { type: "finish", ...finish }
]

/**
 * Writes a streamed reply. A text starts with its first characters and not before, so that an error which follows only
 * the announcement of a block still finds that nothing has reached the caller.
 */
export class Writer {
  readonly #started = new Set<string>()
  /** Something has been written. */
  wrote = false

  #start(id: string, part: Response.StreamPartEncoded): Parts {
    if (this.#started.has(id)) return []
    this.#started.add(id)
    this.wrote = true
    return [part]
  }

  text(kind: "text" | "reasoning", id: string, delta: string): Parts {
    return delta === "" ? [] : [...this.#start(id, { type: `${kind}-start`, id }), { type: `${kind}-delta`, id, delta }]
  }

  params({ id, name }: { readonly id: string; readonly name: string }, delta: string): Parts {
    if (delta === "") return []
    return [...this.#start(id, { type: "tool-params-start", id, name }), { type: "tool-params-delta", id, delta }]
  }

  /** Ends a call's parameters without making the call. */
  abandon(id: string): Parts {
    return this.#started.delete(id) ? [{ type: "tool-params-end", id }] : []
  }

  /** `part` is the finished block. Its text is written here if none of it was streamed. */
  end(id: string, part: Said): Parts {
    if (part.type === "file") return []
    this.wrote = true
    if (part.type === "tool-call") return [...this.abandon(part.id), callOf(part)]
    const unstreamed = this.#started.has(id)
      ? []
      : [...this.#start(id, { type: `${part.type}-start`, id }), ...this.text(part.type, id, part.text)]
    this.#started.delete(id)
    return [...unstreamed, { type: `${part.type}-end`, id, metadata: part.options }]
  }
}
