/**
 * The thread of a conversation with no id is filed under a rough print of its history. The print only suggests a
 * thread, and content decides what that thread may reuse.
 */
import * as Content from "@pleat/core/Content"
import type * as Prompt from "effect/ai/Prompt"
import type { Engine } from "../engine.ts"
import { headLength } from "../history.ts"
import { Thread } from "./thread.ts"

const mix = (print: number, value: number) => Math.imul(print ^ value, 0x01000193)

const printOf = (message: Prompt.Message): number => {
  let print = message.role.length
  for (const part of message.role === "system" ? [] : message.content) {
    const text = "id" in part ? part.id : Content.textOf(part)
    const stride = Math.ceil(text.length / 64)
    print = mix(print, text.length)
    for (let i = 0; i < text.length; i += stride) print = mix(print, text.charCodeAt(i))
  }
  return print
}

/** Of the prefix of this length. It reads only the ends, so that a call costs no more for a longer history. */
const keyOf = (body: ReadonlyArray<Prompt.Message>, length: number): string =>
  [length, ...[0, length >> 1, length - 2, length - 1].map((at) => body[at] && printOf(body[at]))].join(":")

/** A thread of its own, that starts with the same artifacts. */
const branchOf = ({ recent }: Thread): Thread => Object.assign(new Thread(), { recent })

/** The thread of the longest prefix that has one. */
const threadOf = ({ sessions }: Engine, body: ReadonlyArray<Prompt.Message>): Thread => {
  for (let length = body.length; length > 0; length--) {
    const key = keyOf(body, length)
    const [tip, seed] = [sessions.memory.get(`tip:${key}`), sessions.memory.get(`seed:${key}`)]
    if (tip instanceof Thread) return tip
    // The history has branched off after a compaction.
    if (seed instanceof Thread) return branchOf(seed)
  }
  return new Thread()
}

export const find = (engine: Engine, messages: ReadonlyArray<Prompt.Message>): Thread => {
  const { sessions } = engine
  const body = messages.slice(headLength(messages))
  const thread = threadOf(engine, body)
  if (thread.key !== undefined) sessions.memory.delete(thread.key)
  thread.key = `tip:${keyOf(body, body.length)}`
  sessions.memory.set(thread.key, thread, thread.bytes)
  return thread
}

export const keep = ({ sessions }: Engine, thread: Thread): void => {
  if (thread.key !== undefined) sessions.memory.set(thread.key, thread, thread.bytes)
}

/** Lets later branches find its newest artifact. */
export const seed = ({ sessions }: Engine, thread: Thread, length: number): void => {
  const copy = branchOf(thread)
  sessions.memory.set(`seed:${keyOf(thread.history.body, length)}`, copy, copy.bytes)
}
