/** A file in both directions. */
import * as Prompt from "effect/ai/Prompt"
import * as Options from "./options.ts"
import type * as Sdk from "./sdk.ts"

/** A file held by the provider goes as a URL, so that it is priced as media and told apart from other files. */
const REFERENCE = "ai-sdk-reference:"

type File = Omit<Sdk.FilePart, "type">

export const fromSdk = (file: File, notes?: Options.Notes): Prompt.FilePart | Prompt.TextPart => {
  const { data, mediaType, filename } = file
  const part = (content: Prompt.FilePart["data"], all = notes) =>
    Prompt.filePart({
      mediaType,
      fileName: filename,
      data: content,
      options: Options.fromSdk(file.providerOptions, all)
    })
  switch (data.type) {
    case "data":
      return part(data.data)
    case "url":
      return part(data.url, data.originalUrl === undefined ? notes : { ...notes, originalUrl: data.originalUrl })
    case "reference":
      return part(new URL(REFERENCE + encodeURIComponent(JSON.stringify(data.reference))))
    case "text":
      // As text it is counted, clipped and redacted like any other.
      return Prompt.textPart({
        text: data.text,
        options: Options.fromSdk(file.providerOptions, { document: { mediaType, filename } })
      })
  }
}

/** In a `Prompt`, a string is base64, a data URL or an address. Base64 holds no colon. */
const dataOf = (data: Prompt.FilePart["data"], originalUrl: string | undefined): File["data"] => {
  const url = typeof data === "string" && /^[a-z\d]{1,16}:/i.test(data) ? (URL.parse(data) ?? data) : data
  if (!(url instanceof URL)) return { type: "data", data: url }
  if (url.protocol === REFERENCE) return { type: "reference", reference: JSON.parse(decodeURIComponent(url.pathname)) }
  const header = /^data:[^,]*;base64,/.exec(url.href)
  if (header) return { type: "data", data: url.href.slice(header[0].length) }
  const unedited = originalUrl !== undefined && URL.parse(originalUrl)?.href === url.href
  return { type: "url", url, ...(unedited && { originalUrl }) }
}

const file = (data: File["data"], mediaType: string, filename: string | undefined, options: Prompt.ProviderOptions) =>
  ({ type: "file", data, mediaType, ...(filename !== undefined && { filename }), ...Options.toSdk(options) }) as const

export const toSdk = ({ data, mediaType, fileName, options }: Prompt.FilePart): Sdk.FilePart =>
  file(dataOf(data, Options.notesOf(options).originalUrl), mediaType, fileName, options)

/** The file that this text was, if it was one. */
export const documentOf = ({ text, options }: Prompt.TextPart): Sdk.FilePart | undefined => {
  const { document } = Options.notesOf(options)
  return document && file({ type: "text", text }, document.mediaType, document.filename, options)
}
