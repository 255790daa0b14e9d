/**
 * A made-up coding session, the same for the same seed. The agent searches, reads, edits lines that it has read and
 * runs tests. Its tasks cluster in one part of the project for a while, and sometimes return to older files.
 */
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"

const words = (text: string) => text.split(" ")
const NOUNS = words(
  "order invoice cart price stock refund account session token report ledger parcel route coupon review tax " +
    "address payment catalog vendor batch queue policy quota"
)
const VERBS = words("load save parse format merge check build apply resolve cancel render sync validate find")
const WISHES = ["keep the public API as it is", "add no dependency", "leave the migrations alone", "keep it small"]
const SYMPTOMS = ["rounds the wrong way", "ignores an empty list", "runs twice on retry", "is slow on large input"]

const FILES = 80
const TOOLS = { grep: ["pattern"], read: ["path"], edit: ["path", "oldText", "newText"], bash: ["command"] }

type Tool = keyof typeof TOOLS
type Step = readonly [tool: Tool, input: Record<string, string>, result: string]

const dice = (seed: number) => {
  const random = Effect.runSync(Random.withSeed(Effect.service(Random.Random), seed))
  const int = (from: number, to: number) => from + Math.floor(random.nextDoubleUnsafe() * (to - from + 1))
  return {
    int,
    chance: (share: number) => random.nextDoubleUnsafe() < share,
    pick: <A>(items: ReadonlyArray<A>) => items[int(0, items.length - 1)]!,
    some: <A>(from: number, to: number, make: () => A) => Array.from({ length: int(from, to) }, make)
  }
}

const author = ({ int, pick, some }: ReturnType<typeof dice>) => {
  const capital = (word: string) => word[0]!.toUpperCase() + word.slice(1)
  const name = () => pick(VERBS) + capital(pick(NOUNS)) + capital(pick(NOUNS))
  const statement = () =>
    pick([
      () => `  const ${pick(NOUNS)} = await ${name()}(${pick(NOUNS)}.id, { limit: ${int(1, 500)} })`,
      () => `  if (${pick(NOUNS)}.${pick(NOUNS)}Count > ${int(0, 99)}) throw new Error("cannot ${pick(VERBS)} it")`,
      () => `  // The ${pick(NOUNS)} must be known before we ${pick(VERBS)} the ${pick(NOUNS)}.`,
      () => `  ${pick(NOUNS)}s.push({ ...${pick(NOUNS)}, ${pick(NOUNS)}Id: ${pick(NOUNS)}.id })`
    ])()
  const file = (index: number) => {
    // Most files are short, and a few are long.
    const exports = some(2, pick([5, 5, 10, 30]), name)
    const body = (each: string) => [`export async function ${each}(${pick(NOUNS)}) {`, ...some(3, 12, statement), "}"]
    const path = `src/${NOUNS[index >> 3]}/${pick(VERBS)}-${pick(NOUNS)}-${index}.ts`
    return { path, exports, lines: exports.flatMap(body) }
  }
  const prose = () =>
    some(1, 3, () => `The ${pick(NOUNS)} depends on the ${pick(NOUNS)}, so I will ${pick(VERBS)} that first.`).join(" ")
  return { statement, file, prose }
}

/** An Anthropic Messages request body with at least `length` messages. */
export const generate = (seed: number, length: number) => {
  const roll = dice(seed)
  const { chance, int, pick, some } = roll
  const write = author(roll)
  const files = Array.from({ length: FILES }, (_, index) => write.file(index))
  type File = (typeof files)[number]

  const messages: Array<{ role: "user" | "assistant"; content: string | ReadonlyArray<object> }> = []
  const opened: Array<File> = []

  const act = (...steps: ReadonlyArray<Step>) => {
    const id = (index: number, at = messages.length) => `call_${at}_${index}`
    const calls = steps.map(([name, input], index) => ({ type: "tool_use", id: id(index), name, input }))
    const results = steps.map(([, , content], index) => ({ type: "tool_result", tool_use_id: id(index), content }))
    const thought = chance(0.6) ? [{ type: "text", text: write.prose() }] : []
    messages.push({ role: "assistant", content: [...thought, ...calls] }, { role: "user", content: results })
  }

  const read = (file: File): Step => {
    opened.push(file)
    return ["read", { path: file.path }, file.lines.map((line, index) => `${index + 1}\t${line}`).join("\n")]
  }

  const edit = (file: File): Step => {
    const at = int(1, file.lines.length - 2)
    const added = some(1, 5, write.statement)
    const oldText = file.lines.splice(at, int(1, 3), ...added).join("\n")
    return ["edit", { path: file.path, oldText, newText: added.join("\n") }, `Edited ${file.path}.`]
  }

  const test = (file: File, passes: boolean): Step => {
    const frame = (each = pick(files)) => `    at ${pick(each.exports)} (${each.path}:${int(1, each.lines.length)})`
    const failure = [
      `AssertionError: expected ${int(0, 99)} to equal ${int(100, 199)}`,
      frame(file),
      ...some(3, 12, frame)
    ]
    const output = [...file.exports.map((name) => ` ok ${name} (${int(1, 90)} ms)`), ...(passes ? [] : failure)]
    return ["bash", { command: `npm test -- ${file.path}` }, `${output.join("\n")}\nexit code ${passes ? 0 : 1}`]
  }

  let area = 0
  while (messages.length < length) {
    if (chance(0.25)) area = int(0, FILES - 8)
    const nearby = () => (opened.length > 0 && chance(0.15) ? pick(opened) : files[area + int(0, 7)]!)
    const target = nearby()
    const name = pick(target.exports)
    messages.push({ role: "user", content: `${name} ${pick(SYMPTOMS)}. Please fix it, and ${pick(WISHES)}.` })

    const hits = [target, ...some(0, 6, nearby)].map(({ path, lines }) => `${path}:${int(1, lines.length)}: ${name}(`)
    act(["grep", { pattern: name }, hits.join("\n")])
    const involved = [...new Set([target, ...some(0, 1, nearby)])]
    const unfamiliar = involved.filter((file) => !opened.slice(-10).includes(file))
    if (unfamiliar.length > 0) act(...unfamiliar.map(read))
    for (let passes = false; !passes;) {
      for (const file of some(1, 3, () => pick(involved))) act(edit(file))
      act(test(target, (passes = chance(0.6))))
    }
    messages.push({ role: "assistant", content: `I fixed ${name} in ${target.path}. ${write.prose()}` })
  }

  const tools = Object.entries(TOOLS).map(([name, keys]) => ({
    name,
    input_schema: { type: "object", properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])) }
  }))
  return { system: "You are a coding agent. Read before you edit, and run the tests after.", tools, messages }
}
