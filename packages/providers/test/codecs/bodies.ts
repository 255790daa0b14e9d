/** Random request bodies with the faults of real ones. Whatever only one provider may read says "sealed". */
export const seeded = (seed: number) => {
  let state = seed * 7919 + 1
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit
  const pick = <A>(...choices: ReadonlyArray<A>) => choices[below(choices.length)]!
  const some = <A>(most: number, make: () => A) => Array.from({ length: below(most + 1) }, make)
  const text = () => some(3, () => pick("word", " ", "\n\n", "日本語", "🎉", '"\\', "\ud83d", "</x>")).join("")
  return {
    pick,
    some,
    text,
    several: <A>(make: () => A) => [make(), ...some(2, make)],
    id: () => pick("a", "b", "functions.read:0"),
    arguments: () => pick('{"page":1}', '{ "page" : 2 }', '{"page":', "", '"quoted"', '{"n":12345678901234567890}')
  }
}
type Random = ReturnType<typeof seeded>

const PNG = "data:image/png;base64,AQID"
const PDF = "data:application/pdf;base64,JVBERg=="
const LINK = "https://example.com/a.png"
const schema = { type: "object", properties: { page: { type: "integer" } } }

export const anthropicBody = ({ id, pick, several, some, text }: Random) => {
  const mark = () => pick(undefined, undefined, { type: "ephemeral" }, { type: "ephemeral", ttl: "1h" })
  const words = () => ({ type: "text", text: text(), cache_control: mark() })
  const plain = () =>
    pick<object>(
      words(),
      {
        type: "image",
        source: pick<object>({ type: "base64", media_type: "image/png", data: "AQID" }, { type: "url", url: LINK })
      },
      { type: "document", title: "a.pdf", source: { type: "base64", media_type: "application/pdf", data: "JVBERg==" } },
      { type: "document", source: { type: "text", media_type: "text/plain", data: "日本語" } },
      { type: "image", source: { type: "file", file_id: "sealed" }, cache_control: mark() }
    )
  const spoken = () =>
    pick<object>(
      words(),
      { type: "thinking", thinking: text(), signature: "sealed" },
      { type: "redacted_thinking", data: "sealed" },
      { type: "tool_use", id: id(), name: "read", input: { page: text() } },
      { type: "server_tool_use", id: "sealed", name: "web_search", input: {} },
      { type: "compaction", content: pick("sealed", null), encrypted_content: "sealed" }
    )
  const result = () => ({
    type: "tool_result",
    tool_use_id: id(),
    content: pick<unknown>(text(), some(2, plain)),
    is_error: pick(true, undefined)
  })
  return {
    model: "claude",
    system: several(words),
    tools: [
      { name: "read", input_schema: schema, cache_control: mark() },
      { type: "web_search_20250305", name: "web_search" }
    ],
    messages: some(12, () =>
      pick<object>(
        { role: "user", content: some(3, plain) },
        { role: "user", content: several(result) },
        { role: "assistant", content: some(4, spoken) }
      )
    )
  }
}

export const responsesBody = (random: Random) => {
  const { id, pick, several, some, text } = random
  let items = 0
  const itemId = () => `item_${items++}`
  const plain = () =>
    pick<object>(
      { type: "input_text", text: text() },
      { type: "input_image", image_url: pick(PNG, LINK), detail: pick("auto", "low") },
      { type: "input_file", filename: "a.pdf", file_data: PDF },
      { type: "input_file", file_id: "sealed" }
    )
  const sections = (type: string) => () => ({ type, text: text() })
  const written = () =>
    pick<object>({ type: "output_text", text: text(), annotations: [] }, { type: "refusal", refusal: "No." })
  const item = () =>
    pick<object | Array<object>>(
      { type: "message", role: "user", content: some(3, plain) },
      { type: "message", role: pick("system", "developer"), content: [{ type: "input_text", text: text() }] },
      { type: "message", role: "assistant", content: text(), phase: pick("commentary", undefined) },
      { type: "message", role: "assistant", id: itemId(), status: "completed", content: several(written) },
      [
        { type: "message", role: "user", content: [] },
        { type: "message", role: "assistant", content: [] },
        { type: "message", role: "user", content: [] }
      ],
      { type: "reasoning", id: itemId(), summary: some(3, sections("summary_text")), encrypted_content: "sealed" },
      { type: "reasoning", summary: some(1, sections("summary_text")), content: several(sections("reasoning_text")) },
      {
        type: "function_call",
        id: pick(itemId(), undefined),
        call_id: id(),
        name: "read",
        arguments: random.arguments()
      },
      { type: "function_call_output", call_id: id(), output: pick<unknown>(text(), some(2, plain)) },
      [
        { type: "custom_tool_call", call_id: "patch", name: "patch", input: text() },
        { type: "custom_tool_call_output", call_id: "patch", output: text() }
      ],
      { type: "compaction", encrypted_content: "sealed" },
      { type: "local_shell_call_output", id: "sealed", output: "" }
    )
  return {
    model: "gpt",
    instructions: pick(text(), undefined),
    tools: [{ type: "function", name: "read", parameters: schema }, { type: "web_search" }],
    input: some(12, item).flat()
  }
}

export const chatBody = (random: Random) => {
  const { id, pick, several, some, text } = random
  const plain = () =>
    pick<object>(
      { type: "text", text: text() },
      { type: "image_url", image_url: { url: pick(PNG, LINK), detail: pick("low", undefined) } },
      { type: "file", file: { filename: "a.pdf", file_data: PDF } },
      { type: "input_audio", input_audio: { data: "sealed", format: "wav" } }
    )
  const call = () => ({ id: id(), type: "function", function: { name: "read", arguments: random.arguments() } })
  const message = () =>
    pick<object>(
      { role: pick("system", "developer"), content: text() },
      { role: "user", content: pick<unknown>(text(), [plain(), plain()]) },
      { role: "tool", tool_call_id: id(), content: pick<unknown>(text(), some(2, plain)) },
      {
        role: "assistant",
        content: pick(text(), null),
        tool_calls: pick(several(call), undefined),
        ...pick<object>({}, { reasoning_content: "sealed" }, { reasoning: "", reasoning_details: [{ data: "sealed" }] })
      }
    )
  return {
    model: "local",
    tools: [{ type: "function", function: { name: "read", description: text(), parameters: schema } }],
    messages: some(12, message)
  }
}
