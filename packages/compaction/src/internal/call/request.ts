/** The newest user message is not always what the user asked: programs add reminders and screenshots in that role. */
import type * as Prompt from "effect/ai/Prompt"
import { isTagged } from "../envelope/steps.ts"

const isTyped = ({ role, content }: Prompt.Message) =>
  role === "user" && content.some((part) => part.type === "text" && part.text.trim() !== "" && !isTagged(part.text))

const endsWork = ({ role, content }: Prompt.Message) =>
  role === "assistant" && !content.some((part) => part.type === "tool-call")

/** The position of the words that the work around `live` answers, or `live` if there are none still open. */
export const requestBehind = (body: ReadonlyArray<Prompt.Message>, live: number): number => {
  for (let at = live; at >= 0 && !endsWork(body[at]!); at--) if (isTyped(body[at]!)) return at
  return live
}
