/** Rung 1: turns old tool results and media into one-line stubs, in one batch and with no model call. */
import * as Content from "@pleat/core/Content"
import * as Size from "@pleat/core/Size"
import type { Edit } from "../../Artifact.ts"
import { guess } from "../envelope/extract.ts"
import { sizeBetween } from "./cut.ts"
import { recallHint } from "../view/edit.ts"
import { type Editable, editable } from "../view/editable.ts"
import { canonicalJson } from "../sameness.ts"
import type { Turn } from "../call/turn.ts"

/** A stub costs about this much, so a result has to be several times larger to be worth one. */
const STUB: Size.Size = { ...Size.zero, tokens: 35, bytes: 200 }
const WORTH_MASKING = 4 * STUB.tokens
/** Masks cost the same cache miss as a summary, so they must free nearly as much as one would. */
const ENOUGH = 0.8

export const stubFor = (turn: Turn, { message, part, content }: Editable, why = "removed to save space"): Edit => {
  const what =
    content.type === "file" ? `An attachment (${content.mediaType.replace(/[^\w./+-]/g, "")})` : "This output"
  return { message, part, stub: `[${what} was ${why}${recallHint(message, turn.hasRecall)}]` }
}

/** For each result that a later one makes redundant, why. */
const redundant = (parts: ReadonlyArray<Editable>): Map<Editable, string> => {
  const callKeys = new Map<string, string | undefined>()
  const lastOfCall = new Map<string, Editable>()
  const lastOfText = new Map<string, Editable>()
  const reasons = new Map<Editable, string>()
  for (const each of parts) {
    const { content } = each
    if (content.type === "tool-call") {
      // The same call again supersedes only a read. Another tool, such as a pager, may answer anew each time.
      const reads = guess({ tool: content.name, params: content.params, output: "", failed: false }).filesRead?.length
      callKeys.set(content.id, reads ? canonicalJson([content.name, content.params]) : undefined)
    }
    if (content.type !== "tool-result" || content.isFailure || each.clipped) continue
    const call = callKeys.get(content.id)
    const text = Content.filesOf(content).length === 0 ? Content.textOf(content) : undefined
    const [sameCall, sameText] = [call && lastOfCall.get(call), text && lastOfText.get(text)]
    if (sameCall) reasons.set(sameCall, "removed, since the same file was read again later")
    if (sameText) reasons.set(sameText, "removed, since a later result says the same")
    if (call) lastOfCall.set(call, each)
    if (text) lastOfText.set(text, each)
  }
  return reasons
}

/**
 * The fewest kinds of masks that free enough: repeats alone, or else also everything large before the `tail`.
 * Undefined if neither does.
 */
export const plan = (turn: Turn, tail: number): ReadonlyArray<Edit> | undefined => {
  const { mask = true } = turn.engine.options
  if (mask === false) return undefined
  const exempt = mask === true ? [] : mask.exemptTools
  const { view, ruler, body } = turn
  const parts = editable(turn, view.shape)
  // The results of the last reply are input that the model has not seen.
  const seen = body.findLastIndex((message) => message.role === "assistant")
  const maskable = parts.filter(
    ({ content, message, clipped }) =>
      message < seen &&
      !(clipped && message >= tail) &&
      (content.type === "file" || (content.type === "tool-result" && !exempt.includes(content.name))) &&
      turn.weigh(ruler.part(content)) >= WORTH_MASKING * turn.ratio
  )
  const reasons = redundant(parts)
  const repeats = maskable.filter((each) => reasons.has(each))
  const all = maskable.filter((each) => reasons.has(each) || each.message < tail)
  const suffices = (batch: ReadonlyArray<Editable>) => {
    const saved = Size.sum(batch, ({ content }) => Size.subtract(ruler.part(content), STUB))
    return batch.length > 0 && turn.weigh(saved) >= ENOUGH * turn.weigh(sizeBetween(turn, 0, tail))
  }
  if (suffices(repeats)) return repeats.map((each) => stubFor(turn, each, reasons.get(each)))
  return suffices(all)
    ? all.map((each) => stubFor(turn, each, each.message < tail ? undefined : reasons.get(each)))
    : undefined
}
