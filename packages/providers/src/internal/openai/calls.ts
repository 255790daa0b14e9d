/** Both OpenAI formats hold a call's arguments as text, which a model need not have made valid JSON. */
import * as Content from "@pleat/core/Content"
import * as Prompt from "effect/ai/Prompt"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { optionsFor, optionsOf } from "../parts.ts"

const parse = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.JsonObject))
const openai = optionsOf("openai", { arguments: Schema.String })

/** Arguments that are not a JSON object stay text. The model's own spelling is kept where it is not the shortest. */
export const decodeCall = (
  call: { readonly id: string; readonly name: string; readonly arguments: string },
  options: Readonly<Record<string, Schema.Json | undefined>> = {}
): Prompt.ToolCallPart => {
  const params = Option.getOrElse(parse(call.arguments), () => call.arguments)
  const respelled = typeof params !== "string" && JSON.stringify(params) !== call.arguments
  return Prompt.toolCallPart({
    id: call.id,
    name: call.name,
    params,
    providerExecuted: false,
    options: optionsFor("openai", { ...options, arguments: respelled ? call.arguments : undefined })
  })
}

/** The kept spelling is used only while it says the same as the parameters, which a middleware may have redacted. */
export const argumentsOf = (call: Prompt.ToolCallPart): string => {
  const text = Content.textOf(call)
  const { arguments: spelled } = openai(call)
  return spelled !== undefined && JSON.stringify(Option.getOrUndefined(parse(spelled))) === text ? spelled : text
}
