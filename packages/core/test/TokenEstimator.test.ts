import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import { readFileSync } from "node:fs"
import { TokenEstimator } from "pleat"
import { O200k } from "pleat/tokenizer"
import { random } from "./support.ts"

const { count } = TokenEstimator.heuristic
const next = random(1)
const bytes = Buffer.from(Array.from({ length: 3000 }, () => next(256)))
const file = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8")
const code = file("../src/Pipeline.ts")

const samples = {
  prose: file("../../../LICENSE"),
  code,
  "code inside JSON": JSON.stringify({ code }),
  JSON: file("../../../package.json"),
  numbers: Array.from({ length: 500 }, () => next(1e6) / 100).join(", "),
  base64: bytes.toString("base64"),
  hex: bytes.toString("hex"),
  emoji: String.fromCodePoint(...Array.from({ length: 500 }, () => 0x1f300 + next(0x300))),
  Chinese: "请先读取配置文件，然后检查测试为什么失败。如果是网络问题，就等一分钟再试，并把结果告诉我。",
  Japanese: "まず設定ファイルを読んで、テストが失敗する理由を調べてください。結果は後で教えてください。",
  Korean: "먼저 설정 파일을 읽고 테스트가 실패하는 이유를 확인한 다음 결과를 알려 주세요.",
  Russian: "Сначала прочитай файл настроек, затем выясни, почему падают тесты, и сообщи мне результат.",
  Arabic: "اقرأ ملف الإعدادات أولا ثم تحقق من سبب فشل الاختبارات وأخبرني بالنتيجة.",
  spaces: " ".repeat(10_000),
  "blank lines": "\r\n".repeat(5000),
  tabs: "\t".repeat(5000),
  padding: "A".repeat(10_000)
}

describe("the default estimator", () => {
  it.each(Object.entries(samples))("is near o200k on %s", (kind, text) => {
    const ratio = count(text) / O200k.count(text)
    expect(ratio).toBeGreaterThan(0.88)
    // Everyday Chinese words are single tokens, which only a vocabulary can tell.
    expect(ratio).toBeLessThan(kind === "Chinese" ? 1.7 : 1.25)
  })

  it("counts nothing in nothing, and a whole number in any text", () => {
    expect(count("")).toBe(0)
    for (let unit = 0; unit <= 0xffff; unit += unit < 256 ? 1 : 13) {
      const tokens = count(String.fromCharCode(unit).repeat(3))
      expect(Number.isInteger(tokens) && tokens > 0, `unit ${unit}`).toBe(true)
    }
  })

  it("samples an enormous text along its whole length", () => {
    const text = samples.prose.repeat(3000) + samples.base64.repeat(1000)
    expect(count(text) / (3000 * count(samples.prose) + 1000 * count(samples.base64))).toBeCloseTo(1, 1)
  })
})

describe("the o200k tokenizer", () => {
  it.each(["code", "JSON", "prose"] as const)("is exact on a long run of %s", (kind) => {
    expect(O200k.count(samples[kind].repeat(5))).toBe(countTokens(samples[kind].repeat(5)))
  })

  it("cuts an unbroken run without splitting a character", () => {
    expect(O200k.count("a".repeat(5_000_000))).toBe(625_000)
    expect(O200k.count(`a${"😀".repeat(5000)}`)).toBe(5001)
  })

  it("takes the name of a special token as plain text", () => {
    expect(O200k.count("<|endoftext|>")).toBeGreaterThan(1)
  })

  it.effect("replaces the default when its layer is provided", () =>
    Effect.gen(function* () {
      expect((yield* TokenEstimator.TokenEstimator).count(code)).toBe(countTokens(code))
    }).pipe(Effect.provide(O200k.layer))
  )
})
