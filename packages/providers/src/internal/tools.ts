/** Tool definitions. One that was read from a body is written back to the same format exactly as it came. */
import * as Tool from "effect/ai/Tool"
import * as Context from "effect/Context"
import type * as JsonSchema from "effect/JsonSchema"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { lenient } from "./parts.ts"

class Original extends Context.Service<Original, { format: string; definition: Schema.JsonObject }>()(
  "pleat/providers/OriginalTool"
) {}

export const Definitions = lenient(Schema.Array(Schema.JsonObject))

const readFields = Schema.decodeUnknownOption(
  Schema.Struct({
    name: Schema.String,
    description: lenient(Schema.String),
    parameters: lenient(Schema.JsonObject),
    input_schema: lenient(Schema.JsonObject)
  })
)

export const decodeTools = (definitions: typeof Definitions.Type, format: string): ReadonlyArray<Tool.Any> =>
  (definitions ?? []).map((definition, index) => {
    const fields = Option.getOrUndefined(readFields(definition.function ?? definition.custom ?? definition))
    return Tool.dynamic(fields?.name ?? `tool_${index}`, {
      description: fields?.description ?? undefined,
      // A provider's own tool has no schema. Its definition stands in, so that it is counted.
      parameters: fields?.parameters ?? fields?.input_schema ?? definition
    }).annotate(Original, { format, definition })
  })

export interface Definition {
  readonly name: string
  readonly description?: string
  readonly parameters: JsonSchema.JsonSchema
  readonly strict: boolean
}

/** Providers want an object at the root, where Effect puts a reference for a class and omits empty properties. */
const objectSchema = ({ $ref, ...schema }: JsonSchema.JsonSchema): JsonSchema.JsonSchema => {
  const key = typeof $ref === "string" ? $ref.replace("#/$defs/", "") : undefined
  const target = key !== undefined && Predicate.isObject(schema.$defs) ? schema.$defs[key] : undefined
  return { type: "object", properties: {}, ...(Predicate.isObject(target) && target), ...schema }
}

const definitionOf = (tool: Tool.Any): Definition => {
  const description = Tool.getDescription(tool)
  return {
    name: tool.name,
    ...(description === undefined ? {} : { description }),
    parameters: objectSchema(Tool.getJsonSchema(tool)),
    strict: Tool.getStrictMode(tool) ?? false
  }
}

export const encodeTools = (tools: ReadonlyArray<Tool.Any>, format: string, encode: (tool: Definition) => object) =>
  tools.length === 0
    ? undefined
    : tools.map((tool) => {
        const original = Context.getOrUndefined(tool.annotations, Original)
        return original?.format === format ? original.definition : encode(definitionOf(tool))
      })
