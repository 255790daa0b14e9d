import {
  defaultSettingsMiddleware,
  generateText,
  type LanguageModelMiddleware,
  type ModelMessage,
  wrapLanguageModel
} from "ai"
import { expect, it } from "vitest"
import { asking, history, pleat, reader, session } from "./agent.ts"
import { prose, strictModel, SUMMARY } from "./strictModel.ts"

const setUp = (...outer: Array<LanguageModelMiddleware>) => {
  const model = strictModel()
  const middleware = pleat({ contextWindow: 8000 })
  const conversation = {
    model: wrapLanguageModel({ model, middleware: [...outer, middleware] }),
    instructions: "Be brief.",
    messages: history(16),
    ...session("s")
  }
  /** What the provider gets for the next turn. */
  const next = async () => {
    await generateText({ ...conversation, messages: [...conversation.messages, { role: "user", content: "Next." }] })
    return JSON.stringify(model.turns.at(-1)?.prompt)
  }
  return { model, middleware, conversation, next }
}

it("compacts a conversation that it has never seen, and the next turn uses that summary", async () => {
  const { model, middleware, conversation, next } = setUp()
  const result = await middleware.compact(conversation, { instructions: "Keep the numbers.", maxOutputTokens: 700 })
  expect(result).toMatchObject({ _tag: "Compacted", artifact: { trigger: "manual" } })
  expect(model.turns).toEqual([])
  expect(await next()).toContain(SUMMARY)
  expect(model.summaries).toMatchObject([{ maxOutputTokens: 700 }])
  expect(JSON.stringify(model.summaries)).toContain("Keep the numbers.")
})

it("works on the history as the AI SDK middleware before it leaves it", async () => {
  const { model, middleware, conversation, next } = setUp(
    {
      transformParams: async ({ params }) => ({
        ...params,
        prompt: JSON.parse(JSON.stringify(params.prompt).replaceAll("river", "***"))
      })
    },
    defaultSettingsMiddleware({ settings: { temperature: 0.5 } })
  )
  await middleware.compact(conversation)
  expect(await next()).toContain(SUMMARY)
  expect(model.summaries).toMatchObject([{ temperature: 0.5 }])
  expect(JSON.stringify(model.summaries)).not.toContain("river")
})

it("previews without committing, and undoes a compaction", async () => {
  const { middleware, conversation, next } = setUp()
  expect(await middleware.preview(conversation)).toMatchObject({
    prompt: expect.arrayContaining([{ role: "system", content: "Be brief." }])
  })
  expect(await next()).not.toContain(SUMMARY)
  await middleware.compact(conversation)
  expect(await middleware.undo(conversation)).toMatchObject({ mode: "summary" })
  expect(await next()).not.toContain(SUMMARY)
})

it("pins by the index in messages, though the AI SDK adds instructions and joins tool messages", async () => {
  const { middleware, conversation, next } = setUp()
  const calls = ["1", "2"].map((toolCallId) => ({ toolCallId, toolName: "read" }))
  conversation.messages.unshift(
    { role: "user", content: "Read." },
    { role: "assistant", content: calls.map((call) => ({ type: "tool-call", ...call, input: {} })) },
    ...calls.map((call): ModelMessage => ({
      role: "tool",
      content: [{ type: "tool-result", ...call, output: { type: "text", value: "x" } }]
    }))
  )
  await middleware.pin(conversation, 7)
  await middleware.pin(conversation, 3)
  expect((await middleware.status(conversation)).pins).toEqual([2, 3, 7])
  await middleware.unpin(conversation, 2)
  expect((await middleware.status(conversation)).pins).toEqual([7])
  await middleware.compact(conversation)
  const sent = await next()
  expect([0, 1, 2].map((turn) => sent.includes(prose(turn, 240)))).toEqual([false, true, false])
  await expect(middleware.pin(conversation, 99)).rejects.toMatchObject({ _tag: "NoSuchMessage", index: 99 })
})

