import { describe, expect, it } from "@effect/vitest"
import { Schema } from "effect"
import { Prompt, Tool } from "effect/ai"
import { type ModelProfile, Opaque, TokenEstimator } from "pleat"
import * as Size from "../src/Size.ts"
import { random } from "./support.ts"

const rulerFor = (facts: ModelProfile.Facts = {}, estimator = TokenEstimator.heuristic) =>
  Size.ruler(estimator, { provider: "test", model: "test", ...facts })

const ruler = rulerFor()
const file = (mediaType: string, data: Prompt.FilePart["data"]) => Prompt.filePart({ mediaType, data })
const padded = (...head: Array<string | Array<number>>) =>
  Buffer.concat([
    ...head.map((each) => (typeof each === "string" ? Buffer.from(each, "latin1") : Buffer.from(each))),
    Buffer.alloc(300_000, 7)
  ])

/** Each is 840 by 560 pixels: 30 by 20 patches. */
const images = {
  PNG: padded("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", [0, 0, 3, 72, 0, 0, 2, 48]),
  GIF: padded("GIF89a", [72, 3, 48, 2]),
  JPEG: padded([0xff, 0xd8, 0xff, 0xe1, 0, 4, 1, 1, 0xff, 0xc4, 0, 2, 0xff, 0xc2, 0, 17, 8, 2, 48, 3, 72]),
  "lossy WebP": padded("RIFF....WEBPVP8 ..........", [72, 3, 48, 2]),
  "lossless WebP": padded("RIFF....WEBPVP8L..../", [71, 195, 139, 0]),
  "extended WebP": padded("RIFF....WEBPVP8X........", [71, 3, 0, 47, 2, 0])
}

describe("media", () => {
  it("in a provider's own block costs as media, and such a block counts inside a result too", () => {
    const drawn = Opaque.part({ kind: "other", item: { result: images.PNG.toString("base64") } })
    const result = { id: "c", name: "draw", result: null, isFailure: false, providerExecuted: false }
    for (const part of [drawn, Prompt.toolResultPart({ ...result, modelOutput: [drawn] })])
      expect(ruler.part(part).tokens / 600).toBeCloseTo(1, 1)
  })

  it.each(Object.entries(images))("a %s costs by its dimensions, as bytes, base64 or a data URL", (_, bytes) => {
    const base64 = bytes.toString("base64")
    for (const data of [bytes, base64, `data:image/any;base64,${base64}`, new URL(`data:image/any;base64,${base64}`)]) {
      const size = ruler.part(file("image/any", data))
      expect([size.tokens, size.doubtful]).toEqual([600, 600])
      expect(size.bytes / base64.length).toBeCloseTo(1)
    }
  })

  it("an image that is too large, unreadable or linked costs the profile's cap", () => {
    const capped = rulerFor({ imageTokens: 500 })
    const all = [images.PNG, images.PNG.subarray(0, 18), "not base64!", "", new URL("https://example.com/a.png")]
    expect(all.map((data) => capped.part(file("image/png", data)).tokens)).toEqual([500, 500, 500, 500, 500])
  })

  it("a PDF costs by its pages, or by its size when they are compressed", () => {
    const paged = rulerFor({ pdfPageTokens: 1000 })
    const pdf = padded("%PDF-1.4 << /Type /Pages >> << /Type /Page >> << /Type/Page/Parent >>")
    expect(paged.part(file("application/pdf", pdf.toString("base64"))).tokens).toBe(2000)
    expect(paged.part(file("application/pdf", padded("%PDF-1.7"))).tokens).toBe(7000)
  })

  it("audio costs by its duration", () => {
    const tenSeconds = padded("RIFF....WAVEfmt ............", [0x30, 0x75, 0, 0]).subarray(0, 300_000)
    expect(ruler.part(file("audio/wav", tenSeconds)).tokens).toBe(320)
  })

  it("a text file costs what its text does", () => {
    const text = "Une ligne de texte, 文字. ".repeat(100)
    const expected = { tokens: ruler.part(Prompt.textPart({ text })).tokens, doubtful: 0 }
    for (const data of [text, Buffer.from(text), Buffer.from(text).toString("base64")]) {
      expect(ruler.part(file("text/plain", data))).toMatchObject(expected)
    }
  })

  it("an image in a tool's output is an image", () => {
    const data = images.PNG.toString("base64")
    const result = { id: "1", name: "look", isFailure: false, providerExecuted: false, result: { data } }
    const size = ruler.part(Prompt.toolResultPart({ ...result, modelOutput: [file("image/png", data)] }))
    expect(size.doubtful).toBe(600)
    expect(size.tokens).toBeLessThan(620)
  })
})

