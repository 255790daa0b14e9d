/** Stored text comes from users, models and tools, so none of it may act on the terminal. */
const ACTIVE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

/** The escapes are JSON's, so JSON still says exactly what it said. */
export const printable = (text: string): string => text.replace(ACTIVE, escape)

export const inline = (text: string): string => printable(text).replace(/[\n\t]|\p{Cs}/gu, escape)
