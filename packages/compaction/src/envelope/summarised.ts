/** The lists in a summary's Markdown sections, merged with those of earlier summaries. */
import { type Ledger, newest } from "./ledger.ts"

const NOTHING = /^\W*(?:none|n\/a|nothing)(?: yet| so far)?\W*$/i

/** The items under a heading, or undefined if there is no such heading. An indented line continues an item. */
const itemsUnder = (summary: string, heading: string): Array<string> | undefined => {
  const section = summary.split(/^#{1,2} +/m).find((each) => each.slice(0, heading.length).toLowerCase() === heading)
  return section
    ?.split(/\n(?=\S)/)
    .slice(1)
    .map((item) =>
      item
        .replace(/^(?:[-*+]|\d+[.)]) +(?:\[ \] )?/, "")
        .replace(/\s+/g, " ")
        .trim()
    )
    .filter((item) => item !== "" && !item.startsWith("#") && !NOTHING.test(item))
}

/** Constraints and facts add up. Questions and to-dos get settled, so the newest summary that lists them is right. */
export const merge = (before: Ledger["summarised"], summary: string, characters: number): Ledger["summarised"] => {
  const bounded = (items: ReadonlyArray<string>) => newest(items, characters, (item) => item.length)
  const added = (old: ReadonlyArray<string>, heading: string) => {
    const items = new Set(itemsUnder(summary, heading))
    return bounded([...old.filter((item) => !items.has(item)), ...items])
  }
  return {
    constraints: added(before.constraints, "constraints"),
    facts: added(before.facts, "critical context"),
    openQuestions: bounded(itemsUnder(summary, "open questions") ?? before.openQuestions),
    toVerify: bounded(itemsUnder(summary, "to verify") ?? before.toVerify)
  }
}
