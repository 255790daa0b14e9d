/** What Claude Code put before the model beside the messages: mentioned files, memory files, reminders. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

interface Attachment {
  readonly type: string
  readonly [field: string]: unknown
}

const at = (value: unknown, ...path: ReadonlyArray<string>): unknown =>
  path.reduce((each, key) => (Predicate.isObject(each) ? each[key] : undefined), value)

const isMedia = Schema.is(
  Schema.Struct({
    type: Schema.Literals(["image", "pdf"]),
    file: Schema.Struct({ base64: Schema.String, type: Schema.optional(Schema.String) })
  })
)

/** Older logs hold only an attachment's data, and not the words around it. */
const textOf = ({ type, content, snippet }: Attachment): unknown => {
  switch (type) {
    case "file":
      return at(content, "file", "content") ?? JSON.stringify(at(content, "file", "cells"))
    case "nested_memory":
      return at(content, "content")
    case "edited_text_file":
      return snippet
    case "directory":
    case "hook_additional_context":
    case "selected_lines_in_ide":
    case "skill_listing":
      return content
    default:
      return undefined
  }
}

/** `rendered` is the log's own record of the text that was sent. */
export const attachedBlocks = (attachment: Attachment, rendered: unknown) => {
  const { content } = attachment
  if (attachment.type === "file" && isMedia(content)) {
    const source = { type: "base64", media_type: content.file.type ?? "application/pdf", data: content.file.base64 }
    return [{ type: content.type === "image" ? "image" : "document", source }]
  }
  const texts = Array.isArray(rendered) ? rendered.map((each) => at(each, "content")) : [textOf(attachment)]
  return texts
    .flat()
    .map((each) => at(each, "text") ?? each)
    .flatMap((text) => (typeof text === "string" && text !== "" ? { type: "text", text } : []))
}
