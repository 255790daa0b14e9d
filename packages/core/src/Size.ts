/** The size of a request's pieces before any correction from reported usage. */
import type * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import * as Content from "./Content.ts"
import type { Request } from "./Middleware.ts"
import type { ModelProfile } from "./ModelProfile.ts"
import * as Opaque from "./Opaque.ts"
import type { TokenEstimator } from "./TokenEstimator.ts"

export interface Size {
  readonly tokens: number
  /** The part of `tokens` that a provider may charge far less for, or nothing: media, reasoning, opaque parts. */
  readonly doubtful: number
  /** On the wire. */
  readonly bytes: number
}

export const zero: Size = { tokens: 0, doubtful: 0, bytes: 0 }

export const add = (a: Size, b: Size): Size => ({
  tokens: a.tokens + b.tokens,
  doubtful: a.doubtful + b.doubtful,
  bytes: a.bytes + b.bytes
})

export const sum = <A>(items: ReadonlyArray<A>, sizeOf: (item: A) => Size): Size =>
  items.reduce((total, item) => add(total, sizeOf(item)), zero)

/** Measures for one model. Parts and tools are measured once, and remembered by identity. */
export interface Ruler {
  readonly text: (text: string) => number
  readonly part: (part: Prompt.Part) => Size
  readonly message: (message: Prompt.Message) => Size
  /** The tool definitions and the reply's schema. */
  readonly tools: (request: Pick<Request, "tools" | "schema">) => Size
}

export const ruler = (estimator: TokenEstimator, profile: ModelProfile): Ruler => {
  const known = new WeakMap<object, Size>()
  const once =
    <A extends object>(measure: (item: A) => Size) =>
    (item: A): Size => {
      const size = known.get(item) ?? measure(item)
      known.set(item, size)
      return size
    }
  const text = (value: string): Size => ({ tokens: estimator.count(value) + 4, doubtful: 0, bytes: value.length + 64 })
  const doubtful = (tokens: number, bytes: number): Size => ({ tokens, doubtful: tokens, bytes })
  const part = once((each: Prompt.Part) =>
    Opaque.of(each)?.tokens !== undefined
      ? doubtful(Opaque.of(each)!.tokens!, 0)
      : add(
          text(Content.textOf(each)),
          sum(Content.filesOf(each), (file) => doubtful(profile.imageTokens ?? 1600, String(file.data).length))
        )
  )
  const tool = once((each: Tool.Any) =>
    text(JSON.stringify([each.name, Tool.getDescription(each), Tool.getJsonSchema(each)]))
  )
  return {
    text: estimator.count,
    part,
    message: once((message) => sum(Content.partsOf(message), part)),
    tools: ({ tools }) => sum(tools, tool)
  }
}
