/** The two pages that people and agents read. */
import { withoutSecrets } from "@pleat/compaction/internal/envelope/secrets"
import type { Snapshot } from "./documents.ts"

export const MARK = "<!-- Pleat rewrites this file while it begins with this line. Folder: "

export const PAGES = ["progress.md", "compaction_summary.md"] as const
export type Page = (typeof PAGES)[number]

/** The first line of a page of the session in `folder`. */
export const firstLine = (folder: string): string => `${MARK}${folder} -->\n`

const list = (items: ReadonlyArray<string> = []) => items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n")

const summaryOf = ({ native, summary }: Snapshot) =>
  summary?.replace(/^#{1,2}(?= )/gm, "###") ??
  (native ? "The provider compacted this conversation, and only the provider can read its summary." : undefined)

const sections = (page: Page, { envelope }: Snapshot): Record<string, string | undefined> =>
  page === "progress.md"
    ? {
        Objective: envelope?.objective,
        "Key facts": list(envelope?.facts.map(({ source, text }) => `${text} (source: ${source})`)),
        "Files changed": list(envelope?.filesChanged),
        "Files read": list(envelope?.filesRead)
      }
    : {
        Constraints: list(envelope?.constraints),
        "Open questions": list(envelope?.openQuestions),
        "To verify": list(envelope?.toVerify)
      }

/** These files get printed, and a control character would act on the terminal. */
const CONTROL = /[^\P{Cc}\n\t]/gu

export const render = (page: Page, folder: string, snapshot: Snapshot): string => {
  const body = Object.entries({ Summary: summaryOf(snapshot), ...sections(page, snapshot) })
    .map(([title, text]) => `## ${title}\n\n${withoutSecrets((text || "None.").replace(CONTROL, ""))}\n`)
    .join("\n")
  const title = page === "progress.md" ? "Progress" : "Compaction summary"
  const session = JSON.stringify(snapshot.sessionId).replace(CONTROL, "")
  return `${firstLine(folder)}# ${title}\n\n- Session: ${session}\n- Time: ${new Date(snapshot.time).toISOString()}\n\n${body}`
}
