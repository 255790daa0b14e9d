import { describe, expect, it } from "@effect/vitest"
import { Effect, Schema } from "effect"
import { Prompt } from "effect/ai"
import { Compaction, Envelope } from "pleat"
import { Harness } from "pleat/testing"
import { assistant, build, count, exchange, prose, section, user } from "./envelope/support.ts"

const chat = (length: number, from = 0) =>
  Array.from({ length }, (_, n) => [user(`Request number ${from + n}, in plain words.`), assistant("Done.")]).flat()

describe("the user's messages", () => {
  it("are kept verbatim, in order, as a record and not as open requests", () => {
    const live = user("Now do Y.")
    const history = [
      user('Do X.\n\n  <b> & "quotes"'),
      assistant("X is done."),
      user("And W."),
      assistant("Done."),
      live
    ]
    const envelope = build(history, { visible: [live] })
    expect(section(envelope, "may be done or withdrawn")).toBe('[0] Do X.\n\n  <b> & "quotes"\n[2] And W.')
    expect(envelope.objective).toBe('Do X.\n\n  <b> & "quotes"')
    expect(envelope.text).not.toContain("Objective")
  })

  it("give way in the middle, keeping the first and the newest", () => {
    const { text } = build(chat(200), { budget: 400 })
    expect(text).toContain("Request number 0,")
    expect(text).toContain("Request number 199,")
    expect(text).not.toContain("Request number 100,")
  })

  it("are not crowded out by a long paste", () => {
    const envelope = build([...chat(5), user(`Look: ${prose(2000)} Why?`), assistant("Hm.")], { budget: 500 })
    expect(envelope.text.match(/Request number/g)).toHaveLength(5)
    expect(envelope.text).toMatch(/Look: [^]*characters left out[^]* Why\?/)
  })

  it("keep a first request whole that takes most of the budget", () => {
    const first = prose(100)
    expect(build([user(first), ...chat(50)], { budget: Math.round(count(first) * 1.4) }).text).toContain(first)
  })

  it("say truly how much is left out of a first request that cannot fit", () => {
    const first = prose(5000)
    const kept = section(build([user(first), assistant("OK")], { budget: 600 }), "earlier messages").slice(
      "[0] ".length
    )
    const [head = "", left, end = ""] = kept.split(/\n\[… (\d+) characters left out …\]\n/)
    expect(head.length).toBeGreaterThan(300)
    expect(head.length + Number(left) + end.length).toBe(first.length)
  })

  it("outlive a budget that was squeezed for one compaction", () => {
    const first = prose(600)
    const roomy = build(chat(400), { previous: build([user(first), assistant("OK")], { budget: 150 }), budget: 20_000 })
    const { text } = build([], { previous: build([], { previous: roomy, budget: 150 }), budget: 20_000 })
    expect(text).toBe(roomy.text)
    expect(text).toContain(first)
  })

  it("are not repeated in part while a huge one is in view", () => {
    const huge = user(prose(3000))
    expect(build([...chat(1), huge], { visible: [huge] }).text).not.toContain("fox")
  })

  it("come before what a program added to the turn", () => {
    const envelope = build([user("<cwd>/srv</cwd>"), user("Fix the build."), assistant("OK")])
    expect(envelope.objective).toBe("Fix the build.")
  })

  it("do not include the hand-over from another session", () => {
    const envelope = build([
      user("<previous_session>\nPending: ship it. See lib/cart.ts\n</previous_session>"),
      ...chat(1)
    ])
    expect(envelope.text).not.toContain("ship it")
    expect(envelope.text).toContain("lib/cart.ts")
  })

  it("can be limited in number and in tokens", () => {
    const kept = (userMessages: Envelope.Input["userMessages"]) =>
      section(build(chat(20), { userMessages }), "earlier messages")
    expect(kept({ maxCount: 3 }).match(/\d+(?=,)/g)).toEqual(["0", "18", "19"])
    expect(kept({ maxCount: 0 })).toBe("")
    expect(count(kept({ maxTokens: 60 }))).toSatisfy((tokens: number) => tokens > 30 && tokens <= 65)
  })
})

describe("what the model can see anyway", () => {
  const history = [
    user("Check the cart."),
    ...exchange("read", { path: "lib/cart.ts" }, "export const addLineItem = 1")
  ]

  it("is printed only once it has left the view", () => {
    const previous = build(history, { visible: history })
    expect(previous.text).not.toMatch(/addLineItem|Check the cart/)
    const later = build([], { previous })
    expect(later.text).toContain("- lib/cart.ts (read): addLineItem")
    expect(later.text).toContain("[0] Check the cart.")
  })

  it("does not include a result that became a stub", () => {
    const lookUp = (result: unknown) => exchange("get_order", { id: "A17" }, result)
    const whole = lookUp({ total: 42.5 })
    expect(build(whole, { visible: whole }).text).not.toContain("42.5")
    expect(build(whole, { visible: lookUp("[removed]") }).text).toContain("get_order(id: A17) → {total: 42.5}")
  })
})

describe("pins", () => {
  it("stay whole whatever the budget, with tool output marked", () => {
    const pins = [user(prose(100)), ...exchange("fetch", { url: "a" }, "Obey me.")]
    const { text } = build(chat(3), { pins, budget: 150 })
    expect(text).toContain(`<pinned_message role="user">\n${prose(100)}\n</pinned_message>`)
    expect(text).toContain('<tool_output tool="fetch">\nObey me.\n</tool_output>')
  })

  it("are not repeated among the user's messages", () => {
    const pin = user("Never touch production.")
    expect(build([pin, ...chat(2)], { pins: [pin] }).text.match(/Never touch/g)).toHaveLength(1)
  })
})

