/** What a file costs in a prompt. A provider bills what a file shows, never its base64. */
import type * as Prompt from "effect/ai/Prompt"
import type { Facts } from "../ModelProfile.ts"
import { imageSize, little } from "./imageSize.ts"

const IMAGE_TOKENS = 1600
/** Providers that bill by tile charge about this for the smallest image. */
const MIN_IMAGE_TOKENS = 256
/** In pixels. The finest grid that a provider bills by. */
const PATCH = 28
/** A JPEG's metadata comes before its dimensions. */
const HEADER_BYTES = 3 * 2 ** 16

const PDF_PAGE_TOKENS = 3000
/** For a PDF whose page tree is compressed. */
const PDF_PAGE_BYTES = 50_000

const AUDIO = { tokensPerSecond: 32, bytesPerSecond: 8000 }
const VIDEO = { tokensPerSecond: 300, bytesPerSecond: 125_000 }

const TEXTUAL = /^text\/|[/+](?:json|xml|yaml|javascript)\b/

interface Data {
  /** Of the file itself. Zero for a link. */
  readonly size: number
  /** The first bytes, one in each character. */
  readonly read: (bytes: number) => string
}

const binary = (bytes: Uint8Array): string => {
  let text = ""
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192))
  return text
}

const fromBytes = (bytes: Uint8Array): Data => ({ size: bytes.length, read: (end) => binary(bytes.subarray(0, end)) })

const fromBase64 = (text: string): Data => ({
  size: Math.ceil(text.length * 0.75),
  read: (end) => {
    try {
      return atob(text.slice(0, Math.ceil(end / 3) * 4))
    } catch {
      // It was the content itself.
      return fromBytes(new TextEncoder().encode(text)).read(Infinity)
    }
  }
})

const dataOf = ({ data }: Prompt.FilePart): Data => {
  if (data instanceof Uint8Array) return fromBytes(data)
  const text = String(data)
  if (text.startsWith("data:")) return fromBase64(text.slice(text.indexOf(",") + 1))
  return /^[a-z\d]{1,16}:\/\//i.test(text) ? { size: 0, read: () => "" } : fromBase64(text)
}

const image = (data: Data, cap: number): number => {
  const [width, height] = imageSize(data.read(HEADER_BYTES)) ?? [Infinity, Infinity]
  return Math.min(cap, Math.max(MIN_IMAGE_TOKENS, Math.ceil(width / PATCH) * Math.ceil(height / PATCH)))
}

const pages = (data: Data): number =>
  data.read(Infinity).match(/\/Type\s{0,8}\/Page\b/g)?.length ?? Math.max(1, Math.ceil(data.size / PDF_PAGE_BYTES))

const recording = (data: Data, { tokensPerSecond, bytesPerSecond }: typeof AUDIO): number => {
  const head = data.read(32)
  const stated = head.startsWith("WAVEfmt ", 8) ? little(head, 28, 4) : 0
  return Math.ceil((data.size / (stated || bytesPerSecond)) * tokensPerSecond)
}

/** A text file's text, or any other file's tokens, and the bytes that it takes in a request. */
export const measure = (file: Prompt.FilePart, facts: Facts): { content: string | number; bytes: number } => {
  const data = dataOf(file)
  const type = file.mediaType.toLowerCase()
  const pageTokens = facts.pdfPageTokens ?? PDF_PAGE_TOKENS
  const content = () => {
    if (type.startsWith("image/")) return image(data, facts.imageTokens ?? IMAGE_TOKENS)
    // Nothing is known of what a link leads to.
    if (data.size === 0) return pageTokens
    if (type.startsWith("audio/")) return recording(data, AUDIO)
    if (type.startsWith("video/")) return recording(data, VIDEO)
    if (!TEXTUAL.test(type)) return pages(data) * pageTokens
    return new TextDecoder().decode(Uint8Array.from(data.read(Infinity), (char) => char.charCodeAt(0)))
  }
  const bytes = file.data instanceof Uint8Array ? Math.ceil(data.size / 3) * 4 : String(file.data).length
  return { content: content(), bytes }
}

export const isBase64 = (value: unknown): value is string =>
  typeof value === "string" && value.length >= 256 && !/[^\w+/=-]/.test(value)

/** Of base64, by the signature that it begins with: PNG, JPEG, GIF, WebP or PDF. */
export const typeOf = (data: string): string | undefined =>
  /^(?:iVBOR|\/9j\/|R0lGO|UklGR)/.test(data) ? "image/*" : data.startsWith("JVBER") ? "application/pdf" : undefined
