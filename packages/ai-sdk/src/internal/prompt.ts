/**
 * Messages in both directions. What comes back as the very object that was made here goes out as the very object that
 * came in. Anything else, an edited copy included, is rebuilt from its own fields.
 */
import * as Opaque from "@pleat/core/Opaque"
import * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"
import * as Files from "./files.ts"
import { lendCalls, takeBackCalls } from "./lateResults.ts"
import * as Carried from "./opaque.ts"
import * as Options from "./options.ts"
import * as Origin from "./origin.ts"
import type * as Sdk from "./sdk.ts"

const originalMessages = Origin.make<Sdk.Message>()
const originalParts = Origin.make<Sdk.Part>()

// Copying these is several times faster than `Prompt`'s constructors, and each call converts its whole history.
const MESSAGE = Prompt.userMessage({ content: [] })
const TEXT = Prompt.textPart({ text: "" })
const REASONING = Prompt.reasoningPart({ text: "" })
const CALL = Prompt.toolCallPart({ id: "", name: "", params: null, providerExecuted: false })
const RESULT = Prompt.toolResultPart({ id: "", name: "", result: null, isFailure: false, providerExecuted: false })

const contentFromSdk = (part: Sdk.Part | Sdk.OutputPart, model: Sdk.Model): Prompt.TextPart | Prompt.FilePart => {
  const carried = () => Prompt.textPart({ text: "", options: Carried.ofPart(part, model) })
  switch (part.type) {
    case "text":
      // Blank text would be repaired away, though the model wrote it and may have signed it.
      if (!/\S/.test(part.text) && (part.text !== "" || part.providerOptions)) return carried()
      return { ...TEXT, text: part.text, options: Carried.ofText(part.providerOptions, model) }
    case "file":
      return Files.fromSdk(part)
    case "reasoning-file":
      return Files.fromSdk(part, { reasoning: true })
    default:
      return carried()
  }
}

const outputFromSdk = (
  output: Sdk.Output,
  model: Sdk.Model
): Pick<Prompt.ToolResultPart, "result" | "isFailure" | "modelOutput"> => {
  switch (output.type) {
    case "text":
    case "json":
      return { result: output.value, isFailure: false }
    case "error-text":
    case "error-json":
      return { result: output.value, isFailure: true }
    case "execution-denied":
      return { result: { type: output.type, ...(output.reason && { reason: output.reason }) }, isFailure: true }
    case "content":
      return { result: null, isFailure: false, modelOutput: output.value.map((part) => contentFromSdk(part, model)) }
    default:
      return { result: output, isFailure: false }
  }
}

interface Reading {
  readonly model: Sdk.Model
  /** The ids of the calls so far that the provider runs itself. */
  readonly providerCalls: Set<string>
}

const partFromSdk = (part: Sdk.Part, role: Sdk.Message["role"], { model, providerCalls }: Reading): Prompt.Part => {
  // The rest of a tool message answers the provider: its requests for approval, and its calls that were denied.
  if (role === "tool" && (part.type !== "tool-result" || providerCalls.has(part.toolCallId))) {
    const { approvalId = "", approved = false } = part.type === "tool-approval-response" ? part : {}
    return Prompt.toolApprovalResponsePart({ approvalId, approved, options: Carried.ofPart(part, model) })
  }
  switch (part.type) {
    case "reasoning":
      return { ...REASONING, text: part.text, options: Options.fromSdk(part.providerOptions) }
    case "tool-call":
      if (part.providerExecuted) providerCalls.add(part.toolCallId)
      else providerCalls.delete(part.toolCallId)
      return {
        ...CALL,
        id: part.toolCallId,
        name: part.toolName,
        params: part.input,
        providerExecuted: part.providerExecuted ?? false,
        options: Options.fromSdk(part.providerOptions)
      }
    case "tool-result": {
      const outputOptions = "providerOptions" in part.output ? part.output.providerOptions : undefined
      return {
        ...RESULT,
        id: part.toolCallId,
        name: part.toolName,
        ...outputFromSdk(part.output, model),
        providerExecuted: role === "assistant",
        options: Options.fromSdk(part.providerOptions, outputOptions && { outputOptions })
      }
    }
    default:
      return contentFromSdk(part, model)
  }
}

