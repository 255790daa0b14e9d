/** HTML and SVG from templates. Whatever is put in is escaped, unless a template made it. */
export class Markup {
  readonly source: string
  constructor(source: string) {
    this.source = source
  }
}

type Value = string | number | Markup | undefined | false | ReadonlyArray<Value>

const render = (value: Value): string => {
  if (value instanceof Markup) return value.source
  if (value === undefined || value === false) return ""
  if (typeof value === "object") return value.map(render).join("")
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

export const markup = (template: TemplateStringsArray, ...values: ReadonlyArray<Value>): Markup =>
  new Markup(template.reduce((source, text, index) => source + render(values[index - 1]) + text))
