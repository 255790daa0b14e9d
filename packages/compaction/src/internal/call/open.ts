/** Brings a conversation's thread up to date with a request: the history, the model, the artifact and the view. */
import * as Calibration from "@pleat/core/Calibration"
import type { Call, Request } from "@pleat/core/Middleware"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as Size from "@pleat/core/Size"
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
import { EarlierTrigger, Turn } from "./turn.ts"

const sameTools = ({ ruler, request }: Turn, tools: Request["tools"]) =>
  tools === request.tools ||
  (tools.length === request.tools.length &&
    tools.every((tool, i) => tool.name === request.tools[i]!.name) &&
    ruler.tools({ tools }).bytes === ruler.tools({ tools: request.tools }).bytes)

/**
 * After a restart something has to stand in for a report, so that the count does not jump and compact what fitted a
 * moment ago. `Chat` keeps each reply's usage in the history. Failing that, a view that was made for this model and
 * window, and has been answered since, is taken at its estimate.
 */
const recoverReport = (turn: Turn): void => {
  const { view, body, rapport, thread } = turn
  const steps = view.steps.findLastIndex((step) => body[step.start]!.role === "assistant")
  const [last, reply] = [view.steps[steps - 1], body[view.steps[steps]?.start ?? -1]]
  if (last === undefined || reply?.role !== "assistant" || last.end < (thread.artifact?.seen.length ?? 0)) return
  const { usage, modelId } = reply.options["effect/ai"] ?? {}
  const size = Size.add(turn.fixed, last.total)
  const report = { size, tokens: usage?.inputTokens.total ?? 0 }
  const plausible = Calibration.trusts(rapport.calibration, report) && report.tokens <= 1.5 * size.tokens * turn.ratio
  const sent = { request: turn.request, size, fixed: turn.fixed.tokens, time: turn.now, view, steps, last }
  if (plausible && modelId?.startsWith(turn.call.profile.model)) rapport.anchor = { sent, report }
  else if (thread.artifact?.model === rapport.model && thread.artifact.window === turn.budget.declared) {
    rapport.anchor ??= {
      sent,
      report: { size, tokens: Calibration.count(rapport.calibration, size).tokens },
      assumed: true
    }
  }
}

const open = Effect.fnUntraced(function* (engine: Engine, call: Call, request: Request, thread: Thread) {
  if (!thread.loaded && call.session.id !== undefined && engine.store === engine.common.store)
    yield* refuseMisplacedStore
  const previous = thread.rapport
  const modelSwitched = previous !== undefined && previous.model !== ModelProfile.key(call.profile)
  const rapport = (thread.rapport = previous === undefined || modelSwitched ? meet(call.profile) : previous)
  const change = thread.history.sync(request.prompt.content)
  const [now, earlier] = [yield* Clock.currentTimeMillis, yield* EarlierTrigger]
  const turn = new Turn({ engine, call, request, thread, rapport, change, modelSwitched, now, earlier })

  const resized = modelSwitched || thread.declared !== turn.budget.declared
  const rewritten = previous !== undefined && (modelSwitched || change.systemChanged || !sameTools(turn, thread.tools))
  thread.declared = turn.budget.declared
  thread.tools = request.tools
  if (call.purpose === "turn") thread.streaming = call.streaming
  if (resized) thread.outgrown.clear()
  if (modelSwitched) thread.dropPass()
  if (rewritten) rapport.answered = undefined
  if (thread.view?.style.ruler !== turn.ruler || change.unchanged < thread.view.shape.cut) thread.view = undefined
  thread.view?.update(turn.body, change.unchanged)

  // Inside a tool loop that this process has served, no other has had a reason to write.
  const mayBeBehind = !thread.loaded || change.userSpoke || change.replies > 1 || call.purpose === "inspect"
  if (thread.unsaved.length > 0) yield* call.session.unlessForgotten(Storage.catchUp(turn))
  const news = mayBeBehind && turn.sessionId !== undefined && (yield* Storage.refresh(turn))
  const widened = (news || resized || rewritten || !change.appended || change.replies > 1) && (yield* select(turn))
  if (rewritten || (widened && previous !== undefined)) yield* Reasoning.afterRewrite(turn)
  if (previous === undefined || change.replies > 1) recoverReport(turn)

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
      thread.lock.withPermits(1)
    )
  })