const messageFromSdk = (message: Sdk.Message, reading: Reading): Prompt.Message => {
  const content =
    message.role === "system"
      ? message.content
      : message.content.map((part) => originalParts.set(partFromSdk(part, message.role, reading), part))
  const options = Options.fromSdk(message.providerOptions)
  // Each role's parts map to parts of the same role, which the types cannot follow.
  return originalMessages.set({ ...MESSAGE, role: message.role, content, options } as Prompt.Message, message)
}

export const fromSdk = ({ model, params }: Sdk.Call): Prompt.Prompt => {
  const reading: Reading = { model, providerCalls: new Set() }
  return Prompt.fromMessages(lendCalls(params.prompt).map((message) => messageFromSdk(message, reading)))
}

const outputToSdk = ({ result, isFailure, modelOutput, options }: Prompt.ToolResultPart): Sdk.Output => {
  // Text, files and foreign parts are all that `modelOutput` can map to.
  if (modelOutput) return { type: "content", value: modelOutput.flatMap(partToSdk) as Array<Sdk.OutputPart> }
  const { outputOptions } = Options.notesOf(options)
  const rest = outputOptions && { providerOptions: outputOptions }
  if (typeof result === "string") return { type: isFailure ? "error-text" : "text", value: result, ...rest }
  if (isFailure && Predicate.isObject(result) && result.type === "execution-denied") {
    return { type: result.type, ...(typeof result.reason === "string" && { reason: result.reason }), ...rest }
  }
  // A result in a prompt is already encoded as JSON.
  return { type: isFailure ? "error-json" : "json", value: (result ?? null) as never, ...rest }
}

const partToSdk = (part: Prompt.Part): Sdk.Part | [] => {
  const original = originalParts.get(part) ?? Carried.partOf(part)
  if (original) return original
  const options = Options.toSdk(part.options)
  switch (part.type) {
    case "text":
      // Another layer's opaque item means nothing here, and providers refuse the empty text that carries it.
      if (part.text === "" && Opaque.of(part)) return []
      return Files.documentOf(part) ?? { type: "text", text: part.text, ...options }
    case "reasoning":
      return { type: "reasoning", text: part.text, ...options }
    case "file": {
      const { data, ...file } = Files.toSdk(part)
      const reasoning = Options.notesOf(part.options).reasoning && (data.type === "data" || data.type === "url")
      return reasoning ? { ...file, type: "reasoning-file", data } : { ...file, data }
    }
    case "tool-call":
      return {
        type: "tool-call",
        toolCallId: part.id,
        toolName: part.name,
        input: part.params,
        ...(part.providerExecuted && { providerExecuted: true }),
        ...options
      }
    case "tool-result":
      return { type: "tool-result", toolCallId: part.id, toolName: part.name, output: outputToSdk(part), ...options }
    case "tool-approval-request":
    case "tool-approval-response":
      // These are about tools that Effect runs.
      return []
  }
}

const messageToSdk = (message: Prompt.Message): Sdk.Message | undefined => {
  const original = originalMessages.get(message)
  if (original) return original
  const options = Options.toSdk(message.options)
  if (message.role === "system") return { role: "system", content: message.content, ...options }
  const content = message.content.flatMap(partToSdk)
  // As in `messageFromSdk`, the parts suit the role.
  return content.length === 0 ? undefined : ({ role: message.role, content, ...options } as Sdk.Message)
}

export const toSdk = (prompt: Prompt.Prompt): Sdk.Params["prompt"] =>
  takeBackCalls(prompt.content.map(messageToSdk).filter(Predicate.isNotUndefined))
