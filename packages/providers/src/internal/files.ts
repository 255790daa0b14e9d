/** A file part holds bytes, base64, a data URL or a link. The wire takes base64 or a link. */
import * as Prompt from "effect/ai/Prompt"
import * as Base64 from "effect/encoding/Base64"
import * as Schema from "effect/Schema"

const DATA_URL = /^data:([^;,]{0,255})(?:;[^;,]{1,255}){0,8};base64,/
const LINK = /^https?:\/\//

export const FileUrl = Schema.String.check(
  Schema.makeFilter((url) => DATA_URL.test(url) || (LINK.test(url) && URL.canParse(url)), { expected: "a URL" })
)

/** `mediaType` is for a link, which does not tell its own. */
export const fromUrl = (
  url: string,
  file: { mediaType: string; fileName?: string | null | undefined; options?: Prompt.ProviderOptions }
): Prompt.FilePart => {
  const inline = DATA_URL.exec(url)
  return Prompt.filePart({
    mediaType: inline?.[1] || file.mediaType,
    data: inline === null ? new URL(url) : url.slice(inline[0].length),
    options: file.options,
    ...(file.fileName == null ? {} : { fileName: file.fileName })
  })
}

export type Source = { readonly url: string } | { readonly base64: string; readonly mediaType: string }

export const sourceOf = ({ data, mediaType: stated }: Prompt.FilePart): Source => {
  // Effect allows "image/*", which no provider does.
  const mediaType = stated === "image/*" ? "image/jpeg" : stated
  if (data instanceof Uint8Array) return { base64: Base64.encode(data), mediaType }
  const text = data.toString()
  const inline = DATA_URL.exec(text)
  if (inline !== null) return { base64: text.slice(inline[0].length), mediaType: inline[1] || mediaType }
  return data instanceof URL || LINK.test(text) ? { url: text } : { base64: text, mediaType }
}

export const toUrl = (source: Source): string =>
  "url" in source ? source.url : `data:${source.mediaType};base64,${source.base64}`

export const isImage = (file: Prompt.FilePart): boolean => file.mediaType.startsWith("image/")
