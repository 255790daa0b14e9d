import { describe, expect, it } from "@effect/vitest"
import { Effect, Result } from "effect"
import { Prompt } from "effect/ai"
import { TestClock } from "effect/testing"
import { Failure } from "pleat"
import { ScriptedModel } from "pleat/testing"
import * as Content from "../../core/src/Content.ts"
import * as T from "./support.ts"

/** Set PLEAT_SEEDS to search further. */
const SEEDS = Number(process.env["PLEAT_SEEDS"] ?? 24)
const TURNS = 30

const SUMMARY_FAULTS: ReadonlyArray<ScriptedModel.Step> = [
  T.overloaded,
  new Failure.Transient({ kind: "rate-limit", retryAfterMillis: 60_000 }),
  new Failure.Denied({ kind: "quota" }),
  new Failure.Invalid({}),
  "",
  { text: "cut sho", finishReason: "length" },
  T.prose(3_000, "rambling")
]

const generator = (seed: number) => {
  const next = T.random(Math.imul(seed + 1, 0x9e3779b1) >>> 0)
  const pick = <A>(...choices: ReadonlyArray<A>) => choices[next(choices.length)]!
  const window = pick(4_096, 4_096, 6_000, 8_000, 16_000)
  const cjk = (length: number) =>
    Array.from({ length }, () => pick(..."数据库连接失败请重试日本語の文章한국어")).join("")
  const text = (tokens: number) =>
    pick(
      () => T.prose(tokens, `p${next(1e6)}`),
      () => T.prose(tokens, `src/file${next(50)}.ts`),
      () => cjk(tokens),
      () => `${T.prose(tokens / 2, "half")} \ud83d ${"😀 ".repeat(tokens / 4)}`,
      () => Array.from({ length: tokens / 5 }, () => next(2 ** 30).toString(16)).join("\n")
    )()
  const some = () => text(1 + next(next(14) === 0 ? window * 1.5 : window / 12))
  const little = () => text(1 + next(60))
  let ids = 0

  const results = (id: string): Array<Prompt.ToolMessagePart> =>
    pick<() => Array<Prompt.ToolMessagePart>>(
      () => [T.result(id, some())],
      () => [T.result(id, some())],
      () => [T.result(id, { rows: [some(), little()] })],
      () => [{ ...T.result(id, "shot"), modelOutput: [T.image(3_000, next(255))] }],
      () => [T.result(id, "")],
      () => []
    )()
  const toolStep = (): T.History => {
    const batch = Array.from({ length: 1 + next(3) }, () => `g${ids++}`)
    const calls = batch.map((id) => T.call(id, { text: next(5) === 0 ? some() : little() }))
    return [T.assistant(...calls), T.tool(...batch.toReversed().flatMap(results))]
  }
  const approval = (answered: boolean): T.History => {
    const id = `g${ids++}`
    const done = answered ? [T.tool(T.result(id, some()))] : []
    return [T.assistant(T.call(id, {}), T.asks(id)), T.tool(T.answers(id, next(4) > 0)), ...done]
  }
  const input = (): T.History =>
    pick<() => T.History>(
      toolStep,
      toolStep,
      toolStep,
      () => [...toolStep(), ...toolStep(), T.user(little())],
      () => approval(true),
      () => approval(false),
      () => [T.user(little())],
      () => [T.user(some())],
      () => [T.user(little(), T.image(5_000, next(255)))],
      () => [T.user(some()), T.user(" "), T.user(little())],
      () => [T.tool(T.result(`orphan${ids++}`, some())), T.user(little())],
      () => [T.user(little()), T.assistant(), T.assistant(T.thought(little())), T.user(little())],
      () => [T.user(little()), T.assistant(some()), T.system("Mind the style guide."), T.user(little())]
    )()

  const faulty = next(2) === 0
  const method = pick("text", "object", "stream")
  const setup = {
    id: pick("s", null),
    policy: pick("fit", "fit", "economy"),
    background: next(3) > 0,
    mask: next(3) > 0,
    envelope: { placement: pick("before-last-user", "start") },
    model: {
      contextWindow: window,
      hideLimits: next(4) === 0,
      native: next(4) === 0,
      profile: { outputLimit: window / 8, reasoning: pick("keep", "bound") },
      turns: () => ({
        reasoning: next(2) === 0 ? T.prose(next(150)) : undefined,
        text: `{"a":"${T.prose(next(200))}"}`
      }),
      summaries: () => (faulty && next(2) === 0 ? pick(...SUMMARY_FAULTS) : ScriptedModel.summary)
    }
  } satisfies T.Setup
  const opening = [T.system(T.prose(next(window / 10))), T.user(T.TASK)]
  return { setup, method, opening, input, next, limit: (window * 7) / 8 } as const
}

