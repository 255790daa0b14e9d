/** Compaction by OpenAI. It answers with a list of items, all of which are replayed as they came. */
import * as Content from "@pleat/core/Content"
import * as Opaque from "@pleat/core/Opaque"
import * as Response from "effect/ai/Response"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { type Http, unusable } from "../http.ts"
import { Transcript } from "../parts.ts"
import type { Compactor } from "../provider.ts"
import { authorOf, decodeItem, Item, opaque } from "./items.ts"
import { Usage, usageOf } from "./reply.ts"
import { compactRequest, type Settings } from "./request.ts"

const Compacted = Schema.Struct({ output: Schema.Array(Schema.JsonObject), usage: Usage })

const readItem = Schema.decodeUnknownOption(Item)

const textOf = (item: Schema.JsonObject): string =>
  Option.match(readItem(item), { onNone: () => "", onSome: (read) => decodeItem(read).map(Content.textOf).join("\n") })

export const compactor = (http: Http, settings: Settings): Compactor => ({
  options: settings.tuning.filter((key) => key === "reasoningEffort"),
  keepsReasoning: false,
  compact: Effect.fnUntraced(function* (call) {
    const { output, usage } = yield* http.json(compactRequest(call, settings), Compacted)
    const summary = output.findLast((item) => opaque(item).kind === "compaction")
    if (summary === undefined) return yield* unusable("the compaction holds no summary")

    const system = new Set(call.messages.flatMap((message) => (message.role === "system" ? [message.content] : [])))
    const window = new Transcript()
    for (const item of output) {
      const text = textOf(item)
      // The system prompt is sent anew ahead of every window. A kept copy would repeat it once more with each compaction.
      if ((item.role === "system" || item.role === "developer") && system.has(text)) continue
      const tokens = item === summary ? usage?.output_tokens : undefined
      window.add(authorOf(item), [Opaque.part({ ...opaque(item), ...(tokens ? { tokens } : {}) }, text)])
    }
    return { messages: window.prompt.content, usage: new Response.Usage(usageOf(usage)) }
  })
})
