/** Rules that follow from a model's family and version, so that they also hold for its next release. */
import type { Tuning } from "@pleat/core/CallSettings"
import type { Facts, Prices } from "@pleat/core/ModelProfile"

const MINUTE = 60_000

const dollars = (input: number, output: number, cacheRead: number): Prices => ({
  input,
  output,
  cacheRead,
  cacheWrite: input * 1.25
})

/** Models that the price library does not list yet. Its own entry wins once it does. */
const UNLISTED: ReadonlyArray<readonly [prefix: string, Prices]> = [
  ["claude-opus-5-6", dollars(4, 20, 0.2)],
  ["claude-sonnet-5-6", dollars(2, 10, 0.1)],
  ["claude-fable-5-2", dollars(8, 40, 0.2)],
  ["gpt-6.1-terra", dollars(1, 5, 0.05)],
  ["gpt-6.2-sol", dollars(2, 10, 0.1)],
  ["gpt-6.2-astra", dollars(8, 40, 0.4)],
  ["gpt-6.3-astra", dollars(8, 40, 0.4)]
]

/** The value of the first step that `version` has reached. */
const since = (version: number, ...steps: Array<readonly [from: number, value: number]>) =>
  steps.find(([from]) => version >= from)?.[1]

const claude = (version: number, name: string, listedWindow?: number): Facts => {
  const imageTokens = version >= 4.7 ? 4784 : 1568
  const fourth = name.includes("opus") ? 32_000 : 64_000
  return {
    contextWindow: listedWindow ?? (version >= 4.6 ? 1_000_000 : 200_000),
    maxOutputTokens: since(version, [4.6, 128_000], [4.5, 64_000], [3.7, fourth], [3.5, 8192], [0, 4096]),
    maxRequestBytes: 32_000_000,
    tokenRatio: version >= 4.7 ? 1.55 : 1.2,
    imageTokens,
    pdfPageTokens: 3000 + imageTokens,
    reasoning: version >= (name.includes("fable") ? 5.1 : 5.5) ? "bound" : "keep",
    cacheTtlMillis: 5 * MINUTE,
    cacheSurvivesToolChoice: false
  }
}

const OPENAI: Facts = { tokenRatio: 1, reasoning: "keep", cacheTtlMillis: 5 * MINUTE, cacheSurvivesToolChoice: true }

const gpt = (version: number, name: string, listedWindow?: number): Facts => {
  const contextWindow = listedWindow ?? (version >= 6 ? 1_050_000 : version >= 5 ? 400_000 : undefined)
  const older = name.startsWith("gpt-4o") ? 16_384 : since(version, [4.5, 16_384], [4.1, 32_768], [0, 4096])
  const large = version >= 5 && contextWindow !== undefined && contextWindow >= 400_000
  return {
    ...OPENAI,
    contextWindow,
    // These keep room for the longest reply, however short a one is asked for.
    maxInputTokens: large ? contextWindow - 128_000 : undefined,
    maxOutputTokens: large ? 128_000 : older,
    // Patches times 1.2, or eight tiles. From 5.6 an image is not shrunk; this allows for a 4K screenshot.
    imageTokens: since(version, [5.6, 9800], [5, 3000], [0, 1445]),
    cacheTtlMillis: (version >= 5.6 ? 30 : 5) * MINUTE
  }
}

const gemini = (version: number, name: string, listedWindow?: number): Facts => ({
  contextWindow:
    listedWindow ?? (/-(?:pro|flash)(?!.*(?:image|tts|live))/.test(name) || version >= 4 ? 1_048_576 : undefined),
  maxOutputTokens: version >= 2.5 ? 65_536 : 8192,
  imageTokens: since(version, [3, 1120]),
  reasoning: "keep"
})

/** Each pattern captures the major and the minor version. A date is never read as either. */
const FAMILIES: ReadonlyArray<readonly [RegExp, typeof claude]> = [
  [/^claude-(?:[a-z]+-)?(\d)(?:-(\d))?(?!\d)/, claude],
  [/^gpt-([4-9])(?:\.(\d))?(?!\d)/, gpt],
  [/^o[134](?!\w)/, (_, name) => ({ maxOutputTokens: name.startsWith("o1-") ? 32_768 : 100_000, ...OPENAI })],
  [/^gemini-(\d)(?:\.(\d))?-/, gemini],
  [/^deepseek-(?:flash|v4)/, () => ({ maxOutputTokens: 384_000, reasoning: "keep" })],
  [/^deepseek-/, () => ({ reasoning: "keep" })]
]

export const familyOf = (name: string, listedWindow: number | undefined): Facts => {
  for (const [pattern, rules] of FAMILIES) {
    const found = pattern.exec(name)
    if (found === null) continue
    const prices = UNLISTED.find(([prefix]) => name.startsWith(prefix))?.[1]
    return { ...rules(Number(`${found[1]}.${found[2] ?? 0}`), name, listedWindow), prices }
  }
  return {}
}

/** Compaction and effort came with Claude 4.6. */
export const isRecentClaude = (model: string) => /claude-[a-z]+-(?:4[.-][6-9]|[5-9])(?!\d)/.test(model)

export const compactionFormOf = (model: string) =>
  isRecentClaude(model) && (/-(?:opus|sonnet|fable|haiku)-/.test(model) ? "on-demand" : "threshold")

/** Effort came with the o-series and verbosity with GPT-5. Older models, and the chat aliases, refuse them. */
export const openAiTuningOf = (model: string): ReadonlyArray<keyof Tuning> => {
  if (/^(?:ft:)?(?:gpt-[34]|chatgpt)|-chat-latest$/.test(model)) return ["maxOutputTokens"]
  return ["maxOutputTokens", "reasoningEffort", ...(/^(?:ft:)?o\d/.test(model) ? [] : (["verbosity"] as const))]
}
