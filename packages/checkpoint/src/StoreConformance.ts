/**
 * What every `ArtifactStore` must do, as cases for any test runner. Give each case an empty store that keeps
 * replaced messages.
 */
import { type Artifact, noUsage } from "@pleat/compaction/Artifact"
import { ArtifactStore, type Page, type StoreError } from "@pleat/compaction/ArtifactStore"
import * as Controls from "@pleat/compaction/Controls"
import * as Prompt from "effect/ai/Prompt"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Schema from "effect/Schema"

export class ConformanceError extends Schema.TaggedError<ConformanceError>()("ConformanceError", {
  expected: Schema.String
}) {
  override get message() {
    return `The store does not conform. Expected: ${this.expected}`
  }
}

export interface Case {
  readonly name: string
  readonly run: Effect.Effect<void, ConformanceError | StoreError, ArtifactStore>
}

const same = (expected: string, actual: unknown, wanted: unknown) =>
  Equal.equals(actual, wanted) ? Effect.void : Effect.fail(new ConformanceError({ expected }))

const define = (
  name: string,
  body: (store: ArtifactStore["Service"]) => Effect.fn.Return<void, ConformanceError | StoreError>
): Case => ({ name, run: ArtifactStore.use(Effect.fnUntraced(body)) })

const artifact = (sessionId: string, sequence: number, changes: Partial<Artifact> = {}): Artifact => ({
  id: `artifact-${sequence}`,
  sessionId,
  sequence,
  time: 1_700_000_000_000 + sequence,
  trigger: "auto",
  mode: "summary",
  model: "model",
  replaces: { from: sequence - 1, to: sequence },
  seen: { length: sequence, hash: `hash-${sequence}` },
  cut: sequence,
  summary: { text: `summary ${sequence}`, through: sequence },
  kept: [],
  edits: [],
  staleReasoning: 0,
  before: { messages: 9, tokens: 900.5 },
  after: { messages: 2, tokens: 200 },
  usage: noUsage,
  ...changes
})

const said = (text: string) => [Prompt.userMessage({ content: [Prompt.textPart({ text })] })]
const numbers = (page: Page) => page.artifacts.map(({ sequence }) => sequence)
const undo = (id: string) => (controls: Controls.Controls) => ({ ...controls, undone: [...controls.undone, id] })
const together = { concurrency: "unbounded" } as const
const eight = [1, 2, 3, 4, 5, 6, 7, 8]

const AWKWARD = "\uFEFFnul \0, lone \uD800 and \uDFFF, pair 🧵, quote ' \" \\u0000 \r\n\u2028"

const awkwardMessages = (): ReadonlyArray<Prompt.Message> => {
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index)
  const media = [bytes, "AAEC", "https://example.com/a", new URL("https://example.com/a")].map((data) =>
    Prompt.filePart({ mediaType: "image/png", data })
  )
  const call = { id: AWKWARD, name: "tool", providerExecuted: false }
  const results = [undefined, null, AWKWARD, { z: bytes, a: [NaN, 10n ** 30n, new Date(5)], $pleat: "undefined" }]
  return [
    Prompt.systemMessage({ content: AWKWARD }),
    Prompt.userMessage({ content: [Prompt.textPart({ text: AWKWARD }), ...media], options: { any: { [AWKWARD]: 1 } } }),
    Prompt.assistantMessage({ content: [] }),
    Prompt.assistantMessage({
      content: [
        Prompt.reasoningPart({ text: "", options: { any: { signature: AWKWARD } } }),
        Prompt.toolCallPart({ ...call, params: { [AWKWARD]: AWKWARD } })
      ]
    }),
    Prompt.toolMessage({
      content: results.map((result) => Prompt.toolResultPart({ ...call, isFailure: false, result, modelOutput: media }))
    })
  ]
}