const converse = Effect.fnUntraced(function* (seed: number) {
  const { setup, method, opening, input, next, limit } = generator(seed)
  const app = yield* T.start(setup)
  const { toolkit } = T.reader({ needsApproval: true, output: T.prose(300) })
  let history: T.History = opening
  const past: Array<T.History> = [opening]
  let pinned: Array<{ readonly at: number; readonly text: string }> = []
  let previous: { readonly messages: Array<string>; readonly compactions: number } | undefined

  for (let turn = 0; turn < TURNS; turn++) {
    const asked = turn === 0 ? history : [...history, ...input()]
    const before = JSON.stringify(asked)
    const first = app.model.requests.length
    const outcome = yield* Effect.result(app.ask(asked, { method, toolkit }))
    const compactions = (yield* app.compactions).length
    expect(JSON.stringify(asked) === before, `turn ${turn} leaves the history as it was`).toBe(true)

    const live = asked.findLast(({ role }) => role === "user")!
    const liveText = Content.partsOf(live).map(Content.textOf).join("").toWellFormed()
    const essential = app.model.count(liveText) + app.model.count(opening[0]!.content as string)
    const isHopeless = essential > 0.75 * limit
    for (const { error, purpose } of app.model.requests.slice(first)) {
      // Injected faults carry their type; the provider's own refusals do not.
      if (error?.module !== "TestModel" || error.message.includes("returned no summary")) continue
      const excused = Failure.classify(error)._tag === "Overflow" && (setup.model.hideLimits || isHopeless)
      expect(excused, `turn ${turn}: a ${purpose} request was refused: ${error.message}`).toBe(true)
    }
    if (Result.isFailure(outcome)) {
      const failure = Failure.classify(outcome.failure)
      expect(["RequestTooLarge", "Overflow"]).toContain(failure._tag)
      expect(isHopeless, `turn ${turn} failed with ${essential} essential tokens: ${failure.message}`).toBe(true)
      previous = undefined
      continue
    }

    const sent = app.model.turns.at(-1)!
    expect(T.textOf(sent).includes(liveText), `turn ${turn} has the live request`).toBe(true)
    expect(sent.prompt.content[0]).toBe(opening[0])
    const messages = sent.prompt.content.map((message) => JSON.stringify(message))
    if (previous?.compactions === compactions) {
      const changed = previous.messages.findIndex((message, at) => message !== messages[at])
      expect(changed, `turn ${turn} only appends to the view`).toBe(-1)
    }
    previous = { messages, compactions }

    for (const { text } of pinned) expect(T.textOf(sent).includes(text), `turn ${turn} has a pin`).toBe(true)

    if (turn > 0 && next(8) === 0) {
      // The user takes this input back, and perhaps more.
      history = past.at(-1 - next(Math.min(past.length, 3)))!
      past.length = past.indexOf(history) + 1
      pinned = pinned.filter(({ at }) => at < history.length)
      previous = undefined
      continue
    }

    const settled = outcome.success.filter(({ type }) => type === "tool-result")
    const reply = outcome.success.filter(({ type }) => type !== "tool-result")
    history = [...asked, ...Prompt.fromResponseParts(settled).content, ...Prompt.fromResponseParts(reply).content]
    past.push(history)
    const at = next(asked.length)
    const [part] = Content.partsOf(asked[at]!)
    if (setup.id && at > 0 && part?.type === "text" && /^[\w ]{20,200}$/.test(part.text)) {
      if (Result.isSuccess(yield* Effect.result(app.pin(history, at)))) pinned.push({ at, text: part.text })
    }
    yield* TestClock.adjust(next(8) === 0 ? "10 minutes" : "2 seconds")
  }
  expect((yield* app.compactions).length > 0 || setup.model.contextWindow > 8_000).toBe(true)
})

describe("over a generated conversation", () => {
  it.effect.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
    "requests fit, the history, the live request and pins stay, and the view only grows between compactions (seed %i)",
    converse
  )
})
