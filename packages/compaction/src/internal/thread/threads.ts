/**
 * Finds the thread of a call. A session has a few, told apart by their messages, so that a side call such as a
 * classifier's does not cost the conversation its view, its reports and its cache.
 */
import type { Call } from "@pleat/core/Middleware"
import * as Session from "@pleat/core/Session"
import type * as Prompt from "effect/ai/Prompt"
import type { Engine } from "../engine.ts"
import { headLength } from "../history.ts"
import { sameMessage } from "../sameness.ts"
import * as Nameless from "./nameless.ts"
import { Thread } from "./thread.ts"

type Messages = ReadonlyArray<Prompt.Message>

const MAX_THREADS = 4

const same = (a: Prompt.Message | undefined, b: Prompt.Message | undefined) =>
  a !== undefined && b !== undefined && sameMessage(a, b)

/** The most recently used first. */
const Slot = Session.slot<Array<Thread>>(
  "pleat/compaction",
  () => [new Thread()],
  (threads) => threads.reduce((bytes, thread) => bytes + thread.bytes, 0)
)

/** Of a call with a session id. There is always one. */
export const all = (call: Call): ReadonlyArray<Thread> => call.session.get(Slot)

/** A side call may begin as the conversation does, so the middle of the thread's history has to match too. */
const isContinued = ({ opening, history }: Thread, messages: Messages, start: number): boolean => {
  const middle = (history.body.length - 1) >> 1
  return same(opening, messages[start]) && (middle <= 0 || same(history.body[middle], messages[start + middle]))
}

export const find = (engine: Engine, call: Call, messages: Messages): Thread => {
  if (call.session.id === undefined) return Nameless.find(engine, messages)
  const threads = call.session.get(Slot)
  const start = headLength(messages)
  const [longest] = threads
    .filter((each) => isContinued(each, messages, start))
    .sort((a, b) => b.history.body.length - a.history.body.length)
  const thread =
    longest ??
    threads.find(({ opening }) => opening === undefined) ??
    Object.assign(threads[0]!.sibling(), { requested: threads.every(({ requested }) => requested) })
  thread.opening = messages[start]
  if (thread === threads[0]) return thread
  // One that never got as far as a reply goes before the least recently used.
  const unanswered = threads.findLastIndex(({ history }) => !history.hasReply)
  if (threads.includes(thread)) threads.splice(threads.indexOf(thread), 1)
  else if (threads.length === MAX_THREADS) threads.splice(unanswered, 1)[0]!.dropPass()
  threads.unshift(thread)
  return thread
}

/** Counts the thread's new size against the cap. */
export const keep = (engine: Engine, call: Call, thread: Thread): void =>
  call.session.id === undefined ? Nameless.keep(engine, thread) : call.session.set(Slot, call.session.get(Slot))
