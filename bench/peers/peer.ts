/** Runs another library's compactor over a recording, billed by the same provider rules and ledger as a replay. */
import * as Prompt from "effect/ai/Prompt"
import type { Recording } from "../../packages/cli/src/formats/recording.ts"
import * as Ledger from "../../packages/cli/src/replay/ledger.ts"
import { userText } from "../../packages/compaction/src/internal/parts.ts"
import * as Meter from "../../packages/providers/src/testing/internal/meter.ts"
import * as PrefixCache from "../../packages/providers/src/testing/internal/prefixCache.ts"

export type Spoken = Exclude<Prompt.Message, Prompt.SystemMessage>

interface Compactor {
  /** `tokens` is what a provider would have reported with this message as its reply. */
  readonly append: (message: Spoken, tokens: number) => void
  /** Compacts if it is due, and gives the messages to send. */
  readonly view: () => Promise<ReadonlyArray<Prompt.Message>>
}

export type Peer = (summarise: (prompt: string) => string) => Compactor

/** Both peers hold each tool result in a message of its own. */
export const separate = (message: Spoken): ReadonlyArray<Spoken> =>
  message.role === "tool" ? message.content.map((part) => Prompt.toolMessage({ content: [part] })) : [message]

export const textOf = (message: Spoken): string =>
  message.content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n")

/** No request is refused: the peers do not claim to repair a recording's faults. */
export const runPeer = async (peer: Peer, recording: Recording): Promise<Ledger.Ledger> => {
  const ledger = Ledger.make(recording)
  const meter = Meter.make({ provider: "bench", model: "bench" }, 1)
  const cache = PrefixCache.make(Infinity)
  // On the wire, parallel results share one message, so only the first pays for its framing.
  const continuations = new Set<Prompt.Message>()
  const framing = meter.message(Prompt.toolMessage({ content: [] })).tokens
  const blockOf = (message: Prompt.Message) => {
    const block = meter.message(message)
    return continuations.has(message) ? { ...block, tokens: block.tokens - framing } : block
  }
  const send = (messages: ReadonlyArray<Prompt.Message>, tools: Recording["tools"]): Ledger.Usage => {
    const blocks = [meter.tools({ prompt: Prompt.empty, tools }), ...messages.map(blockOf)]
    return { input: blocks.reduce((sum, block) => sum + block.tokens, 0), cacheRead: cache(blocks, 0) }
  }

  let summaries = 0
  const compactor = peer((prompt) => {
    ledger.summary(send([userText(prompt)], []))
    ledger.waited(ledger.points.length)
    return Ledger.filler(summaries++)
  })

  // In both libraries the system prompt is a setting of the agent, which compaction never sees.
  const system: Array<Prompt.Message> = []
  for (const [index, at] of recording.turns.entries()) {
    let tokens = ledger.points.at(-1)?.tokens ?? 0
    for (const message of recording.messages.slice(recording.turns[index - 1] ?? 0, at)) {
      tokens += meter.message(message).tokens
      if (message.role === "system") system.push(message)
      for (const [position, each] of (message.role === "system" ? [] : separate(message)).entries()) {
        if (position > 0) continuations.add(each)
        compactor.append(each, tokens)
      }
    }
    const request = [...system, ...(await compactor.view())]
    ledger.turn(request, send(request, recording.tools))
  }
  return ledger
}
