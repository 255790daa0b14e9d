/**
 * Finds the thread of a call. A session has a few, told apart by their first message, so that a side call such as a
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

const MAX_THREADS = 4

/** The most recently used first. */
const Slot = Session.slot<Array<Thread>>(
  "pleat/compaction",
  () => [new Thread()],
  (threads) => threads.reduce((bytes, thread) => bytes + thread.bytes, 0)
)

/** Of a call with a session id. There is always one. */
export const all = (call: Call): ReadonlyArray<Thread> => call.session.get(Slot)

export const find = (engine: Engine, call: Call, messages: ReadonlyArray<Prompt.Message>): Thread => {
  if (call.session.id === undefined) return Nameless.find(engine, messages)
  const threads = call.session.get(Slot)
  const first = messages[headLength(messages)]
  const thread =
    threads.find(({ opening }) => opening && first && sameMessage(opening, first)) ??
    threads.find(({ opening }) => opening === undefined) ??
    threads[0]!.sibling()
  thread.opening = first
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
