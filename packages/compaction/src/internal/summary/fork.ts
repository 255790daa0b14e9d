/** The cheapest summary request: the last request again, read from the cache, plus one instruction. */
import * as Calibration from "@pleat/core/Calibration"
import type { Request } from "@pleat/core/Middleware"
import * as Size from "@pleat/core/Size"
import * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import { userText } from "../parts.ts"
import type { Turn } from "../call/turn.ts"

/** The shortest that providers keep a prefix. */
const USUAL_TTL_MILLIS = 300_000

/** By about this much the guess at an instruction can be off. */
const SLACK_TOKENS = 16

export const cacheState = ({ call: { profile }, rapport, now }: Turn): "warm" | "expired" | "none" => {
  const { cacheTtlMillis = USUAL_TTL_MILLIS, prices } = profile
  if (cacheTtlMillis === 0 || (prices !== undefined && prices.cacheRead >= prices.input && prices.input > 0))
    return "none"
  return now - (rapport.answered?.time ?? now) < cacheTtlMillis ? "warm" : "expired"
}

const forcesCall = ({ toolChoice }: Request) =>
  toolChoice === "required" ||
  (typeof toolChoice === "object" && ("tool" in toolChoice || toolChoice.mode === "required"))

/** Undefined where a fork would miss the cache, not reach `cut`, not fit, or let the provider run a tool. */
export const forkOf = (turn: Turn, cut: number, instruction: string) => {
  const { answered, anchor, calibration } = turn.rapport
  if (answered === undefined || !turn.thread.continues(answered) || cacheState(turn) !== "warm") return undefined
  // Its summary would hold only for a history that begins with that whole request.
  if (turn.thread.history.isRestless) return undefined
  const { request, last, size } = answered
  const length = last?.end ?? 0
  // Choosing among some tools changes which are sent, and `none` would send them all.
  const canForbid =
    turn.call.profile.cacheSurvivesToolChoice === true &&
    !(typeof request.toolChoice === "object" && "oneOf" in request.toolChoice)
  if (length < cut || request.schema !== undefined || (forcesCall(request) && !canForbid)) return undefined
  if (request.tools.some((tool) => Tool.isProviderDefined(tool) && !tool.requiresHandler)) return undefined

  const asking = userText(instruction)
  const whole = Size.add(size, turn.ruler.message(asking))
  const report = anchor?.sent === answered ? anchor.report : undefined
  const { tokens, high } = Calibration.count(calibration, whole, report)
  // With a report only the instruction is a guess, and a fork that is refused falls back to a transcript.
  if ((report ? tokens + SLACK_TOKENS : high) > turn.budget.limit || whole.bytes > turn.budget.maxBytes)
    return undefined
  const prompt = Prompt.fromMessages([...request.prompt.content, asking])
  return {
    length,
    request: { ...request, prompt, toolChoice: canForbid ? "none" : request.toolChoice } satisfies Request
  }
}
