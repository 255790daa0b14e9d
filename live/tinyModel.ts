/**
 * A one-block llama model in GGUF, small enough to generate. It spends about one token on a byte, and answers anything
 * with a short run of random letters, so a real server can be tested without a download.
 */

const WIDTH = 32
const ALIGNMENT = 32
const LETTERS = "abcdefghijklmnopqrstuvwxyz".split("")
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`)
const VOCABULARY = ["<unk>", "<s>", "</s>", ...BYTES, ...LETTERS, "▁"]
const END = VOCABULARY.indexOf("</s>")

const u32 = (n: number) => Buffer.from(Uint32Array.of(n).buffer)
const u64 = (n: number) => Buffer.from(BigUint64Array.of(BigInt(n)).buffer)
const f32 = (n: number) => Buffer.from(Float32Array.of(n).buffer)
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT)

/** GGUF's numbers for the types of metadata. */
const Type = { u32: 4, i32: 5, f32: 6, text: 8, array: 9 }
const count = (n: number) => [u32(Type.u32), u32(n)]
const name = (value: string) => [u32(Type.text), text(value)]
const list = (type: number, items: Array<Buffer>) => [u32(Type.array), u32(type), u64(items.length), ...items]

/** Unknown, control, byte or normal. */
const kindOf = (token: string, id: number) => (id === 0 ? 2 : id < 3 ? 3 : BYTES.includes(token) ? 6 : 1)

const metadata = Object.entries({
  "general.architecture": name("llama"),
  "llama.context_length": count(32_768),
  "llama.embedding_length": count(WIDTH),
  "llama.feed_forward_length": count(WIDTH),
  "llama.block_count": count(1),
  "llama.attention.head_count": count(1),
  "llama.attention.layer_norm_rms_epsilon": [u32(Type.f32), f32(1e-5)],
  "tokenizer.ggml.model": name("llama"),
  "tokenizer.ggml.tokens": list(Type.text, VOCABULARY.map(text)),
  "tokenizer.ggml.token_type": list(Type.i32, VOCABULARY.map(kindOf).map(u32))
})

const tensor = (label: string, shape: Array<number>, valueAt: (row: number, column: number) => number) => {
  const length = WIDTH * (shape[1] ?? 1)
  const values = Float32Array.from({ length }, (_, i) => valueAt(Math.floor(i / WIDTH), i % WIDTH))
  return { label: `${label}.weight`, shape, data: aligned(Buffer.from(values.buffer)) }
}

const isLetter = (id: number) => /^[a-z]$/.test(VOCABULARY[id]!)

/**
 * The block adds nothing, so the next token depends on the last alone: column 0 is set by every token and favours the
 * letters, and column 1 is set by a letter and favours the end. A reply is therefore never empty.
 */
const embedding = (id: number, column: number) => Number(column === 0 || (column === 1 && isLetter(id)))
const output = (id: number, column: number) => 5 * Number(column === 0 ? isLetter(id) : column === 1 && id === END)

const tensors = [
  tensor("token_embd", [WIDTH, VOCABULARY.length], embedding),
  tensor("output", [WIDTH, VOCABULARY.length], output),
  ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((label) => tensor(label, [WIDTH], () => 1)),
  ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((label) =>
    tensor(`blk.0.${label}`, [WIDTH, WIDTH], () => 0)
  )
]

export const tinyModel = (): Buffer => {
  let offset = 0
  const header: Array<Buffer> = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)]
  for (const [key, value] of metadata) header.push(text(key), ...value)
  for (const { label, shape, data } of tensors) {
    const float32 = u32(0)
    header.push(text(label), u32(shape.length), ...shape.map(u64), float32, u64(offset))
    offset += data.length
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...tensors.map(({ data }) => data)])
}