export const cases: ReadonlyArray<Case> = [
  define("holds nothing on a session that it has not seen", function* (store) {
    yield* same("an empty page", yield* store.list("a"), { artifacts: [], skipped: [] })
    yield* same("empty controls", yield* store.controls("a"), Controls.empty)
    yield* same("no messages", yield* store.replaced("a", "artifact-1"), undefined)
    yield* same("no session, since reading makes none", yield* store.sessions, [])
    yield* store.forget("a")
  }),

  define("pages through a session from the newest artifact", function* (store) {
    for (const sequence of [2, 10, 1, 9, 3]) yield* store.insert(artifact("a", sequence), [])
    yield* same("the newest first", numbers(yield* store.list("a")), [10, 9, 3, 2, 1])
    yield* same("exclusive bounds", numbers(yield* store.list("a", { after: 1, before: 10 })), [9, 3, 2])
    yield* same("a limit counted from the newest", numbers(yield* store.list("a", { before: 10, limit: 2 })), [9, 3])
    yield* same("nothing after the newest", numbers(yield* store.list("a", { after: 10 })), [])
  }),

  define("lets one of many writers have a sequence number", function* (store) {
    const insert = (writer: number) => store.insert(artifact("a", 1, { id: `${writer}` }), said(`${writer}`))
    const won = yield* Effect.forEach(eight, insert, together)
    yield* same("one winner", won.filter(Boolean).length, 1)
    const winner = `${won.indexOf(true) + 1}`
    yield* same("the winner's artifact", (yield* store.list("a")).artifacts, [artifact("a", 1, { id: winner })])
    for (const id of eight.map(String)) {
      yield* same("only the winner's messages", yield* store.replaced("a", id), id === winner ? said(id) : undefined)
    }
  }),

  define("returns any text, media and tool result exactly", function* (store) {
    const stored = artifact("a", 1, {
      id: AWKWARD,
      parentId: AWKWARD,
      window: 4096,
      summary: { text: AWKWARD, through: 1 },
      native: { format: "any", messages: awkwardMessages() },
      edits: [{ message: 1, part: 0, stub: AWKWARD }]
    })
    yield* store.insert(stored, awkwardMessages())
    yield* same("the same artifact", (yield* store.list("a")).artifacts, [stored])
    yield* same("the same messages", yield* store.replaced("a", AWKWARD), awkwardMessages())
  }),

  define("returns a message of 20 MB, and a list of none", function* (store) {
    const large = said("ab🧵".repeat(3_400_000))
    yield* store.insert(artifact("a", 1), large)
    yield* store.insert(artifact("a", 2), [])
    yield* same("the whole message", yield* store.replaced("a", "artifact-1"), large)
    yield* same("an empty list", yield* store.replaced("a", "artifact-2"), [])
  }),

  define("keeps apart ids that look alike", function* (store) {
    const long = Array.from({ length: 3000 }, (_, index) => (index * 7919).toString(36)).join("")
    const ids = [
      "",
      "a",
      "A",
      "a ",
      "a\0",
      "a\\u0000",
      "\uD800",
      "\uD801",
      "\uFFFD",
      "%",
      "' OR ''='",
      long,
      `${long}!`
    ]
    for (const id of ids) {
      yield* same("a free sequence number", yield* store.insert(artifact(id, 1), said(id)), true)
      yield* store.updateControls(id, undo(id))
    }
    yield* same("each id as it was given", new Set((yield* store.sessions).map((each) => each.sessionId)), new Set(ids))
    for (const id of ids) {
      yield* same("its own artifact", (yield* store.list(id)).artifacts, [artifact(id, 1)])
      yield* same("its own messages", yield* store.replaced(id, "artifact-1"), said(id))
      yield* same("its own controls", (yield* store.controls(id)).undone, [id])
    }
  }),

  define("keeps pins, undo, notes and steering", function* (store) {
    const controls: Controls.Controls = {
      pins: [{ position: 3, hash: "hash" }],
      undone: ["artifact-1"],
      heldAt: 1,
      notes: { objective: AWKWARD, facts: [{ text: "fact", source: "source" }] },
      steering: { pending: [{ id: "b", text: AWKWARD }], applied: ["a"] }
    }
    yield* same("the changed controls", yield* store.updateControls("a", () => controls), controls)
    yield* store.insert(artifact("a", 1), [])
    yield* same("the controls, after an insert", yield* store.controls("a"), controls)
  }),

  define("loses none of many changes made to the controls at once", function* (store) {
    yield* Effect.forEach(eight, (writer) => store.updateControls("a", undo(`${writer}`)), together)
    yield* same("every change, once", (yield* store.controls("a")).undone.toSorted(), eight.map(String))
  }),

  define("lists sessions, the most recently written first", function* (store) {
    yield* store.insert(artifact("a", 1, { time: 10 }), [])
    yield* store.insert(artifact("b", 1, { time: 20 }), [])
    yield* store.insert(artifact("a", 2, { time: 30 }), [])
    yield* same("each with its count and time", yield* store.sessions, [
      { sessionId: "a", artifacts: 2, updatedAt: 30 },
      { sessionId: "b", artifacts: 1, updatedAt: 20 }
    ])
  }),

  define("forgets all of one session and nothing of another", function* (store) {
    for (const id of ["a", "b"]) {
      yield* store.insert(artifact(id, 1), said(id))
      yield* store.updateControls(id, undo(id))
    }
    yield* store.forget("a")
    yield* same("no artifacts", numbers(yield* store.list("a")), [])
    yield* same("no messages", yield* store.replaced("a", "artifact-1"), undefined)
    yield* same("no controls", yield* store.controls("a"), Controls.empty)
    yield* same("one session", (yield* store.sessions).length, 1)
    yield* same("the other's messages", yield* store.replaced("b", "artifact-1"), said("b"))
    yield* same("the other's controls", (yield* store.controls("b")).undone, ["b"])
    yield* same("a fresh start", yield* store.insert(artifact("a", 1), said("again")), true)
  })
]
