/** Rungs 2 and 3: has the provider, or a summariser, write what will stand for the folded messages. */
import * as Calibration from "@pleat/core/Calibration"
import type { Tuning } from "@pleat/core/CallSettings"
import * as ModelProfile from "@pleat/core/ModelProfile"
import * as Size from "@pleat/core/Size"
import * as Effect from "effect/Effect"
import * as Struct from "effect/Struct"
import { noUsage, type Shape, type Stamp, type Usage } from "../../Artifact.ts"
import { SummaryRejected, UnsupportedOption } from "../../CompactionError.ts"
import type { SummaryError } from "../../Summarizer.ts"
import * as Cut from "../ladder/cut.ts"
import { forkOf } from "./fork.ts"
import type { Room } from "../ladder/room.ts"
import { circumstances, writtenUnder } from "../thread/select.ts"
import { type Line, makeLine, timed } from "./line.ts"
import { instruction, withoutRepeats } from "./wording.ts"
import { headAndEnd } from "../text.ts"
import { screen } from "../call/screen.ts"
import type { Turn } from "../call/turn.ts"
import * as Usages from "./usage.ts"

/** What a manual compaction can ask for. */
export interface Wishes extends Tuning {
  readonly instructions?: string | undefined
  readonly nativeOnly?: boolean | undefined
  /** Summarise even when there is nothing to gain. */
  readonly always?: boolean | undefined
}

/** A summary, or a provider's window, for the history as far as `seen`. */
export interface Note extends Pick<Shape, "summary" | "native"> {
  readonly seen: Stamp
  readonly usage: Usage
  readonly skipped: number
}

export interface Order {
  readonly cut: number
  readonly wishes?: Wishes | undefined
  /** An earlier note to build on, in place of the summary in force. */
  readonly after?: Note | undefined
  readonly mayFork: boolean
}

const OPTIONS = ["instructions", "maxOutputTokens", "reasoningEffort", "verbosity"] as const

const remembering = <A extends object>(written: A, under: string | undefined): A => {
  if (under !== undefined) writtenUnder.set(written, under)
  return written
}

const natively = (turn: Turn, order: Order, line: Line): Effect.Effect<Note, SummaryError> => {
  const { engine, call, view, thread } = turn
  const { native, options } = engine
  const format = call.profile.opaqueFormat
  const instructions = [options.summary?.instructions, order.wishes?.instructions].filter(Boolean).join("\n\n")
  const asked = { ...Struct.pick(order.wishes ?? {}, OPTIONS), instructions: instructions || undefined }
  const cut = Cut.beforeReply(turn, order.cut)
  const size = Size.add(Size.add(turn.fixed, view.overhead), Cut.sizeBetween(turn, 0, cut))
  const { tokens } = Calibration.count(turn.rapport.calibration, size, turn.anchorOf(view))
  const possible =
    cut > view.shape.cut &&
    tokens >= (native?.minTokens ?? 0) &&
    tokens <= 0.98 * turn.budget.limit &&
    size.bytes <= turn.budget.maxBytes
  // The provider would not see messages that were dropped with no summary.
  if (native === undefined || format === undefined || !possible || !isCovered(view.shape)) {
    return Effect.fail(new UnsupportedOption({ option: "nativeOnly" }))
  }
  const refused = OPTIONS.find((option) => asked[option] !== undefined && !native.options.includes(option))
  if (refused !== undefined) return Effect.fail(new UnsupportedOption({ option: refused }))

  const [request, seen, under] = [turn.requestOf(view, cut), thread.history.stamp(cut), circumstances(turn, cut)]
  return Effect.gen(function* () {
    line.model = ModelProfile.key(call.profile)
    const window = yield* timed(
      turn,
      Effect.flatMap(call.inspect(request), (each) => native.compact(each, asked))
    )
    line.usage = Usages.add(line.usage, Usages.ofCall(window.usage))
    if (window.messages.length === 0) return yield* new SummaryRejected({ reason: "empty" })
    if (!order.wishes?.always && Size.sum(window.messages, turn.ruler.message).tokens >= size.tokens) {
      return yield* new SummaryRejected({ reason: "not-smaller" })
    }
    const summary = window.summary ? remembering({ text: window.summary, through: cut }, under) : view.shape.summary
    return {
      seen,
      summary,
      native: remembering({ format, messages: window.messages }, under),
      usage: line.usage,
      skipped: 0
    }
  })
}

