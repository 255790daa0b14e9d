/** An image's dimensions, from the header of a PNG, GIF, WebP or JPEG file. */

type Dimensions = readonly [width: number, height: number]

/** `head` has one character for each byte. Past its end these give NaN. */
const big = (head: string, at: number) => head.charCodeAt(at) * 256 + head.charCodeAt(at + 1)
export const little = (head: string, at: number, bytes: number): number =>
  bytes === 0 ? 0 : head.charCodeAt(at) + 256 * little(head, at + 1, bytes - 1)

const webp = (head: string): Dimensions => {
  if (head.startsWith("VP8X", 12)) return [little(head, 24, 3) + 1, little(head, 27, 3) + 1]
  if (head.startsWith("VP8 ", 12)) return [little(head, 26, 2) % 2 ** 14, little(head, 28, 2) % 2 ** 14]
  const packed = little(head, 21, 4)
  return [(packed % 2 ** 14) + 1, (Math.floor(packed / 2 ** 14) % 2 ** 14) + 1]
}

/** Markers C0 to CF start a frame, but for three that define tables. */
const startsFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)

const jpeg = (head: string): Dimensions | undefined => {
  for (let at = 2; head.charCodeAt(at) === 0xff; at += 2 + big(head, at + 2)) {
    if (startsFrame(head.charCodeAt(at + 1))) return [big(head, at + 7), big(head, at + 5)]
  }
  return undefined
}

const read = (head: string): Dimensions | undefined => {
  if (head.startsWith("\x89PNG"))
    return [big(head, 16) * 2 ** 16 + big(head, 18), big(head, 20) * 2 ** 16 + big(head, 22)]
  if (head.startsWith("GIF8")) return [little(head, 6, 2), little(head, 8, 2)]
  if (head.startsWith("WEBPVP8", 8)) return webp(head)
  return head.startsWith("\xff\xd8") ? jpeg(head) : undefined
}

export const imageSize = (head: string): Dimensions | undefined => {
  const size = read(head)
  return size?.every((side) => side > 0) ? size : undefined
}
