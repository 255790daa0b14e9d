import { Prompt } from "effect/ai"
import { Envelope, TokenEstimator } from "pleat"

export const { count } = TokenEstimator.heuristic

export const user = (text: string) => Prompt.userMessage({ content: [Prompt.textPart({ text })] })
export const assistant = (text: string) => Prompt.assistantMessage({ content: [Prompt.textPart({ text })] })

let calls = 0

/** A call and its result. */
export const exchange = (name: string, params: unknown, result: unknown, isFailure = false): Array<Prompt.Message> => {
  const call = { id: `call-${calls++}`, name, providerExecuted: false }
  return [
    Prompt.assistantMessage({ content: [Prompt.toolCallPart({ ...call, params })] }),
    Prompt.toolMessage({ content: [Prompt.toolResultPart({ ...call, result, isFailure })] })
  ]
}

export const build = (
  unread: ReadonlyArray<Prompt.Message>,
  input: Partial<Envelope.Input> = {},
  builder = Envelope.make()
): Envelope.Envelope =>
  builder.build({
    previous: undefined,
    unread,
    visible: [],
    summary: undefined,
    pins: [],
    notes: {},
    steering: { pending: [], applied: [] },
    sessionId: undefined,
    time: 0,
    archive: undefined,
    recall: false,
    budget: 2000,
    count,
    userMessages: {},
    ...input
  })

/** The body of the section whose title contains `title`. */
export const section = ({ text }: Envelope.Envelope, title: string): string =>
  new RegExp(`<envelope_section title="[^"]*${title}[^"]*">\\n([^]*?)\\n</envelope_section>`).exec(text)?.[1] ?? ""

export const prose = (sentences: number) => "The quick brown fox jumps over the lazy dog. ".repeat(sentences)