/** The view shows all that is known of what it has folded. */
const isCovered = ({ cut, summary, native }: Shape) =>
  native !== undefined || ((summary?.through ?? 0) >= cut && summary?.keep === undefined)

const locally = (turn: Turn, room: Room, order: Order, line: Line): Effect.Effect<Note, SummaryError> => {
  const { engine, view, body, thread, ruler, ratio } = turn
  const { wishes = {} } = order
  const previous = order.after?.summary ?? view.shape.summary
  const from = Math.min(previous?.through ?? 0, order.cut)
  const maxTokens = Math.min(wishes.maxOutputTokens ?? Infinity, turn.budget.summary)
  const wording = { ...engine.wording, instructions: [...engine.wording.instructions, wishes.instructions] }
  const asking = instruction(wording, Math.min(maxTokens, room.summary))
  // A change of effort or verbosity loses the cache.
  const mayFork = order.mayFork && isCovered(view.shape) && !order.after && !wishes.reasoningEffort && !wishes.verbosity
  const fork = mayFork ? forkOf(turn, order.cut, asking) : undefined
  const count = (text: string) => Math.ceil(ruler.text(text) * ratio)
  const replaces = turn.weigh(Size.add(view.overhead, Cut.sizeBetween(turn, 0, fork?.length ?? order.cut)))
  // Worked out now, since the thread moves on while a background pass runs.
  const ifForked = fork && { seen: thread.history.stamp(fork.length), under: circumstances(turn, fork.length) }
  const through = Math.max(order.cut, previous?.through ?? 0)
  const inherited = previous && writtenUnder.has(previous) ? circumstances(turn, through) : undefined
  const ifFlattened = { seen: thread.history.stamp(through), under: inherited }

  return Effect.gen(function* () {
    const written = yield* engine.summarizer.summarize({
      previous: previous?.text,
      messages: Effect.suspend(() =>
        screen(
          turn,
          body.slice(from, order.cut).filter(({ role }) => role !== "system")
        )
      ),
      fork: fork?.request,
      instruction: asking,
      limit: turn.budget.limit,
      count,
      resultChars: engine.options.summary?.resultChars ?? 2_000,
      send: line.send
    })
    const whole = withoutRepeats(written.text)
    if (whole === "") return yield* new SummaryRejected({ reason: "empty" })
    if (!wishes.always && count(whole) >= replaces) return yield* new SummaryRejected({ reason: "not-smaller" })
    const text = headAndEnd(whole, Math.floor((whole.length * maxTokens) / count(whole))).toWellFormed()
    const { seen, under } = (written.forked && ifForked) || ifFlattened
    return {
      seen,
      summary: remembering({ text, through: seen.length }, under),
      usage: Usages.add(line.usage, order.after?.usage ?? noUsage),
      skipped: (written.skipped ?? 0) + (order.after?.skipped ?? 0)
    }
  })
}

/** Reads the thread at once. The work that it returns no longer does, so it can run in the background. */
export const write = (turn: Turn, room: Room, order: Order) => {
  const line = makeLine(turn, order.wishes ?? {})
  const { nativeOnly } = order.wishes ?? {}
  const rungs = [
    ...(nativeOnly || turn.engine.options.native !== false ? [natively(turn, order, line)] : []),
    ...(nativeOnly ? [] : [locally(turn, room, order, line)])
  ]
  return {
    /** The model that was asked last. */
    model: () => line.model,
    work: turn.engine.summaryPermits.withPermit(Effect.firstSuccessOf(rungs)).pipe(
      Effect.tap(() => Effect.sync(() => (turn.thread.failures = 0))),
      Effect.withSpan("pleat.compaction.summarize")
    )
  }
}
