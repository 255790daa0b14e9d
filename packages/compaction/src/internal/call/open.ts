/** Brings a conversation's thread up to date with a request: the history, the model, the artifact and the view. */
import type { Call, Request } from "@pleat/core/Middleware"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Suppression from "../../Suppression.ts"
import type { Engine } from "../engine.ts"
import * as Reasoning from "../thread/reasoning.ts"
import { select } from "../thread/select.ts"
import * as Storage from "../thread/storage.ts"
import { meet, type Thread } from "../thread/thread.ts"
import * as Threads from "../thread/threads.ts"
import { refuseMisplacedStore } from "../wiring.ts"
import { recoverReport } from "./feedback.ts"
import { EarlierTrigger, Turn } from "./turn.ts"

const sameTools = ({ ruler, request }: Turn, tools: Request["tools"]) =>
  tools === request.tools ||
  (tools.length === request.tools.length &&
    tools.every((tool, i) => tool.name === request.tools[i]!.name) &&
    ruler.tools({ tools }).bytes === ruler.tools({ tools: request.tools }).bytes)

/** Drops what the call has outdated. `rewritten`: all that the model has cached or signed is void. */
const invalidate = (turn: Turn) => {
  const { thread, change, modelSwitched, budget, call } = turn
  const resized = modelSwitched || thread.declared !== budget.declared
  const rewritten = modelSwitched || (!change.first && (change.systemChanged || !sameTools(turn, thread.tools)))
  thread.declared = budget.declared
  thread.tools = turn.request.tools
  if (call.purpose === "turn") thread.streaming = call.streaming
  if (resized) thread.outgrown.clear()
  if (rewritten) turn.rapport.answered = undefined
  if (thread.view?.style.ruler !== turn.ruler || change.unchanged < thread.view.shape.cut) thread.view = undefined
  thread.view?.update(turn.body, change.unchanged)
  return { resized, rewritten }
}

/** Whether another process may have written since. Inside a tool loop that this one has served, none had a reason. */
const mayBeBehind = ({ thread, change, call, sessionId }: Turn): boolean =>
  sessionId !== undefined &&
  (call.purpose === "inspect" ||
    (thread.history.hasReply && (!thread.loaded || change.userSpoke || change.replies > 1)))

const open = Effect.fnUntraced(function* (engine: Engine, call: Call, request: Request, thread: Thread) {
  const previous = thread.rapport
  const storeless = engine.hasDefaultStore && call.session.id !== undefined
  if (previous === undefined && storeless) yield* refuseMisplacedStore
  const modelSwitched = previous !== undefined && previous.model !== ModelProfile.key(call.profile)
  const rapport = (thread.rapport = previous === undefined || modelSwitched ? meet(call.profile) : previous)
  const change = thread.history.sync(request.prompt.content)
  const now = yield* Clock.currentTimeMillis
  const earlier = yield* EarlierTrigger
  const turn = new Turn({ engine, call, request, thread, rapport, change, modelSwitched, now, earlier })
  const { resized, rewritten } = invalidate(turn)

  const missedTurns = change.first || change.replies > 1
  if (thread.unsaved.length > 0) yield* call.session.unlessForgotten(Storage.catchUp(turn))
  const news = mayBeBehind(turn) && (yield* Storage.refresh(turn))
  const widened = (news || resized || rewritten || missedTurns || !change.appended) && (yield* select(turn))
  if (rewritten || (widened && !change.first)) yield* Reasoning.afterRewrite(turn)
  if (missedTurns) recoverReport(turn)

  if (thread.suppression.state === "none") return turn
  const hasSucceeded = (model: string) =>
    !engine.common.denied.has(model) || (modelSwitched && model === previous.model)
  if (Suppression.isCleared(thread.suppression, { ...change, now, modelSwitched, hasSucceeded })) {
    thread.suppression = Suppression.none
  }
  return turn
})

/** Runs `use` while no other call of this conversation is being prepared. */
export const withTurn = <A, E>(
  engine: Engine,
  call: Call,
  request: Request,
  use: (turn: Turn) => Effect.Effect<A, E>,
  { lastTools = false } = {}
): Effect.Effect<A, E> =>
  Effect.suspend(() => {
    const thread = Threads.find(engine, call, request.prompt.content)
    // Half an update would leave the view out of step with the history. The store's calls in it are timed.
    return Effect.suspend(() =>
      open(engine, call, lastTools ? { ...request, tools: thread.tools } : request, thread)
    ).pipe(
      Effect.uninterruptible,
      Effect.flatMap(use),
      Effect.ensuring(Effect.sync(() => Threads.keep(engine, call, thread))),
      thread.lock.withPermit
    )
  })
