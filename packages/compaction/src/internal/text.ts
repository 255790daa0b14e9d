/** Putting other people's text into a prompt: shortened safely, and unable to close or forge Pleat's framing. */

const FRAMING =
  /<(?=\s*(?:\/\s*)?(?:compacted_context|context_envelope|envelope_section|previous_summary|previous_session|transcript|user_message|assistant_message|system_message|pinned_message|tool_call|tool_output)\b)/gi

/** Changes nothing but the `<` of a tag that Pleat frames with. */
export const quote = (text: string): string => text.replace(FRAMING, "&lt;")

/** `body` is already framed or quoted. Attribute values can hold anything. */
export const frame = (tag: string, body: string, attributes: Record<string, string | number> = {}): string => {
  const written = Object.entries(attributes).map(
    ([name, value]) => ` ${name}=${JSON.stringify(String(value)).replaceAll("<", "&lt;").replaceAll(">", "&gt;")}`
  )
  return `<${tag}${written.join("")}>\n${body}\n</${tag}>`
}

/** How far a cut may move to fall between words. Half a key would get past a redactor that knows the whole. */
const WORD = 200

/** Keeps about `keep` characters, from the head and the end, and says how many are left out. */
export const headAndEnd = (text: string, keep: number, hint = ""): string => {
  if (text.length <= keep + 40) return text
  const head = text.slice(0, Math.ceil(keep * 0.6))
  const end = text.slice(text.length - (keep - head.length))
  const reach = Math.min(WORD, keep >> 2)
  const wholeHead = head.slice(0, head.length - (/[^\s"',]*$/.exec(head.slice(head.length - reach))?.[0].length ?? 0))
  const wholeEnd = end.slice(/^[^\s"',]*/.exec(end.slice(0, reach))?.[0].length ?? 0)
  const omitted = text.length - wholeHead.length - wholeEnd.length
  return `${wholeHead}\n[… ${omitted} characters left out${hint} …]\n${wholeEnd}`.toWellFormed()
}
