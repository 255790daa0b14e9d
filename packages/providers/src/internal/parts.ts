/** Reading and writing `Prompt` parts, as far as it is the same in every wire format. */
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as SchemaTransformation from "effect/SchemaTransformation"

/** A field that a server may leave out or set to null. */
export const lenient = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))

/** The last member of an open union: any typed object, kept whole. A malformed one of the `known` types is an error. */
export const other = (...known: ReadonlyArray<string>) =>
  Schema.JsonObject.check(
    Schema.makeFilter((item) => typeof item.type === "string" && !known.includes(item.type), {
      expected: "a well-formed object with a type"
    })
  ).pipe(
    Schema.decodeTo(
      Schema.Struct({ type: Schema.Literal("other"), item: Schema.JsonObject }),
      SchemaTransformation.transform({
        decode: (item) => ({ type: "other" as const, item }),
        encode: ({ item }) => item
      })
    )
  )

/** Every format takes a string in place of a list of one text block. */
export const stringOr = <S extends Schema.Top>(block: S) => Schema.Union([Schema.String, Schema.Array(block)])

export const partsFrom = <Block, Part>(content: string | ReadonlyArray<Block>, decode: (block: Block) => Part) =>
  typeof content === "string" ? [Prompt.textPart({ text: content })] : content.map(decode)

export const fieldsOf = (value: unknown) => (Predicate.isObject(value) ? value : {})

/** Options under one provider's key. They must be JSON, so fields without a value are left out. */
export const optionsFor = (
  provider: string,
  fields: Readonly<Record<string, Schema.Json | undefined>>
): Prompt.ProviderOptions => {
  const given = Object.entries(fields).filter((entry): entry is [string, Schema.Json] => entry[1] != null)
  return given.length === 0 ? {} : { [provider]: Object.fromEntries(given) }
}

/** Reads one provider's options from a part or message. Options of another shape count as absent. */
export const optionsOf = <const Fields extends Readonly<Record<string, Schema.Codec<unknown>>>>(
  provider: string,
  fields: Fields
) => {
  const guards = Object.entries(fields).map(([key, schema]) => [key, Schema.is(schema)] as const)
  return ({ options }: { readonly options: Prompt.ProviderOptions }) => {
    const given = options[provider]
    const valid: Record<string, unknown> = {}
    if (Predicate.isObject(given)) for (const [key, is] of guards) if (is(given[key])) valid[key] = given[key]
    // Each field has just passed its own guard.
    return valid as { readonly [Key in keyof Fields]?: Fields[Key]["Type"] }
  }
}

/**
 * The parts of a message that `format` can carry. Approvals and other formats' opaque parts are left out. No format
 * has a neutral form for a tool that a provider ran or a file that a model made, so those are described in text.
 */
export const carried = (message: Prompt.Message, format: string): ReadonlyArray<Carried> =>
  Content.partsOf(message).flatMap((part): Carried | [] => {
    switch (part.type) {
      case "tool-approval-request":
      case "tool-approval-response":
        return []
      case "text":
        return (Opaque.of(part)?.format ?? format) === format ? part : []
      case "file":
        return message.role === "assistant" ? Prompt.textPart({ text: Prompt.toolModelOutputToText([part]) }) : part
      case "tool-call":
        return part.providerExecuted ? described(part) : part
      case "tool-result":
        return message.role === "assistant" ? described(part) : part
      case "reasoning":
        return part
    }
  })

export type Carried = Exclude<Prompt.Part, Prompt.ToolApprovalRequestPart | Prompt.ToolApprovalResponsePart>

const described = (part: Prompt.ToolCallPart | Prompt.ToolResultPart) =>
  Prompt.textPart({ text: JSON.stringify({ [part.type]: part.name, content: Content.textOf(part) }) })

/** The provider's own block, where `part` rides on one. `Block` is the caller's word for it: nothing is checked. */
export const opaqueItem = <Block>(part: Prompt.Part, format: string): Block | undefined => {
  const opaque = Opaque.of(part)
  return opaque?.format === format ? (opaque.item as Block) : undefined
}

/** Collects decoded messages, and gives each result the name of the call it answers. */
export class Transcript {
  readonly #messages: Array<Prompt.Message> = []
  readonly #names = new Map<string, string>()
  /** The parts of the last message, while more may join it. */
  #open: Array<Prompt.Part> | undefined

  system(content: string, options: Prompt.ProviderOptions): void {
    this.#messages.push(Prompt.systemMessage({ content, options }))
    this.close()
  }

  /** Adds to the last message if that has the same role and is still open. */
  add(role: "user" | "assistant" | "tool", parts: ReadonlyArray<Prompt.Part>): void {
    if (this.#open === undefined || this.#messages.at(-1)?.role !== role) {
      this.#open = []
      // The schemas of the wire formats admit only parts that suit the role.
      this.#messages.push(Prompt.makeMessage(role, { content: this.#open as Array<never> }))
    }
    for (const part of parts) {
      if (part.type === "tool-call") this.#names.set(part.id, part.name)
      this.#open.push(part)
    }
  }

  result(
    id: string,
    output: ReadonlyArray<Prompt.ToolModelOutputPart> | string,
    { isFailure = false, options = {} }: { isFailure?: boolean; options?: Prompt.ProviderOptions } = {}
  ): void {
    const name = this.#names.get(id) ?? "unknown"
    const content =
      typeof output === "string"
        ? { result: output }
        : { result: Prompt.toolModelOutputToText(output), modelOutput: output }
    this.add("tool", [Prompt.toolResultPart({ id, name, isFailure, providerExecuted: false, options, ...content })])
  }

  close(): void {
    this.#open = undefined
  }

  get prompt(): Prompt.Prompt {
    return Prompt.fromMessages(this.#messages)
  }
}
