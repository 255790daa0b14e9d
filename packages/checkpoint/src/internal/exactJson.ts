/** JSON for the values that tools return and JSON would change. Plain JSON is left as it is. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

const MARK = "$pleat"

const toBase64 = Schema.encodeSync(Schema.Uint8ArrayFromBase64)
const fromBase64 = Schema.decodeSync(Schema.Uint8ArrayFromBase64)

const marked = (kind: string, value: Schema.Json) => ({ [MARK]: kind, value })

const mapValues = <A>(record: object, change: (value: unknown) => A) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]))

/** An instance of any other class comes back as the plain data that a model would have read. */
export const pack = (value: unknown): Schema.Json => {
  if (value === null || Predicate.isString(value) || Predicate.isBoolean(value)) return value
  if (Object.is(value, -0)) return marked("number", "-0")
  if (Predicate.isNumber(value)) return Number.isFinite(value) ? value : marked("number", String(value))
  if (Predicate.isBigInt(value)) return marked("bigint", String(value))
  if (Predicate.isUint8Array(value)) return marked("bytes", toBase64(value))
  if (Predicate.isDate(value)) return marked("date", String(value.getTime()))
  if (value instanceof URL) return marked("url", value.href)
  if (Array.isArray(value)) return Array.from(value, pack)
  if (!Predicate.isObject(value)) return marked("undefined", null)
  if (Predicate.isFunction(value.toJSON)) return pack(value.toJSON())
  const record = mapValues(value, pack)
  return Object.hasOwn(record, MARK) ? marked("object", record) : record
}

export const unpack = (json: unknown): unknown => {
  if (Array.isArray(json)) return json.map(unpack)
  if (!Predicate.isObject(json)) return json
  if (!Object.hasOwn(json, MARK)) return mapValues(json, unpack)
  switch (json[MARK]) {
    case "undefined":
      return undefined
    case "number":
      return Number(json.value)
    case "bigint":
      return BigInt(String(json.value))
    case "bytes":
      return fromBase64(String(json.value))
    case "date":
      return new Date(Number(json.value))
    case "url":
      return new URL(String(json.value))
    case "object":
      return mapValues(Object(json.value), unpack)
    default:
      throw new Error(`Unknown ${MARK} value`)
  }
}