describe("bytes", () => {
  it("grow as UTF-8 JSON does, for any text", () => {
    const next = random(7)
    const alphabet = [...'a "\\\n\t\u0001é文😀']
    const frame = ruler.part(Prompt.textPart({ text: "" })).bytes
    for (let run = 0; run < 100; run++) {
      const text = Array.from({ length: next(50) }, () => alphabet[next(alphabet.length)]).join("")
      expect(ruler.part(Prompt.textPart({ text })).bytes - frame).toBe(Buffer.byteLength(JSON.stringify(text)) - 2)
    }
  })

  it("include an opaque item, whose tokens are what the provider said", () => {
    const size = ruler.part(Opaque.part({ kind: "compaction", item: { encrypted: "Q".repeat(50_000) }, tokens: 900 }))
    expect([size.tokens, size.doubtful]).toEqual([900, 900])
    expect(size.bytes).toBeGreaterThan(50_000)
  })
})

describe("reasoning", () => {
  const reply = (signature: string, outputTokens?: object, reasoned = true) =>
    ruler.message(
      Prompt.assistantMessage({
        content: [
          ...(reasoned ? [Prompt.reasoningPart({ text: "In short.", options: { acme: { signature } } })] : []),
          Prompt.textPart({ text: "Done." })
        ],
        options: outputTokens && { "effect/ai": { usage: { inputTokens: {}, outputTokens } } }
      })
    )

  it("is doubtful, and costs the hidden tokens that its reply reported", () => {
    expect(reply("short", { total: 5010, reasoning: 5000 }).doubtful).toBe(5000)
  })

  it("costs nothing once it has been removed", () => {
    expect(reply("", { total: 5010, reasoning: 5000 }, false).doubtful).toBe(0)
  })

  it("is otherwise bounded by both the reply's total and the size of its signature", () => {
    expect(reply("Q".repeat(50_000), { total: 1000 }).tokens).toBe(1000)
    expect(reply("Q".repeat(500), { total: 50_000 }).tokens).toBeLessThan(150)
  })
})

it("approvals are free", () => {
  expect(ruler.part(Prompt.toolApprovalRequestPart({ approvalId: "a", toolCallId: "c" }))).toEqual(Size.zero)
  expect(ruler.part(Prompt.toolApprovalResponsePart({ approvalId: "a", approved: true }))).toEqual(Size.zero)
})

describe("tools", () => {
  const long = "word ".repeat(500)
  const schema = Schema.Struct({ path: Schema.String.annotate({ description: long }) })

  it("count their description and parameters, and so does the reply's schema", () => {
    const requests = [
      { tools: [Tool.make("a", { description: long })] },
      { tools: [Tool.make("a", { parameters: schema })] },
      { tools: [Tool.dynamic("a", { parameters: { type: "object", description: long } })] },
      { tools: [], schema }
    ]
    for (const request of requests) expect(ruler.tools(request).tokens / 500).toBeCloseTo(1, 0.5)
  })

  it("are counted once though they are built for each call, and again when they change", () => {
    let counted = 0
    const spied = rulerFor({}, { count: () => ++counted })
    for (const description of ["one", "one", "one", "two"]) spied.tools({ tools: [Tool.make("a", { description })] })
    expect(counted).toBe(2)
  })
})
