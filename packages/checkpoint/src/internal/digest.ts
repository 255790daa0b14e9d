import { sha256 } from "@noble/hashes/sha2.js"
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js"

/** 128 bits in lower-case hex. It goes through JSON, since UTF-8 would make all lone surrogates alike. */
export const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(text))).subarray(0, 16))
