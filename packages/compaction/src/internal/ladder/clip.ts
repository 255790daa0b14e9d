/** Rung 5: shortens the largest parts to their head and end. */
import * as Content from "@pleat/core/Content"
import * as Size from "@pleat/core/Size"
import type { Edit } from "../../Artifact.ts"
import * as Edits from "../view/edit.ts"
import { editable } from "../view/editable.ts"
import { stubFor } from "./mask.ts"
import type { Turn } from "../call/turn.ts"
import type { View } from "../view/view.ts"

/** In tokens. A part is never clipped further: its marker would be as long. */
const LEAST = 48

/**
 * Lowers one ceiling over all parts until the request is down to `goal`. If it never is, the highest ceiling at which
 * it fits; failing that, the lowest.
 */
export const clip = (turn: Turn, view: View, goal: number): View => {
  const parts = editable(turn, view.shape).map((each) => ({
    ...each,
    weight: turn.weigh(turn.ruler.part(each.content))
  }))
  const under = (ceiling: number): View => {
    const edits = parts
      .filter(({ weight }) => weight > ceiling + LEAST)
      .map(({ weight, ...each }): Edit => {
        if (each.content.type === "file") return stubFor(turn, each)
        const text = Content.textOf(each.content)
        const media = Size.sum(Content.filesOf(each.content), turn.ruler.part)
        const share = Math.min(1, ceiling / Math.max(1, weight - turn.weigh(media)))
        return { message: each.message, part: each.part, keep: Math.floor(text.length * share), recall: turn.hasRecall }
      })
    if (edits.length === 0) return view
    return turn.viewOf({ ...view.shape, edits: Edits.merge(view.shape.edits, edits), staleReasoning: turn.body.length })
  }
  const least = under(LEAST)
  const target = turn.load(least) <= goal ? goal : Infinity
  const spare = Math.min(target, turn.budget.limit) - turn.load(least)
  for (
    let ceiling = Math.min(spare, turn.budget.trigger) + LEAST;
    ceiling > LEAST && turn.fits(least);
    ceiling *= 0.85
  ) {
    // Building a view reads all that it keeps, so a ceiling that is plainly too high is not tried.
    const kept = parts.reduce(
      (total, { weight }) => total + (weight > 2 * LEAST ? Math.min(weight, ceiling) - LEAST : 0),
      0
    )
    if (kept > spare) continue
    const clipped = under(ceiling)
    if (turn.fits(clipped) && turn.load(clipped) <= target) return clipped
  }
  return least
}
