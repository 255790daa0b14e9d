/**
 * The conversations behind `fixtures/format-1`. Neither they nor that folder may change: a new format gets a folder of
 * its own, which running this file in an empty directory writes.
 */
import { Effect } from "effect"
import { LanguageModel, Prompt } from "effect/ai"
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { basename } from "node:path"
import { Compactor, MessageLines } from "pleat"
import { type Options, start } from "./app.ts"
import { assistant, user } from "./samples.ts"

export const AWKWARD = "Repair meter M-17: nul \0, lone \uD800, pair 🧵."
export const SUMMARY = "## Goal\nA working meter.\n\n## Progress\nThe sensor is replaced."

const prose = (topic: string, sentences: number) =>
  `The ${topic} was tested and found to be in order. `.repeat(sentences)

const talk = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, step) => [
    user(`Test part ${from + step}.`),
    assistant(prose(`part ${from + step}`, 40))
  ]).flat()

const exchange = (id: string, result: unknown) => {
  const call = { id, name: "read_file", providerExecuted: false }
  return [
    Prompt.assistantMessage({ content: [Prompt.toolCallPart({ ...call, params: { path: "src/meter.ts" } })] }),
    Prompt.toolMessage({ content: [Prompt.toolResultPart({ ...call, isFailure: false, result })] })
  ]
}

const picture = Prompt.filePart({ mediaType: "image/png", data: Uint8Array.of(137, 80, 0, 255, 13, 10) })

/** Each session's history, as it stood at its last call. */
export const histories = {
  steered: [
    Prompt.userMessage({ content: [Prompt.textPart({ text: AWKWARD }), picture] }),
    ...exchange("call", { reading: NaN, checked: new Date(5), note: undefined }),
    assistant("The valve opens at seven turns."),
    ...talk(0, 14),
    user("Next?")
  ],
  native: [...talk(0, 15), user("Next?")],
  unsummarised: [...talk(0, 18), user("Next?")],
  masked: [user("Watch the file."), ...Array.from("abcdefghijklmn").flatMap((id) => exchange(id, prose("line", 50)))],
  clipped: [user("Read the file."), ...exchange("call", prose("line", 900))],
  oriented: [user("Carry on.")],
  resetting: [...talk(0, 15), user("Next?")]
} satisfies Record<string, ReadonlyArray<Prompt.Message>>

export type Id = keyof typeof histories
export const IDS = Object.keys(histories) as Array<Id>

export const optionsOf = (id: Id): Options => ({
  store: true,
  ...(id === "oriented" ? { orient: { from: () => "steered" } } : {}),
  checkpoint: { reset: id === "resetting" ? "on-compaction" : "off" },
  model: { native: id === "native", summaries: () => (id === "unsummarised" ? "" : SUMMARY) }
})

type App = Effect.Success<ReturnType<typeof start>>

/** Makes the session's last call, and gives the view as JSON Lines. */
export const send = Effect.fnUntraced(function* (app: App, id: Id) {
  yield* app.session(id).within(LanguageModel.generateText({ prompt: Prompt.fromMessages(histories[id]) }))
  return MessageLines.encode(app.model.turns.at(-1)!.prompt.content)
})

const upTo = (length: number) => Prompt.fromMessages(histories.steered.slice(0, length))

const byHand = Effect.gen(function* () {
  yield* Compactor.note({ constraints: ["Never cut the power"] })
  yield* Compactor.steer({
    pending: [
      { id: "done", text: "Order the sensor" },
      { id: "open", text: "Tell the landlord" }
    ]
  })
  yield* Compactor.compact(upTo(14))
  yield* Compactor.pin(upTo(14), 3)
  yield* Compactor.steer({ applied: ["done"] })
  yield* Compactor.compact(upTo(24))
  yield* Compactor.compact(upTo(32))
  yield* Compactor.undo(upTo(32))
})

const write = Effect.fnUntraced(function* (id: Id) {
  // A relative directory keeps the host's paths out of the envelopes.
  const app = yield* start(".", optionsOf(id))
  if (id === "steered") yield* app.session(id).within(byHand)
  writeFileSync(`views/${id}.jsonl`, yield* send(app, id))
}, Effect.scoped)

if (import.meta.main) {
  mkdirSync("views")
  await Effect.runPromise(Effect.forEach(IDS, write))
  // They would keep the fixture out of git, and Pleat writes them again.
  for (const file of readdirSync(".", { recursive: true, encoding: "utf8" })) {
    if (basename(file) === ".gitignore") rmSync(file)
  }
}
