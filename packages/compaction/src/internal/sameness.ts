/** When two messages say the same. Key order, cache markers and provider options do not count. */
import * as Opaque from "@pleat/core/Opaque"
import type * as Prompt from "effect/ai/Prompt"
import * as Base64 from "effect/encoding/Base64"
import * as Predicate from "effect/Predicate"
import { MAX_DEPTH } from "./parts.ts"

/** The allow-list: all of a part that is content. */
const contentOf = (part: Prompt.Part): ReadonlyArray<unknown> => {
  switch (part.type) {
    case "text":
    case "reasoning":
      return [part.type, part.text, Opaque.of(part)?.item]
    case "file":
      return [part.type, part.mediaType, part.fileName, part.data]
    case "tool-call":
      return [part.type, part.id, part.name, part.params]
    case "tool-result":
      return [part.type, part.id, part.name, part.isFailure, part.result, part.modelOutput?.map(contentOf)]
    case "tool-approval-request":
      return [part.type, part.approvalId, part.toolCallId]
    case "tool-approval-response":
      return [part.type, part.approvalId, part.approved, part.reason]
  }
}

/** `Equal.equals` would hash both sides first, which costs several times the comparison. */
export const sameData = (a: unknown, b: unknown, depth = MAX_DEPTH): boolean => {
  if (a === b) return true
  if (depth === 0) return JSON.stringify(a) === JSON.stringify(b)
  if (Array.isArray(a) || Predicate.isUint8Array(a)) {
    if (!(Array.isArray(b) || Predicate.isUint8Array(b)) || a.length !== b.length) return false
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !sameData(a[i], b[i], depth - 1)) return false
    return true
  }
  if (!Predicate.isObject(a) || !Predicate.isObject(b)) return false
  if (Predicate.isFunction(a.toJSON)) return JSON.stringify(a) === JSON.stringify(b)
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => sameData(a[key], b[key], depth - 1))
}

export const sameMessage = (a: Prompt.Message, b: Prompt.Message): boolean => {
  if (a === b) return true
  if (a.role === "system" || b.role === "system") return a.content === b.content
  if (a.role !== b.role || a.content.length !== b.content.length) return false
  return a.content.every((part, i) => sameData(contentOf(part), contentOf(b.content[i]!)))
}

/** Of two messages that say the same: whether their provider options agree as well. */
export const sameOptions = (a: Prompt.Message, b: Prompt.Message): boolean =>
  a === b ||
  (sameData(a.options, b.options) &&
    (a.role === "system" ||
      b.role === "system" ||
      a.content.every((p, i) => sameData(p.options, b.content[i]?.options))))

function sorted(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // `value` has been through `toJSON`, which a Node buffer has and a plain byte array lacks.
  const original = this[key]
  if (Predicate.isUint8Array(original)) return Base64.encode(original)
  if (!Predicate.isObject(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

export const canonicalJson = (value: unknown): string => JSON.stringify(value, sorted) ?? ""

/** Stored hashes depend on this form. A system message may change from call to call, so only its place counts. */
export const canonical = (message: Prompt.Message): string =>
  canonicalJson(message.role === "system" ? [message.role] : [message.role, message.content.map(contentOf)])
