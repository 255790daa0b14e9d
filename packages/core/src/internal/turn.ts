/** The wrapped model. Text, objects and streams take one path: open, settle approvals, run the hooks, send. */
import type * as AiError from "effect/ai/AiError"
import * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Stream from "effect/Stream"
import type { Call, Request } from "../Middleware.ts"
import * as Approvals from "./approvals.ts"
import { type Handlers, type Options, outcomeOf, toolList, toolRecord, untyped, type Untyped } from "./invoke.ts"
import { type Host, Passage, span } from "./passage.ts"
import { CurrentId } from "./sessionTable.ts"

const open = (host: Host, purpose: Call["purpose"], streaming: boolean) =>
  Effect.zipWith(
    CurrentId,
    Effect.interruptible(host.model.profile),
    (id, profile) =>
      new Passage(host, host.middleware, { purpose, streaming, profile, session: host.sessions.acquire(id) })
  )

const release = (host: Host, passage: Passage) => Effect.sync(() => host.sessions.release(passage.setting.session))

const close = (host: Host) => (passage: Passage, exit: Exit.Exit<unknown, unknown>) =>
  Effect.ensuring(passage.exit(exit), release(host, passage))

const resolve = ({ toolkit }: Options) => (Effect.isEffect(toolkit) ? toolkit : Effect.succeed(toolkit))

const watched =
  (passage: Passage, handlers: Handlers): Handlers["handle"] =>
  (...call) =>
    Effect.suspend(() => {
      passage.committed = true
      return handlers
        .handle(...call)
        .pipe(Effect.map(Stream.provideContext(passage.toolServices)), Effect.provideContext(passage.toolServices))
    })

const begin = Effect.fnUntraced(function* (passage: Passage, options: Options) {
  const handlers = yield* resolve(options)
  const toOptions = ({ prompt, tools, toolChoice }: Request): Options => ({
    ...options,
    prompt,
    toolChoice,
    toolkit: handlers && { tools: toolRecord(tools), handle: watched(passage, handlers) }
  })
  const asked: Request = {
    prompt: Prompt.make(options.prompt),
    tools: toolList(handlers?.tools),
    toolChoice: options.toolChoice,
    schema: options.schema
  }
  if (!Approvals.anyPending(asked.prompt.content)) return { toOptions, request: asked, settled: [] }

  const settled = yield* span("pleat.approvals", Approvals.settle(toOptions(asked)))
  // Their results are in the request from here on, so another attempt runs nothing twice.
  passage.committed = false
  const request = { ...asked, prompt: Prompt.concat(asked.prompt, Prompt.fromResponseParts(settled)) }
  return { toOptions, request, settled }
})

const generate = Effect.fnUntraced(function* (passage: Passage, options: Options, send: Untyped["generateText"]) {
  const { toOptions, request, settled } = yield* begin(passage, options)
  const response = yield* passage.run(
    request,
    (prepared) => send(toOptions(prepared)),
    (prepared, { content }) => outcomeOf(prepared, content)
  )
  response.content.unshift(...settled)
  return response
})

const stream = Effect.fnUntraced(function* (passage: Passage, options: Options, send: Untyped["streamText"]) {
  const { toOptions, request, settled } = yield* begin(passage, options)
  const attempt = Effect.fnUntraced(function* (): Effect.fn.Return<
    Stream.Stream<Response.AnyPart, AiError.AiError>,
    AiError.AiError
  > {
    const prepared = yield* passage.before(request)
    // Metadata alone is not output. It is held back, so that a failure right after it can still be retried.
    const held: Array<Response.AnyPart> = []
    let finished = false
    const finish = (parts: ReadonlyArray<Response.AnyPart>) =>
      Effect.suspend(() => (finished ? Effect.void : ((finished = true), passage.after(outcomeOf(prepared, parts)))))
    return send(toOptions(prepared)).pipe(
      Stream.chunks,
      Stream.mapEffect((parts) => {
        for (const part of parts) held.push(part)
        passage.committed ||= parts.some((part) => part.type !== "response-metadata")
        const ready = passage.committed ? held.splice(0) : []
        // A reader may stop at the finish part, so the hooks run before it is handed on.
        return ready.some((part) => part.type === "finish") ? Effect.as(finish(ready), ready) : Effect.succeed(ready)
      }),
      Stream.concat(Stream.fromEffect(Effect.map(finish([]), () => held))),
      Stream.flattenIterable,
      Stream.catch((error) => Stream.unwrap(Effect.flatMap(passage.recover(error), attempt)))
    )
  })
  return Stream.prepend(Stream.unwrap(attempt()), settled)
}, Stream.unwrap)

export const wrap = (host: Host): Untyped => {
  const inner = untyped(host.model.languageModel)
  const whole = (method: "generateText" | "generateObject") => (options: Options) =>
    span(
      "pleat.call",
      Effect.acquireUseRelease(
        open(host, "turn", false),
        (passage) => generate(passage, options, (prepared) => inner[method](prepared)),
        close(host)
      )
    )
  return {
    generateText: whole("generateText"),
    generateObject: whole("generateObject"),
    streamText: (options) =>
      Channel.acquireUseRelease(
        open(host, "turn", true),
        (passage) => Stream.toChannel(stream(passage, options, (prepared) => inner.streamText(prepared))),
        close(host)
      ).pipe(Stream.fromChannel, Stream.withSpan("pleat.call", { captureStackTrace: false }))
  }
}

/** Hands `use` what the middleware at `index` would get in a turn with this request. Nothing is sent. */
export const inspect = <A, E, R>(
  host: Host,
  index: number,
  request: Request,
  use: (request: Request, call: Call) => Effect.Effect<A, E, R>
) =>
  Effect.acquireUseRelease(
    open(host, "inspect", false),
    (passage) => Effect.flatMap(passage.before(request, index), (seen) => use(seen, passage.stages[index]!.call)),
    (passage) => release(host, passage)
  )
