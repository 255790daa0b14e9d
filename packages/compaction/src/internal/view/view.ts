/**
 * What is sent in place of the history: an opening that stands for what was folded, then the rest in steps. It is
 * kept up to date at its end, so a call pays only for what is new.
 */
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import * as Size from "@pleat/core/Size"
import * as Prompt from "effect/ai/Prompt"
import type { Edit, Shape } from "../../Artifact.ts"
import * as Edits from "./edit.ts"
import { repair, type Rules } from "./repair.ts"
import { sameOptions } from "../sameness.ts"
import { summaryMessage } from "../summary/wording.ts"

type Messages = ReadonlyArray<Prompt.Message>

export const untouched: Shape = { cut: 0, kept: [], edits: [], staleReasoning: 0 }

/** The unit that no cut splits: an assistant turn with its results and approvals, or any other single message. */
export interface Step {
  readonly start: number
  readonly end: number
  readonly size: Size.Size
  /** The view up to and including this step. */
  readonly total: Size.Size
  /** Assistant turns, up to and including this step. */
  readonly replies: number
  /** This step and all before it are sent as the caller gave them. */
  readonly intact: boolean
  /** The last step so far that holds the provider's own compaction. The provider reads nothing before it. */
  readonly restart: number
  /** Absent when the step is sent as the caller gave it. */
  changed?: { readonly from: Messages; readonly to: Messages } | undefined
}

export interface Style {
  readonly ruler: Size.Ruler
  readonly opaqueFormat: string | undefined
  /** Reasoning before this position is left out. */
  readonly staleReasoning: number
  readonly cacheMark: boolean
}

const endOfStep = (body: Messages, start: number): number => {
  if (body[start]!.role !== "assistant") return start + 1
  let end = start
  while (body[end]?.role === "assistant") end++
  for (let at = end; at < body.length && body[at]!.role !== "assistant"; at++)
    if (body[at]!.role === "tool") end = at + 1
  return end
}

const holdsCompaction = (message: Prompt.Message) =>
  message.role !== "system" && message.content.some((part) => Opaque.of(part)?.kind === "compaction")

/** One that is repeated stands where it last did, since a later instruction overrules an earlier one. */
export const systemMessagesOf = (messages: Messages): Messages => {
  const newestFirst = messages.filter((message) => message.role === "system").reverse()
  return [...new Map(newestFirst.map((message) => [message.content, message])).values()].reverse()
}

const envelopeMessage = (body: Messages, { content, quoted }: NonNullable<Shape["envelope"]>) => {
  const media = quoted.flatMap((at) => Content.partsOf(body[at]!)).flatMap(Content.filesOf)
  return Prompt.userMessage({ content: [Prompt.textPart({ text: content.text }), ...media] })
}

export class View {
  readonly shape: Shape
  readonly style: Style
  readonly steps: Array<Step> = []
  /** All that stands for the folded messages: their system messages, the summary and the envelope. */
  readonly overhead: Size.Size
  readonly #opening: Array<Prompt.Message>
  readonly #envelope: Prompt.Message | undefined
  readonly #edits: Map<number, Array<Edit>>
  readonly #open: Rules["open"] = new Map()
  readonly #kept: Size.Size

  constructor(body: Messages, shape: Shape, style: Style) {
    this.shape = shape
    this.style = style
    this.#edits = Map.groupBy(shape.edits, (edit) => edit.message)
    const at = shape.envelope?.at ?? "nowhere"
    const envelope = shape.envelope && at !== "nowhere" ? [envelopeMessage(body, shape.envelope)] : []
    const system = systemMessagesOf(body.slice(0, shape.cut))
    const summary = shape.native?.messages ?? (shape.cut > 0 ? [summaryMessage(shape, style.cacheMark)] : [])
    const kept = shape.kept.map((position) => this.#send(body, position, position + 1))
    this.#opening = [
      ...system,
      ...(at === "start" ? envelope : []),
      ...summary,
      ...kept.flatMap((messages, i) => (shape.kept[i] === at ? [...envelope, ...messages] : messages))
    ]
    this.#envelope = typeof at === "number" && at >= shape.cut ? envelope[0] : undefined
    this.overhead = Size.sum([...system, ...summary, ...envelope], style.ruler.message)
    this.#kept = Size.sum(kept.flat(), style.ruler.message)
    this.update(body, 0)
  }

