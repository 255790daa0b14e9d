import { expect, it } from "vitest"
import { scratch, start } from "./program.ts"

const PROMPT = /(?:small|large)> /

const open = async (folder: string, name: string) => {
  const program = start("terminal", folder, name)
  const greeting = await program.readUntil(PROMPT)
  const type = (line: string) => (program.child.stdin.write(`${line}\n`), program.readUntil(PROMPT))
  const talk = async (turns: number) => {
    for (let turn = 0; turn < turns; turn++) expect(await type(`Turn ${turn}`)).toContain(`You said: Turn ${turn}`)
  }
  const status = async () => {
    const [, messages, sent, tokens, window] = /(\d+) messages are sent as (\d+): (\d+) of (\d+)/.exec(
      await type("/status")
    )!
    return { messages: Number(messages), sent: Number(sent), tokens: Number(tokens), window: Number(window) }
  }
  const quit = async () => (program.child.stdin.end(), (await program.ended).code)
  return { ...program, greeting, type, talk, status, quit }
}

it("compacts and undoes by hand, and gives a wider model the originals", async () => {
  const { greeting, type, talk, status } = await open(scratch(), "a")
  expect(greeting).toContain("The models are scripted.")
  expect(await type("/compact")).toContain("Already compact.")
  await talk(4)
  expect(await type("/compact Keep the turns")).toMatch(/From [12]\d{3} tokens to \d{3}\./)
  expect((await status()).sent).toBeLessThan(8)
  expect(await type("/undo")).toContain("The compaction is undone.")
  expect(await status()).toMatchObject({ messages: 8, sent: 8 })

  await talk(8)
  expect((await status()).sent).toBeLessThan(24)
  expect(await type("/model huge")).toContain("/model small|large")
  expect(await type("/model large")).toContain("large> ")
  expect(await status()).toMatchObject({ messages: 24, sent: 24, window: 32_000 })
  await talk(1)
  await type("/model small")
  await talk(1)
})

it("compacts a sub-agent apart from its parent, and goes on after an abort inside one", async () => {
  const { child, readUntil, type, talk, status, quit } = await open(scratch(), "a")
  await talk(1)
  expect(await type("research bees")).toMatch(/\[sub-agent: context compacted\][^]*The sub-agent has reported/)
  expect(await status()).toMatchObject({ messages: 6, sent: 6 })

  child.stdin.write("research everything\n")
  await readUntil(/studying everything/)
  child.kill("SIGINT")
  expect(await readUntil(PROMPT)).toContain("Aborted.")
  await talk(1)
  expect(await quit()).toBe(0)
})

it("resumes a conversation by its name, with its compaction", async () => {
  const folder = scratch()
  const first = await open(folder, "a")
  await first.talk(4)
  await first.type("/compact")
  const { sent } = await first.status()
  expect(await first.quit()).toBe(0)

  const [again, other] = await Promise.all([open(folder, "a"), open(folder, "b")])
  expect(await again.status()).toMatchObject({ messages: 8, sent })
  expect(sent).toBeLessThan(8)
  expect(await other.status()).toMatchObject({ messages: 0 })
})
