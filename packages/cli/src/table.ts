/** Plain-text tables, and the numbers in them. */
export type Rows = ReadonlyArray<ReadonlyArray<string>>

export const integer = (value: number): string => Math.round(value).toLocaleString("en-US")

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`

/** The first row is the heading. The first column is aligned left, and the rest right. */
export const table = (rows: Rows): string => {
  const widths = rows[0]!.map((_, column) => rows.reduce((max, row) => Math.max(max, row[column]?.length ?? 0), 0))
  const line = (row: Rows[number]) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!))).join("   ")
  return [line(rows[0]!), line(widths.map((width) => "-".repeat(width))), ...rows.slice(1).map(line)].join("\n")
}
