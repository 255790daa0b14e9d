/** An HTTP server on loopback that lasts for a scope. */
import { Effect } from "effect"
import { createHash } from "node:crypto"
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"

export interface Received<Body> {
  readonly path: string
  readonly headers: IncomingHttpHeaders
  readonly body: Body
}

export const serve = <Body>(handle: (request: Received<Body>, response: ServerResponse) => unknown) =>
  Effect.gen(function* () {
    const requests: Array<Received<Body>> = []
    const server = createServer(async (incoming, response) => {
      const request = { path: incoming.url!, headers: incoming.headers, body: (await json(incoming)) as Body }
      requests.push(request)
      handle(request, response)
    })
    yield* Effect.acquireRelease(
      Effect.callback<void>((resume) => void server.listen(0, "127.0.0.1", () => resume(Effect.void))),
      () => Effect.sync(() => server.close().closeAllConnections())
    )
    return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests }
  })

export const sse = (events: ReadonlyArray<{ readonly type: string }>) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("")

export const sendJson = (response: ServerResponse, body: unknown, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body))

export const sendEvents = (response: ServerResponse, events: ReadonlyArray<{ readonly type: string }>) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(sse(events))

class Refusal extends Error {}

export function insist(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Refusal(message)
}

/** A server that answers 400 to whatever `handle` refuses, and keeps the reasons. */
export const serveStrictly = <Body>(handle: Parameters<typeof serve<Body>>[0]) => {
  const refusals: Array<string> = []
  const listening = serve<Body>((request, response) => {
    try {
      handle(request, response)
    } catch (error) {
      const message = error instanceof Refusal ? error.message : String(error)
      refusals.push(message)
      sendJson(response, { type: "error", error: { type: "invalid_request_error", message } }, 400)
    }
  })
  return Effect.map(listening, (server) => ({ ...server, refusals }))
}

export const digest = (...values: ReadonlyArray<unknown>) =>
  createHash("sha1").update(JSON.stringify(values)).digest("hex")

export const tokensIn = (text: string) => Math.ceil(text.length / 4)

/** In two, for streaming. */
export const halves = (text: string) => {
  const letters = [...text]
  return [letters.slice(0, letters.length / 2).join(""), letters.slice(letters.length / 2).join("")]
}

export const SUMMARY =
  "## Goal\nRead every page.\n\n## Progress\nThe earlier pages are read.\n\n## Next steps\nRead on."

/** What both stand-in models do: read pages, now and then two at once, and answer at every ninth step. */
export const pagesAt = (step: number): ReadonlyArray<number> =>
  step % 9 === 0 ? [] : step % 4 === 0 ? [step, -step] : [step]
