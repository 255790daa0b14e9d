/** Tools with which the model searches and reads what compaction took out of its view, in its own conversation. */
import * as Tool from "effect/ai/Tool"
import * as Toolkit from "effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { TokenEstimator } from "@pleat/core/TokenEstimator"
import { Conversation, RECALL_READ, RECALL_SEARCH } from "./internal/recall/conversation.ts"
import { frame, quote } from "./internal/text.ts"
import { type Located, screened, span, textOf } from "./internal/recall/passages.ts"
import { type Hit, matcher, rank, termsOf } from "./internal/recall/ranking.ts"

/** With these defaults an answer suits the smallest windows. */
const HITS = 5
const EXCERPT_TOKENS = 60
const PAGE_TOKENS = 500
const MAX_PAGE_TOKENS = 8000
/** Characters. */
const MAX_QUERY = 400
const BEFORE_HIT = 40

const whole = (minimum: number, description: string) =>
  Schema.Int.check(Schema.isGreaterThanOrEqualTo(minimum)).annotate({ description })

/** Models often write null for what they leave out. */
const optional = <S extends Schema.Top>(schema: S) => Schema.optionalKey(Schema.NullOr(schema))

const answers = { success: Schema.String, failure: Schema.String, failureMode: "return" } as const

const Search = Tool.make(RECALL_SEARCH, {
  description: "Search the earlier messages and tool output of this conversation that you can no longer see in full.",
  parameters: Schema.Struct({
    query: Schema.String.annotate({ description: "Words, names or paths that the text contains" }),
    page: optional(whole(1, "For further results. Default 1"))
  }),
  ...answers
}).annotate(Tool.Readonly, true)

const Read = Tool.make(RECALL_READ, {
  description: "Read an earlier message of this conversation as it was, a page at a time.",
  parameters: Schema.Struct({
    message: whole(0, "Its position"),
    offset: optional(whole(0, "The character to start at. Default 0")),
    tokens: optional(whole(1, `The size of the page. Default ${PAGE_TOKENS}, at most ${MAX_PAGE_TOKENS}`))
  }),
  ...answers
}).annotate(Tool.Readonly, true)

export const toolkit = Toolkit.make(Search, Read)

const calling = Effect.flatMap(
  Effect.serviceOption(Conversation),
  Option.match({
    onNone: () =>
      Effect.fail("There is nothing to recall: this call did not pass through Pleat's compaction middleware."),
    onSome: Effect.succeed
  })
)

const passagesOf = (conversation: Conversation["Service"], batch: ReadonlyArray<Located>) =>
  Effect.mapError(screened(conversation, batch), () => "The application did not allow that text to be shown.")

const excerpt = ({ author, position, term, text }: Hit, count: (text: string) => number): string => {
  const shown = span(text, Math.max(0, text.search(term) - BEFORE_HIT), EXCERPT_TOKENS, count)
  return `message ${position}, offset ${shown.from}, from ${author}: ${quote(shown.text.replace(/\s+/g, " "))}`
}

const search = Effect.fn("Recall.search")(function* (params: Tool.Parameters<typeof Search>) {
  if (params.query.trim() === "" || params.query.length > MAX_QUERY) {
    return yield* Effect.fail(`Give a query of 1 to ${MAX_QUERY} characters.`)
  }
  const conversation = yield* calling
  const { count } = yield* TokenEstimator
  const hidden = [...conversation.messages.entries()].filter(([position]) => conversation.isHidden(position))
  if (hidden.length === 0) return "Nothing has been taken out of your view: you can see the whole conversation."

  // The original text only spares the screen needless work. All that is shown, counts and order too, comes from after it.
  const terms = termsOf(params.query)
  const anyTerm = matcher(terms)
  const candidates = hidden.filter(([, message]) => anyTerm.test(textOf(message)))
  const hits = rank(yield* passagesOf(conversation, candidates), terms, hidden.length)
  if (hits.length === 0) return "No match in the messages that are out of your view. Try other words."

  const page = params.page ?? 1
  const pages = Math.ceil(hits.length / HITS)
  if (page > pages) return yield* Effect.fail(`The last page of results is ${pages}.`)
  const lines = hits.slice((page - 1) * HITS, page * HITS).map((hit) => excerpt(hit, count))
  const heading = `Page ${page} of ${pages}, best first. Read on with ${RECALL_READ}.`
  return `${heading}\n${frame("transcript", lines.join("\n"))}`
})

const read = Effect.fn("Recall.read")(function* (params: Tool.Parameters<typeof Read>) {
  const conversation = yield* calling
  const { count } = yield* TokenEstimator
  const message = conversation.messages[params.message]
  if (message === undefined) {
    return yield* Effect.fail(`There is no such message. The last is ${conversation.messages.length - 1}.`)
  }
  const [passage] = yield* passagesOf(conversation, [[params.message, message]])
  if (passage === undefined || passage.text === "") return `Message ${params.message} has no text to show.`
  const { length } = passage.text
  const offset = params.offset ?? 0
  if (offset >= length) return yield* Effect.fail(`The offset is past the end: the message has ${length} characters.`)

  const page = span(passage.text, offset, Math.min(params.tokens ?? PAGE_TOKENS, MAX_PAGE_TOKENS), count)
  const heading = `Message ${params.message}, from ${passage.author}, characters ${page.from} to ${page.to} of ${length}.`
  const more = page.to < length ? `\nFor more, use offset ${page.to}.` : ""
  return `${heading}\n${frame("transcript", quote(page.text))}${more}`
})

export const layer = toolkit.toLayer({ [RECALL_SEARCH]: search, [RECALL_READ]: read })