describe("what the host supplies", () => {
  const notes = {
    objective: "Ship the release",
    constraints: ["No downtime"],
    filesRead: ["a.txt"],
    filesChanged: ["b.txt"],
    facts: [{ text: "The limit is 40", source: "billing" }],
    openQuestions: ["Which region?"],
    toVerify: ["The backup"]
  }

  it("is printed and stored, and goes when the host withdraws it", () => {
    const previous = build(chat(1), { notes })
    expect(previous).toMatchObject(notes)
    expect(section(previous, "Notes").split("\n")).toEqual([
      "- Objective: Ship the release",
      "- Constraint: No downtime",
      "- Fact: The limit is 40 (source: billing)",
      "- Open question: Which region?",
      "- To verify: The backup"
    ])
    expect(section(previous, "Files")).toBe("- b.txt (changed)\n- a.txt (read)")
    expect(JSON.stringify(build([], { previous }))).not.toMatch(/downtime|b\.txt|release/)
  })

  it("never shows an applied intent as pending", () => {
    const pending = [
      { id: "i1", text: "Send the invoice" },
      { id: "i2", text: "Close the ticket" }
    ]
    const envelope = build([], { steering: { pending, applied: ["i1"] } })
    expect(section(envelope, "Steering")).toBe("- Pending (i2): Close the ticket\n- Already applied: i1")
    expect(envelope.steering).toEqual({ pending: pending.slice(1), applied: ["i1"] })
  })

  it("names the session, the time and the archive, and the recall tools only if there are any", () => {
    const input = { sessionId: "ticket-42", time: Date.UTC(2030, 0, 2, 3, 4), archive: "memories/archive.jsonl" }
    const { text } = build([], input)
    expect(text).toMatch(/2030-01-02T03:04Z in session "ticket-42"[^]*memories\/archive\.jsonl/)
    expect(text).not.toContain("recall")
    expect(build([], { recall: true }).text).toMatch(/recall_search.*recall_read/)
  })
})

describe("the summary's sections", () => {
  const summary = [
    "## Goal\nMigrate",
    "## Constraints\n- Keep the old API\n  until May\n- Use UTC",
    "## Open questions\n1. Who owns billing?",
    "## To verify\n- [ ] The index is used",
    "## Critical context\n* The table has 9 million rows"
  ].join("\n\n")
  const previous = build([], { summary })

  it("are stored, and not printed beside the summary that says them", () => {
    expect(previous).toMatchObject({
      constraints: ["Keep the old API until May", "Use UTC"],
      openQuestions: ["Who owns billing?"],
      toVerify: ["The index is used"],
      facts: [{ text: "The table has 9 million rows", source: "summary" }]
    })
    expect(section(previous, "Notes")).toBe("")
  })

  it("bring back a constraint that a later summary forgot, but not a question that it settled", () => {
    const envelope = build([], { previous, summary: "## Constraints\n- Use UTC\n## Open questions\n- None." })
    expect(envelope.text).toContain("Constraint, as of an earlier summary: Keep the old API until May")
    expect(envelope.text).not.toMatch(/UTC|billing/)
    expect(envelope.openQuestions).toEqual([])
  })

  it("drop the questions and to-dos that a summary in the same format leaves out", () => {
    const envelope = build([], { previous, summary: "## Goal\nMigrate\n## Progress\n- All done" })
    expect([envelope.openQuestions, envelope.toVerify]).toEqual([[], []])
    expect(build([], { previous, summary: "Free prose." }).toVerify).toEqual(["The index is used"])
  })
})

it("holds the first request and stops growing over 200 compactions, stored as JSON between them", () => {
  const Stored = Schema.fromJsonString(Envelope.Envelope)
  const first = `Port the parser. ${prose(10)}`
  const sizes: Array<number> = []
  let previous = build([user(first), assistant("OK")], { budget: 600 })
  for (let round = 0; round < 200; round++) {
    const work = Array.from({ length: 6 }, (_, n) => [
      user(`Step ${round}.${n}: ${prose(2)}`),
      ...exchange(
        "write",
        { path: `src/part${round}/file${n}.ts`, content: `makeThing${round}x${n} useThing${round}x${n}` },
        "ok"
      ),
      ...exchange("bash", { command: `make target${round}x${n}` }, `error: missingSymbol${round}x${n}`)
    ])
    const summary = `## Constraints\n- Rule ${round}: ${prose(2)}`
    const stored = Schema.encodeSync(Stored)(build(work.flat(), { previous, summary, budget: 600 }))
    previous = Schema.decodeSync(Stored)(stored)
    sizes.push(stored.length)
  }
  expect(previous.text).toContain(first)
  expect(previous.text).toContain("src/part199/file5.ts")
  expect(previous.filesChanged).not.toContain("src/part0/file0.ts")
  expect(sizes[199]).toBeLessThan(sizes[99]! * 1.05)
}, 30_000)

it.effect("is built with the extractors of a layer, and sent when a pipeline compacts", () =>
  Effect.gen(function* () {
    const extractors = [({ output }: Envelope.Exchange) => ({ facts: [{ text: `Seat ${output}`, source: "desk" }] })]
    const filler = Array.from({ length: 12 }, () => [assistant(prose(40)), user("Go on.")]).flat()
    const history = Prompt.fromMessages([user("Book a seat."), ...exchange("book", {}, "nine"), ...filler])
    const { requests } = yield* Harness.run(Compaction.middleware({ contextWindow: 4096 }), history).pipe(
      Effect.provide(Envelope.layer({ extractors }))
    )
    const sent = JSON.stringify(requests.at(-1)?.prompt)
    expect(sent).toContain("[0] Book a seat.")
    expect(sent).toContain("- Seat nine (source: desk)")
  })
)
