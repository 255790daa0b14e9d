/** The lists in a summary's Markdown sections, merged with those of earlier summaries. */
import { type Ledger, newest } from "./ledger.ts"

const NOTHING =
  /^\W*(?:none|n\/a|nothing|no (?:constraints|open questions))(?: (?:yet|so far|was|were|explicitly|stated|given|specified|mentioned|noted|known|identified|provided|recorded|at this time|to verify))*\W*$/i

/** The items under a heading. An indented line continues an item. */
const itemsUnder = (summary: string, heading: string): Array<string> => {
  const section = summary.split(/^#{1,2} +/m).find((each) => each.slice(0, heading.length).toLowerCase() === heading)
  return (section ?? "")
    .split(/\n(?=\S)/)
    .slice(1)
    .map((item) =>
      item
        .replace(/^(?:[-*+]|\d+[.)]) +(?:\[ \] )?/, "")
        .replace(/\s+/g, " ")
        .trim()
    )
    .filter((item) => item !== "" && !item.startsWith("#") && !NOTHING.test(item))
}

/** Constraints and facts add up. Questions and to-dos get settled, so the newest summary with sections is right. */
export const merge = (before: Ledger["summarised"], summary: string, characters: number): Ledger["summarised"] => {
  const bounded = (items: ReadonlyArray<string>) => newest(items, characters, (item) => item.length)
  const added = (old: ReadonlyArray<string>, heading: string) => {
    const items = new Set(itemsUnder(summary, heading))
    return bounded([...old.filter((item) => !items.has(item)), ...items])
  }
  const settled = (old: ReadonlyArray<string>, heading: string) =>
    /^#{1,2} +(?:goal|progress|next steps|open questions|to verify)/im.test(summary)
      ? bounded(itemsUnder(summary, heading))
      : old
  return {
    constraints: added(before.constraints, "constraints"),
    facts: added(before.facts, "critical context"),
    openQuestions: settled(before.openQuestions, "open questions"),
    toVerify: settled(before.toVerify, "to verify")
  }
}
