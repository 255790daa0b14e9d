/** Node runs TypeScript unchecked, and a misspelt option would then silently leave its default in force. */
export const refuseUnknown = (owner: string, given: ReadonlyArray<string>, known: ReadonlyArray<string>): void => {
  const unknown = given.find((key) => !known.includes(key))
  if (unknown !== undefined) throw new TypeError(`${owner} cannot take "${unknown}". It takes ${known.join(", ")}.`)
}
