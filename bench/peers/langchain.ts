/** LangChain's `summarizationMiddleware`, called as its agent calls it before each turn. */
import { AIMessage, type BaseMessage, HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages"
import type * as Prompt from "effect/ai/Prompt"
import { summarizationMiddleware } from "langchain"
import { userText } from "../../packages/compaction/src/internal/parts.ts"
import * as Content from "../../packages/core/src/Content.ts"
import { type Peer, type Spoken, textOf } from "./peer.ts"

export interface Settings {
  readonly trigger: number
  readonly keep: number
  /** How much of what it replaces the summariser reads. LangChain's default is the last 4,000 tokens. */
  readonly reads?: number
}

export const toLangChain = (message: Spoken): BaseMessage => {
  if (message.role === "user") return new HumanMessage(textOf(message))
  if (message.role === "tool") {
    const part = message.content[0]!
    return new ToolMessage(Content.textOf(part), part.type === "tool-result" ? part.id : part.approvalId)
  }
  const calls = message.content.filter((part) => part.type === "tool-call")
  const tool_calls = calls.map(({ id, name, params }) => ({ id, name, args: Object(params) }))
  return new AIMessage({ content: textOf(message), tool_calls })
}

type Hook = (
  state: { messages: Array<BaseMessage> },
  runtime: { context: object }
) => Promise<{ messages: Array<BaseMessage> } | undefined>

export const hook = ({ trigger, keep, reads }: Settings, summarise: (prompt: string) => string) => {
  // The middleware uses nothing of a model but `invoke`.
  const middleware = summarizationMiddleware({
    model: { invoke: async (prompt: string) => new AIMessage(summarise(prompt)) },
    trigger: { tokens: trigger },
    keep: { tokens: keep },
    ...(reads !== undefined && { trimTokensToSummarize: reads })
  } as never)
  // Its type asks for an agent's whole state and runtime, of which it reads these parts.
  const beforeModel = middleware.beforeModel as unknown as Hook
  return (messages: Array<BaseMessage>) => beforeModel({ messages }, { context: {} })
}

export const langchain =
  (settings: Settings): Peer =>
  (summarise) => {
    const beforeModel = hook(settings, summarise)
    const originals = new Map<BaseMessage, Prompt.Message>()
    let state: Array<BaseMessage> = []
    return {
      append: (message) => {
        state.push(toLangChain(message))
        originals.set(state.at(-1)!, message)
      },
      view: async () => {
        state = (await beforeModel(state))?.messages.filter((each) => !RemoveMessage.isInstance(each)) ?? state
        for (const each of state) if (!originals.has(each)) originals.set(each, userText(each.text))
        return state.map((each) => originals.get(each)!)
      }
    }
  }
