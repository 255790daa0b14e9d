/** The names met so far, ranked by how likely the agent is to need them again. */
import { type Ledger, likelihood } from "./ledger.ts"
import { rarity } from "./names.ts"

/** What one mention adds. A name that the agent has typed is likelier to be typed again than one that went by. */
export const Weight = { used: 3, said: 2, seen: 1 }

export interface Name {
  readonly name: string
  source: string
  weight: number
  at: number
}

export class Vocabulary {
  readonly #entries = new Map<string, Name>()
  readonly #isFile: (source: string) => boolean

  constructor(stored: Ledger["names"], isFile: (source: string) => boolean) {
    this.#isFile = isFile
    for (const { names, source } of stored) {
      for (const [name, weight, at] of names) this.#entries.set(name, { name, source, weight, at })
    }
  }

  /** A name stays with the place where it was first met, until a file is found to hold it. */
  mention(names: Iterable<string>, source: string, weight: number, at: number): void {
    const inFile = this.#isFile(source)
    for (const name of names) {
      const entry = this.#entries.get(name)
      if (entry === undefined) this.#entries.set(name, { name, source, weight, at })
      else {
        entry.weight += weight
        entry.at = at
        if (inFile && !this.#isFile(entry.source)) entry.source = source
      }
    }
  }

  /** Best first, by use and recency for the room taken. */
  ranked(now: number, limit: number): Array<Name> {
    const worth = ({ at, name, weight }: Name) => (rarity(name) * likelihood(weight, now - at)) / (name.length + 30)
    return Array.from(this.#entries.values(), (entry) => ({ entry, worth: worth(entry) }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, limit)
      .map(({ entry }) => entry)
  }
}

export const stored = (entries: ReadonlyArray<Name>): Ledger["names"] =>
  Array.from(
    Map.groupBy(entries, (entry) => entry.source),
    ([source, group]) => ({
      source,
      names: group.map(({ at, name, weight }) => [name, Math.round(weight * 100) / 100, at] as const)
    })
  )
