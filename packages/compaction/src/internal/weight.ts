import * as Predicate from "effect/Predicate"
import { MAX_DEPTH } from "./parts.ts"

/** Roughly the bytes of memory that plain data holds, at two for a character. */
export const weightOf = (value: unknown, depth = MAX_DEPTH): number => {
  if (Predicate.isString(value)) return 16 + 2 * value.length
  if (Predicate.isUint8Array(value)) return value.byteLength
  if (!Predicate.isObjectOrArray(value)) return 8
  // This throws on circular data, whose every path would otherwise be walked to the same depth.
  if (depth === 0) return weightOf(JSON.stringify(value))
  let bytes = 32
  if (Array.isArray(value)) for (const member of value) bytes += weightOf(member, depth - 1)
  else for (const key in value) bytes += weightOf(value[key], depth - 1)
  return bytes
}
