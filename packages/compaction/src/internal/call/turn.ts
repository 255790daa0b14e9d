/** One call as compaction sees it: its thread, its budget, and the measuring of views against that budget. */
import * as Calibration from "@pleat/core/Calibration"
import * as Failure from "@pleat/core/Failure"
import type { Call, Request } from "@pleat/core/Middleware"
import * as Size from "@pleat/core/Size"
import * as Prompt from "effect/ai/Prompt"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Shape } from "../../Artifact.ts"
import * as Budget from "./budget.ts"
import { RECALL_READ } from "../recall/conversation.ts"
import type { Engine } from "../engine.ts"
import { type Change, hashOf } from "../history.ts"
import { requestBehind } from "./request.ts"
import type { Rapport, Thread } from "../thread/thread.ts"
import { systemMessagesOf, untouched, View } from "../view/view.ts"

export const EarlierTrigger = Context.Reference<number>("pleat/Compaction/EarlierTrigger", {
  defaultValue: () => Infinity
})

/** The share of the byte limit that weighs as much as the trigger. */
const BYTES_TRIGGER = 0.9
/** A live message that takes this share of the limit leaves less room beside it than its own margin of error. */
const OVERWHELMING = 0.75
/** A system prompt that holds the time changes a little on each call. That is no reason to forget a report. */
const FIXED_DRIFT_TOKENS = 32

type Opening = Pick<
  Turn,
  "engine" | "call" | "request" | "thread" | "rapport" | "change" | "modelSwitched" | "now" | "earlier"
>

export class Turn {
  readonly engine: Engine
  readonly call: Call
  readonly request: Request
  readonly thread: Thread
  readonly rapport: Rapport
  readonly change: Change
  readonly modelSwitched: boolean
  readonly now: number
  readonly earlier: number
  readonly head: ReadonlyArray<Prompt.Message>
  readonly body: ReadonlyArray<Prompt.Message>
  readonly ruler: Size.Ruler
  readonly budget: Budget.Budget
  /** The system prompt and the tools. */
  readonly fixed: Size.Size

  constructor(opening: Opening) {
    const { engine, call, thread, rapport } = opening
    this.engine = engine
    this.call = call
    this.request = opening.request
    this.thread = thread
    this.rapport = rapport
    this.change = opening.change
    this.modelSwitched = opening.modelSwitched
    this.now = opening.now
    this.earlier = opening.earlier
    this.head = thread.history.head
    this.body = thread.history.body
    this.ruler = engine.ruler(call.profile)
    this.fixed = Size.add(Size.sum(this.head, this.ruler.message), this.ruler.tools(this.request))
    this.budget = Budget.make(engine.options, call.profile, {
      learnedWindow: Math.min(
        rapport.guess?.window ?? Infinity,
        rapport.truncatesAt ?? Infinity,
        engine.common.windows.get(rapport.model) ?? Infinity
      ),
      learnedBytes: rapport.guess?.maxBytes ?? Infinity,
      earlier: opening.earlier,
      instruction: engine.instructionTokens * this.ratio * 1.25
    })
  }

  get sessionId(): string | undefined {
    return this.call.session.id
  }

  /** The model's tokens for each estimated one. */
  get ratio(): number {
    return this.rapport.calibration.ratio
  }

  /** The view in force. */
  get view(): View {
    return (this.thread.view ??= this.viewOf(this.thread.artifact ?? untouched))
  }

  get hasRecall(): boolean {
    return this.request.tools.some((tool) => tool.name === RECALL_READ)
  }

  /** The position of the live user request, or -1. */
  get live(): number {
    return this.body.findLastIndex((message) => message.role === "user")
  }

  /** What is sent word for word wherever the cut falls: the live message, and the request behind it. */
  get spared(): ReadonlyArray<number> {
    const { live, body, budget, fixed } = this
    const request = requestBehind(body, live)
    const hasRoom = request !== live && this.weigh(Size.add(fixed, this.sizeAt([request, live]))) <= budget.trigger / 2
    return (hasRoom ? [request, live] : [live]).filter((position) => position >= 0)
  }

  get pins(): ReadonlyArray<number> {
    return this.thread.controls.pins
      .filter(({ position, hash }) => position < this.body.length && hashOf(this.body[position]!) === hash)
      .map((pin) => pin.position)
  }

