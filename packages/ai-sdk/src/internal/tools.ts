/** Tool definitions, tool choice and the reply's schema, in both directions. */
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Tool from "effect/ai/Tool"
import * as JsonSchema from "effect/JsonSchema"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Origin from "./origin.ts"
import type * as Sdk from "./sdk.ts"

type Choice = LanguageModel.ToolChoice<string>

const originals = Origin.make<Sdk.Tool>()

export const fromSdk = (tool: Sdk.Tool): Tool.Any => {
  const converted =
    tool.type === "provider"
      ? Tool.providerDefined({
          id: tool.id,
          customName: tool.name,
          providerName: tool.name,
          args: Schema.Record(Schema.String, Schema.Unknown),
          parameters: Schema.Unknown,
          success: Schema.Unknown,
          failure: Schema.Unknown
        })(tool.args)
      : Tool.dynamic(tool.name, {
          // Examples are read by the model too, so they must be counted.
          description: tool.inputExamples
            ? `${tool.description ?? ""}\n${JSON.stringify(tool.inputExamples)}`
            : tool.description,
          parameters: { ...tool.inputSchema }
        })
  return originals.set(converted, tool)
}

export const schemaFromSdk = (format: Sdk.Params["responseFormat"]): Schema.Top | undefined =>
  // The AI SDK validates the reply. Middleware needs only a schema of the right size.
  format?.type === "json" ? Schema.Struct({}).annotate({ description: JSON.stringify(format) }) : undefined

export const choiceFromSdk = (choice: Sdk.ToolChoice | undefined): Choice | undefined =>
  choice?.type === "tool" ? { tool: choice.toolName } : choice?.type

/** The AI SDK takes draft 7. */
export const jsonSchemaOf = (schema: Schema.Top): JsonSchema.JsonSchema => {
  const { jsonSchema } = LanguageModel.defaultCodecTransformer(schema)
  const { schema: root, definitions } = JsonSchema.toDocumentDraft07(JsonSchema.fromSchemaDraft2020_12(jsonSchema))
  return Object.keys(definitions).length === 0 ? root : { ...root, definitions }
}

const toolToSdk = (tool: Tool.Any): Sdk.Tool => {
  const original = originals.get(tool)
  if (original) return original
  if (Tool.isProviderDefined(tool)) {
    return { type: "provider", id: tool.id, name: tool.name, args: Predicate.isObject(tool.args) ? tool.args : {} }
  }
  const description = Tool.getDescription(tool)
  const strict = Tool.getStrictMode(tool)
  return {
    type: "function",
    name: tool.name,
    inputSchema: (Tool.isDynamic(tool) ? tool.jsonSchema : undefined) ?? jsonSchemaOf(tool.parametersSchema),
    ...(description !== undefined && { description }),
    ...(strict !== undefined && { strict })
  }
}

const choiceToSdk = (choice: Choice): Sdk.ToolChoice => {
  if (typeof choice === "string") return { type: choice }
  return "tool" in choice ? { type: "tool", toolName: choice.tool } : { type: choice.mode ?? "auto" }
}

/** To be spread into a call's parameters. Providers refuse an empty list, and a choice among no tools. */
export const toSdk = (
  tools: ReadonlyArray<Tool.Any>,
  choice: Choice = "auto"
): Pick<Sdk.Params, "tools" | "toolChoice"> => {
  const offered =
    typeof choice === "object" && "oneOf" in choice ? tools.filter(({ name }) => choice.oneOf.includes(name)) : tools
  return offered.length === 0 ? {} : { tools: offered.map(toolToSdk), toolChoice: choiceToSdk(choice) }
}
