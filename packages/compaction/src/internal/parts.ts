/** Copying messages with changed parts. Whatever does not change keeps its identity. */
import * as Prompt from "effect/ai/Prompt"
import * as Predicate from "effect/Predicate"

/** Return `undefined` from `change` to leave a part out. */
export const mapParts = (
  message: Prompt.Message,
  change: (part: Prompt.Part, index: number) => Prompt.Part | undefined
): Prompt.Message => {
  if (message.role === "system") return message
  const parts: ReadonlyArray<Prompt.Part> = message.content
  const changed = parts.map(change)
  if (changed.every((part, i) => part === parts[i])) return message
  // Callers keep a part's type, or turn a file into text, so the parts still suit the role.
  return { ...message, content: changed.filter(Predicate.isNotUndefined) } as Prompt.Message
}

/** Data is walked no deeper than this, which no real result reaches and the stack has room for. */
export const MAX_DEPTH = 200

/** Changes every string in plain data. */
export const mapStrings = (value: unknown, change: (text: string) => string, depth = MAX_DEPTH): unknown => {
  if (Predicate.isString(value)) return change(value)
  if (!Predicate.isObjectOrArray(value) || Predicate.isUint8Array(value) || depth === 0) return value
  const members = Object.values(value)
  const changed = members.map((member) => mapStrings(member, change, depth - 1))
  if (changed.every((member, i) => Object.is(member, members[i]))) return value
  return Array.isArray(value) ? changed : Object.fromEntries(Object.keys(value).map((key, i) => [key, changed[i]]))
}

export const userText = (text: string, options?: Prompt.ProviderOptions): Prompt.UserMessage =>
  Prompt.userMessage({ content: [Prompt.textPart({ text, options })] })
