/** Reads a history as what happened in it: who said what, and which call had which result. */
import type * as Prompt from "effect/ai/Prompt"
import * as Content from "@pleat/core/Content"

/** A tool call and its result. */
export interface Exchange {
  /** For a command that the model wrote as plain text, `"command"`, with the params `{ command }`. */
  readonly tool: string
  readonly params: unknown
  /** The result as the model read it. */
  readonly output: string
  /** The result was marked as a failure. */
  readonly failed: boolean
}

export type Step = { readonly position: number } & (
  | { readonly kind: "user" | "assistant"; readonly text: string }
  | { readonly kind: "exchange"; readonly exchange: Exchange }
)

const FENCED = /^```([\w-]*)\n([^]*?)(?:^```|$(?![^]))/gm
const RUNNABLE = /sh|py|console|command|tool|^$/
const MARKED =
  /^<(?:execute|command|bash|function)[\w=-]*>([^]*?)(?:<\/|$(?![^]))|^Action: (.*(?:\nAction Input: .*)?)/m
const OUTPUT_LABEL =
  /^(?:observation|(?:command |tool |execution )?(?:output|result)|exit ?code|return ?code)\b[^\n]{0,40}:/i

/** Wholly inside tags, as text that a program adds to the user's turn is. */
export const isTagged = (text: string): boolean => /^\s*<[A-Za-z]/.test(text) && text.trimEnd().endsWith(">")

/** The last command in a reply, for an agent that has no tool calls. */
export const commandIn = (message: Prompt.Message | undefined): string | undefined => {
  if (message?.role !== "assistant") return undefined
  const text = message.content.map((part) => (part.type === "text" ? part.text : "")).join("\n")
  const marked = MARKED.exec(text)
  const fenced = [...text.matchAll(FENCED)].findLast(([, language = ""]) => RUNNABLE.test(language))
  return (marked?.[1] ?? marked?.[2] ?? fenced?.[2])?.trim()
}

/**
 * `first` is the position of the first message. `proposed` is the command in the reply just before it, if any.
 *
 * A user message is a command's output only if it follows one and is dressed as output: a person may answer a
 * suggested command too, and their words must not be taken for a tool's.
 */
export function* stepsOf(
  messages: ReadonlyArray<Prompt.Message>,
  first: number,
  proposed: string | undefined
): Generator<Step> {
  const open = new Map<string, Prompt.ToolCallPart>()
  for (const [index, message] of messages.entries()) {
    if (message.role === "system") continue
    const position = first + index
    const command = message.role !== "user" ? undefined : index === 0 ? proposed : commandIn(messages[index - 1])
    for (const part of message.content) {
      if (part.type === "tool-call") open.set(part.id, part)
      else if (part.type === "tool-result") {
        const params = open.get(part.id)?.params
        open.delete(part.id)
        const exchange = { tool: part.name, params, output: Content.textOf(part), failed: part.isFailure }
        yield { kind: "exchange", position, exchange }
      } else if (part.type !== "text" || part.text.trim() === "") continue
      else if (message.role === "assistant") yield { kind: "assistant", position, text: part.text }
      else if (command !== undefined && (isTagged(part.text) || OUTPUT_LABEL.test(part.text))) {
        const exchange = { tool: "command", params: { command }, output: part.text, failed: false }
        yield { kind: "exchange", position, exchange }
      } else yield { kind: "user", position, text: part.text }
    }
  }
}