  /** The model refuses reasoning once anything before it has changed. */
  get bindsReasoning(): boolean {
    const { reasoning } = this.call.profile
    return (
      reasoning === "bound" ||
      this.engine.common.bound.has(this.rapport.model) ||
      (reasoning === undefined && this.thread.controls.staleReasoning !== undefined)
    )
  }

  viewOf(shape: Shape): View {
    const marked = this.thread.controls.staleReasoning
    const refused = marked !== undefined && this.thread.history.beginsWith(marked) ? marked.length : 0
    return new View(this.body, shape, {
      ruler: this.ruler,
      opaqueFormat: this.call.profile.opaqueFormat,
      staleReasoning: this.bindsReasoning ? Math.max(shape.staleReasoning, refused) : 0,
      cacheMark: this.engine.options.summary?.cacheMark ?? true
    })
  }

  requestOf(view: View, until?: number): Request {
    return { ...this.request, prompt: Prompt.fromMessages(view.messages(this.head, this.body, until)) }
  }

  sizeOf(view: View): Size.Size {
    return Size.add(this.fixed, view.size)
  }

  sizeAt(positions: ReadonlyArray<number>): Size.Size {
    return Size.sum(positions, (at) => (at < 0 ? Size.zero : this.ruler.message(this.body[at]!)))
  }

  sizeBesideLive(view: View): Size.Size {
    return Size.subtract(view.size, this.sizeAt([this.live]))
  }

  /** The last report, if `view` is the one it was made for with more appended. */
  anchorOf(view: View): Calibration.Report | undefined {
    const { anchor } = this.rapport
    const holds =
      anchor?.sent.view === view &&
      this.thread.continues(anchor.sent) &&
      Math.abs(anchor.sent.fixed - this.fixed.tokens) <= FIXED_DRIFT_TOKENS &&
      (view.steps.at(-1)?.restart ?? 0) < Math.max(1, anchor.sent.steps)
    return holds ? anchor.report : undefined
  }

  count(view: View): Calibration.Count {
    return Calibration.count(this.rapport.calibration, this.sizeOf(view), this.anchorOf(view))
  }

  /** Tokens and bytes on one scale, the model's tokens: whichever is nearer its trigger counts. */
  weigh({ tokens, bytes }: Size.Size): number {
    return Math.max(tokens * this.ratio, (bytes * this.budget.trigger) / (BYTES_TRIGGER * this.budget.maxBytes))
  }

  /** The weight of a whole request. */
  load(view: View): number {
    return Math.max(this.count(view).tokens, this.weigh({ ...this.sizeOf(view), tokens: 0 }))
  }

  /** Surely fits; or probably does, where being sure would reverse an undo, or drop everything for one new message. */
  fits(view: View): boolean {
    const { limit, maxBytes } = this.budget
    const { tokens, high } = this.count(view)
    if (this.sizeOf(view).bytes > maxBytes) return false
    if (high <= limit) return true
    if (this.call.attempt > 1) return false
    if (this.thread.isHeld && tokens <= limit) return true
    const isNew = this.body.slice(this.live).every(({ role }) => role !== "assistant")
    const live = this.sizeAt([this.live])
    const overwhelms = (this.fixed.tokens + live.tokens) * this.ratio >= OVERWHELMING * limit
    return isNew && overwhelms && tokens - live.doubtful * this.rapport.calibration.billed <= limit
  }

  /** Fails if the live request and `rest` surely do not fit. Where it is only doubtful, the provider is the judge. */
  insist(rest: Size.Size): Effect.Effect<void, Failure.RequestTooLarge> {
    const { limit, maxBytes } = this.budget
    const user = this.sizeAt([this.live])
    const whole = Size.add(Size.add(this.fixed, user), rest)
    const unit = (whole.tokens - whole.doubtful) * this.ratio > limit ? "tokens" : "bytes"
    if (unit === "bytes" && whole.bytes <= maxBytes) return Effect.void
    const of = (size: Size.Size) => Math.ceil(unit === "tokens" ? size.tokens * this.ratio : size.bytes)
    // System messages in the middle of a history are never folded, so they can come to fill the window.
    const later = rest === Size.zero ? rest : Size.sum(systemMessagesOf(this.body), this.ruler.message)
    return Effect.fail(
      new Failure.RequestTooLarge({
        unit,
        limit: unit === "tokens" ? limit : maxBytes,
        system: of(Size.add(Size.sum(this.head, this.ruler.message), later)),
        tools: of(this.ruler.tools(this.request)),
        user: of(user),
        rest: of(Size.subtract(rest, later))
      })
    )
  }
}