  /** Without the system prompt and the tools. */
  get size(): Size.Size {
    return this.steps.at(-1)?.total ?? Size.add(this.overhead, this.#kept)
  }

  /** Catches up with a history that is as before up to `unchanged`, which is not before the cut. */
  update(body: Messages, unchanged: number): void {
    // What follows the last assistant turn can still join it, so that step is looked at again.
    const settled = this.steps.findLastIndex((step) => step.end <= unchanged && body[step.start]!.role === "assistant")
    const old = this.steps.splice(Math.max(settled, 0))
    for (let start = this.steps.at(-1)?.end ?? this.shape.cut, i = 0; start < body.length; i++) {
      const end = endOfStep(body, start)
      const same = old[i]?.start === start && old[i]?.end === end && end <= unchanged
      this.steps.push(same ? old[i]! : this.#step(body, start, end))
      start = end
    }
  }

  /** The messages to send, up to the step that starts at `until`. */
  messages(head: Messages, body: Messages, until = Infinity): Array<Prompt.Message> {
    if (this.shape === untouched && until === Infinity && this.steps.at(-1)?.intact) return head.concat(body)
    const messages = [...head, ...this.#opening]
    let envelope = this.#envelope
    const at = Number(this.shape.envelope?.at)
    for (const step of this.steps) {
      if (step.start >= until) break
      if (envelope !== undefined && step.start >= at) {
        messages.push(envelope)
        envelope = undefined
      }
      if (step.changed === undefined) for (let i = step.start; i < step.end; i++) messages.push(body[i]!)
      else for (const message of this.#current(body, step, step.changed)) messages.push(message)
    }
    if (envelope !== undefined && at < until) messages.push(envelope)
    return messages
  }

  isHidden(position: number): boolean {
    return this.#edits.has(position) || (position < this.shape.cut && !this.shape.kept.includes(position))
  }

  /** A caller may move its cache markers from call to call, and a copy must not keep an old one. */
  #current(body: Messages, step: Step, changed: NonNullable<Step["changed"]>): Messages {
    if (changed.from.every((message, i) => sameOptions(message, body[step.start + i]!))) return changed.to
    step.changed = { from: body.slice(step.start, step.end), to: this.#send(body, step.start, step.end) }
    return step.changed.to
  }

  #send(body: Messages, start: number, end: number): Messages {
    const edited = body.slice(start, end).map((message, i) => {
      const edits = this.#edits.get(start + i)
      return edits === undefined ? message : Edits.apply(message, edits)
    })
    const { opaqueFormat, staleReasoning } = this.style
    return repair(edited, start, { opaqueFormat, dropReasoning: start < staleReasoning, open: this.#open })
  }

  #step(body: Messages, start: number, end: number): Step {
    const from = body.slice(start, end)
    const to = this.#send(body, start, end)
    const size = Size.sum(to, this.style.ruler.message)
    const total = Size.add(this.size, size)
    const restarts = to.some(holdsCompaction)
    const before = this.steps.at(-1)
    const intact = to.length === from.length && to.every((message, i) => message === from[i])
    return {
      start,
      end,
      size,
      total: restarts ? { ...size, bytes: total.bytes } : total,
      replies: (before?.replies ?? 0) + (from[0]!.role === "assistant" ? 1 : 0),
      intact: intact && (before?.intact ?? true),
      restart: restarts ? this.steps.length : (before?.restart ?? 0),
      changed: intact ? undefined : { from, to }
    }
  }
}
