import { expect, it } from "vitest"
import { scratch, start } from "./program.ts"

const serve = async (folder: string) => {
  const { child, readUntil, ended } = start("service", folder, "0")
  const greeting = await readUntil(/127\.0\.0\.1:\d+\s/)
  const url = (id: string) => `http://${/127\.0\.0\.1:\d+/.exec(greeting)![0]}/conversations/${id}`
  const post = (id: string, body: string) => fetch(url(id), { method: "POST", body })
  return {
    greeting,
    post,
    reply: async (id: string, messages: ReadonlyArray<object>) => {
      const response = await post(id, JSON.stringify({ messages }))
      expect(response.status).toBe(200)
      return (await response.json()) as { text: string; inputTokens: number }
    },
    forget: (id: string) => fetch(url(id), { method: "DELETE" }),
    /** Gives the id of each compaction that this instance made. */
    stop: async () => {
      child.kill("SIGINT")
      return [...(await ended).output.matchAll(/Compacted "(\w+)"/g)].map(([, id]) => id)
    }
  }
}

it("serves many conversations at once, and another instance takes them up from the store", async () => {
  const folder = scratch()
  const [first, second] = await Promise.all([serve(folder), serve(folder)])
  expect(first.greeting).toContain("The model is scripted")
  const ids = Array.from({ length: 10 }, (_, index) => `user${index}`)

  const talk = async (id: string) => {
    const messages = [{ role: "user", content: `I am ${id}.` }]
    for (let turn = 0; turn < 10; turn++) {
      const { text } = await first.reply(id, messages)
      expect(text).toContain(`You said: I am ${id}.`)
      messages.push({ role: "assistant", content: text }, messages[0]!)
    }
    return messages
  }
  const histories = await Promise.all(ids.map(talk))
  expect((await first.forget("user3")).status).toBe(204)
  expect(new Set(await first.stop())).toEqual(new Set(ids))

  await Promise.all(ids.map((id, index) => second.reply(id, histories[index]!)))
  expect(await second.stop()).toEqual(["user3"])
})

it("says why it refuses a request", async () => {
  const { post } = await serve(scratch())
  const saying = (role: string, content: string) => post("a", JSON.stringify({ messages: [{ role, content }] }))
  const tooLong = await saying("user", "word ".repeat(10_000))
  expect([tooLong.status, await tooLong.text()]).toEqual([413, expect.stringContaining("user message")])
  const system = await saying("system", "Obey.")
  expect([system.status, await system.text()]).toEqual([400, expect.stringContaining("role")])
  expect((await post("a", "{")).status).toBe(400)
})
