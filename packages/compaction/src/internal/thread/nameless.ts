/**
 * The thread of a conversation with no id is filed under a rough print of its history. The print only suggests a
 * thread, and content decides what that thread may reuse.
 */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import * as Function from "effect/Function"
import type { Engine } from "../engine.ts"
import { headLength } from "../history.ts"
import { Thread } from "./thread.ts"

const mix = (print: number, value: number) => Math.imul(print ^ value, 0x01000193)

const printOf = Function.memoize((message: Prompt.Message): number => {
  let print = message.role.length
  for (const part of message.role === "system" ? [] : message.content) {
    const text = "id" in part ? part.id : Content.textOf(part)
    const stride = Math.ceil(text.length / 64)
    print = mix(print, text.length)
    for (let i = 0; i < text.length; i += stride) print = mix(print, text.charCodeAt(i))
  }
  return print
})

/** One for each prefix, by its length. */
const printsOf = (body: ReadonlyArray<Prompt.Message>): Array<number> => {
  const prints = [0x811c9dc5]
  for (const message of body) prints.push(mix(prints.at(-1)!, printOf(message)) ^ (prints.at(-1)! >>> 15))
  return prints
}

const tipKey = (prints: ReadonlyArray<number>, length: number) => `tip:${length}:${prints[length]}`
const seedKey = (prints: ReadonlyArray<number>, length: number) => `seed:${length}:${prints[length]}`

export const find = ({ sessions }: Engine, messages: ReadonlyArray<Prompt.Message>): Thread => {
  const prints = printsOf(messages.slice(headLength(messages)))
  let thread = new Thread()
  for (let length = prints.length - 1; length > 0; length--) {
    const tip = sessions.memory.get(tipKey(prints, length))
    const seed = sessions.memory.get(seedKey(prints, length))
    if (tip instanceof Thread) thread = tip
    // The history has branched off after a compaction: a thread of its own, that starts with the same artifacts.
    else if (seed instanceof Thread) thread.recent = seed.recent
    else continue
    break
  }
  if (thread.key !== undefined) sessions.memory.delete(thread.key)
  thread.key = tipKey(prints, prints.length - 1)
  sessions.memory.set(thread.key, thread, thread.bytes)
  return thread
}

export const keep = ({ sessions }: Engine, thread: Thread): void => {
  if (thread.key !== undefined) sessions.memory.set(thread.key, thread, thread.bytes)
}

/** Lets later branches find its newest artifact. */
export const seed = ({ sessions }: Engine, thread: Thread, length: number): void => {
  const copy = Object.assign(new Thread(), { recent: thread.recent })
  sessions.memory.set(seedKey(printsOf(thread.history.body), length), copy, copy.bytes)
}
