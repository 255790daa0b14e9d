/** A loopback Chat Completions server. Each user turn is answered with one tool call, and its result with a text. */
import { Effect } from "effect"
import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { text } from "node:stream/consumers"

export interface Message {
  readonly [field: string]: unknown
  readonly role: string
  readonly tool_calls?: ReadonlyArray<Record<string, unknown>>
}

export interface Body {
  readonly [field: string]: unknown
  readonly messages: ReadonlyArray<Message>
}

/** With status 200, the error is sent inside the reply or the stream. */
export interface Refusal {
  readonly status: number
  readonly body: unknown
  readonly headers?: Record<string, string> | undefined
}

export interface Behaviour {
  /** Replies for other paths. Nothing means 404. */
  readonly routes?: Record<string, (body: string) => unknown>
  readonly refuse?: (body: Body, index: number) => Refusal | undefined
  /** The messages that the model really reads. */
  readonly shorten?: (messages: Body["messages"]) => Body["messages"]
  /** Sends a reply's bytes in place of `response.end`. */
  readonly deliver?: (bytes: Buffer, response: ServerResponse) => unknown
  /** Adds what this provider puts on a reply. */
  readonly decorate?: (reply: Message, body: Body) => Message
}

export const tokensOf = (messages: Body["messages"]) => Math.ceil(JSON.stringify(messages).length / 4)

/** The tests' user messages all begin with "Task", so any other is Pleat asking for a summary. */
export const isSummary = ({ messages }: Body) =>
  messages.at(-1)!.role === "user" && !String(messages.at(-1)!.content).startsWith("Task")

const replyTo = (body: Body, index: number): Message => {
  if (isSummary(body)) return { role: "assistant", content: "## Goal\nRead every file." }
  if (!body.tools || body.messages.at(-1)!.role === "tool") return { role: "assistant", content: `Done ${index}.` }
  const call = { name: "read", arguments: JSON.stringify({ path: `file${index}.txt` }) }
  return { role: "assistant", tool_calls: [{ index: 0, id: `call_${index}`, type: "function", function: call }] }
}

export const chatServer = Effect.fnUntraced(function* (behaviour: Behaviour = {}) {
  const { routes = {}, refuse, shorten = (messages) => messages, decorate = (reply) => reply } = behaviour
  const { deliver = (bytes, response) => response.end(bytes) } = behaviour
  const requests: Array<Body> = []
  const refused: Array<Body> = []
  const others: Array<{ path: string; authorization: string | undefined }> = []

  const sendJson = (response: ServerResponse, { status, body, headers }: Refusal) =>
    deliver(
      Buffer.from(JSON.stringify(body ?? null)),
      response.writeHead(status, { "content-type": "application/json", ...headers })
    )

  const sendEvents = (response: ServerResponse, events: ReadonlyArray<unknown>) => {
    const lines = [...events.map((event) => JSON.stringify(event)), "[DONE]"].map((data) => `data: ${data}\n\n`)
    deliver(Buffer.from(lines.join("")), response.writeHead(200, { "content-type": "text/event-stream" }))
  }

  const complete = (body: Body, response: ServerResponse) => {
    const index = requests.push(body) - 1
    const head = { id: `chat_${index}`, model: body.model, created: 1, system_fingerprint: "fp" }
    const chunk = { ...head, object: "chat.completion.chunk", choices: [] }
    const refusal = refuse?.(body, index)
    if (refusal) {
      refused.push(body)
      const inStream = body.stream && refusal.status === 200
      return inStream ? sendEvents(response, [{ ...chunk, ...Object(refusal.body) }]) : sendJson(response, refusal)
    }
    const message = decorate(replyTo(body, index), body)
    const choice = { index: 0, finish_reason: message.tool_calls ? "tool_calls" : "stop" }
    const prompt_tokens = tokensOf(shorten(body.messages))
    const prompt_tokens_details = { cached_tokens: Math.floor(prompt_tokens / 2) }
    const usage = { prompt_tokens, prompt_tokens_details, completion_tokens: 9, total_tokens: prompt_tokens + 9 }
    if (body.stream)
      return sendEvents(response, [
        { ...chunk, choices: [{ ...choice, delta: message }] },
        { ...chunk, usage }
      ])
    const whole = { ...head, object: "chat.completion", choices: [{ ...choice, message }], usage }
    return sendJson(response, { status: 200, body: whole })
  }

  const server = createServer(async (request, response) => {
    const [path, raw] = [request.url!.split("?")[0]!, await text(request)]
    if (path === "/v1/chat/completions") return complete(JSON.parse(raw), response)
    others.push({ path, authorization: request.headers.authorization })
    const body = routes[path]?.(raw)
    return sendJson(response, { status: body === undefined ? 404 : 200, body })
  })
  yield* Effect.acquireRelease(
    Effect.promise(() => once(server.listen(0, "127.0.0.1"), "listening")),
    () => Effect.sync(() => server.close().closeAllConnections())
  )
  return { apiUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, refused, others }
})
