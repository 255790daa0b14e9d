/** What the codecs of the three wire formats have in common. */
import type * as Prompt from "effect/ai/Prompt"
import type * as Tool from "effect/ai/Tool"
import type * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"

export interface Request {
  readonly model?: string | undefined
  readonly prompt: Prompt.Prompt
  readonly tools: ReadonlyArray<Tool.Any>
}

/** Ready for `JSON.stringify`, which leaves out the fields that are undefined. */
export type Body = Readonly<Record<string, unknown>>

export interface Codec {
  /** The `format` of the opaque parts that this codec reads and writes. It leaves out those of any other. */
  readonly format: string
  /** Repairs nothing: empty messages, unanswered calls, repeated ids and arguments that are not JSON all stay. */
  readonly decodeRequest: (body: unknown) => Effect.Effect<Request, Schema.SchemaError>
  /** A message is encoded without regard to those after it, so a longer prompt only adds to the end of the body. */
  readonly encodeRequest: (request: Request) => Body
}