it("carries steering and notes into the envelope, and compacts soon when asked", async () => {
  const { middleware, next } = setUp()
  await middleware.steer("s", { pending: [{ id: "1", text: "Use tabs." }] })
  await middleware.note("s", { objective: "Ship on Friday." })
  await middleware.compactSoon("s")
  await next()
  await middleware.settled()
  expect(await next()).toMatch(/Ship on Friday.*Use tabs|Use tabs.*Ship on Friday/)
})

it("forgets a session", async () => {
  const { middleware, conversation } = setUp()
  await middleware.compact(conversation)
  await middleware.forget("s")
  expect((await middleware.status(conversation)).artifact).toBeUndefined()
})

it("counts the conversation's tools, and never runs one that was approved", async () => {
  const { middleware, conversation } = setUp()
  const { tools, runs } = reader(10)
  const without = await middleware.status(conversation)
  expect((await middleware.status({ ...conversation, tools })).tokens).toBeGreaterThan(without.tokens)

  const messages: Array<ModelMessage> = [
    ...asking(0),
    {
      role: "assistant",
      content: [
        { type: "tool-call", toolCallId: "1", toolName: "read", input: { file: 1 } },
        { type: "tool-approval-request", toolCallId: "1", approvalId: "a" }
      ]
    },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] }
  ]
  const guarded = { read: { ...tools.read, needsApproval: true } }
  expect((await middleware.status({ ...conversation, tools: guarded, messages })).tokens).toBeGreaterThan(0)
  expect(runs).toEqual([])
})

it("says so, and sends nothing, when the model is not wrapped or there is no session id", async () => {
  const { model, middleware, conversation } = setUp()
  await expect(middleware.compact({ ...conversation, model })).rejects.toMatchObject({ reason: "not-wrapped" })
  await expect(middleware.pin({ ...conversation, providerOptions: {} }, 0)).rejects.toMatchObject({
    reason: "bad-session-id"
  })
  expect([...model.turns, ...model.summaries]).toEqual([])
})

it("gives the status of a conversation that is empty, or waits for an approval", async () => {
  const { middleware, conversation } = setUp()
  const empty = await middleware.status({ ...conversation, messages: [] })
  expect(empty.prompt).toEqual([{ role: "system", content: "Be brief." }])

  const call = { type: "tool-call", toolCallId: "c", toolName: "read", input: { file: 1 } }
  const asks = { type: "tool-approval-request", approvalId: "a", toolCallId: "c" }
  const waiting = await middleware.status({
    ...conversation,
    messages: [...asking(1), { role: "assistant", content: [call, asks] }]
  })
  expect(waiting.prompt[4].content).toMatchObject([call])
  expect(JSON.stringify(waiting.prompt)).not.toContain("filler")
  await expect(middleware.status({ model: conversation.model, prompt: "Hi" })).rejects.toThrow("needs `messages`")
})

it("lets a callback forget the session that it hears of", async () => {
  const forgotten = []
  const middleware = pleat({
    contextWindow: 8000,
    onEvent: async ({ _tag, sessionId }) => {
      if (_tag === "Compacted") await middleware.forget(sessionId).then(() => forgotten.push(sessionId))
    }
  })
  const model = wrapLanguageModel({ model: strictModel(), middleware })
  for (const id of ["a", "b"]) await generateText({ model, messages: asking(40), ...session(id) })
  await middleware.settled()
  expect(forgotten).toEqual(["a", "b"])
})

it.each([{ contextWindow: NaN }, { contextWindow: "8k" }, { contextwindow: 8000 }])(
  "refuses the profile %o by name",
  async (profile) => {
    const model = wrapLanguageModel({ model: strictModel(), middleware: pleat({ profile }) })
    await expect(generateText({ model, messages: asking(1) })).rejects.toThrow(Object.keys(profile)[0])
  }
)
