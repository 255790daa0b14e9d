/** The wrapped model. Text, objects and streams take one path: open, settle approvals, run the hooks, send. */
import type * as AiError from "effect/ai/AiError"
import * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Stream from "effect/Stream"
import { CallSettings } from "../CallSettings.ts"
import type { Request } from "../Middleware.ts"
import * as Approvals from "./approvals.ts"
import {
  errorOf,
  type Handlers,
  type Options,
  outcomeOf,
  toolList,
  toolRecord,
  untyped,
  type Untyped
} from "./invoke.ts"
import { type Host, Passage, span } from "./passage.ts"
import { CurrentId } from "./sessionTable.ts"

const open = Effect.fnUntraced(function* (host: Host, method: "generate" | "stream" | "inspect") {
  // A pipeline can be another's model or summariser, and then gets that one's summary calls.
  const purpose = method === "inspect" ? method : (yield* CallSettings).purpose
  const profile = yield* Effect.interruptible(host.model.profile)
  const session = host.sessions.acquire(yield* CurrentId)
  return new Passage(host, host.middleware, { purpose, streaming: method === "stream", profile, session })
})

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
  const toOptions = ({ prompt, tools, toolChoice, schema }: Request): Options => ({
    ...options,
    prompt,
    toolChoice,
    schema: schema ?? options.schema,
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
        const first = parts.find((part) => part.type !== "response-metadata")
        if (first?.type === "error" && !passage.committed) return Effect.fail(errorOf(first))
        passage.committed ||= first !== undefined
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
        open(host, "generate"),
        (passage) => generate(passage, options, (prepared) => inner[method](prepared)),
        close(host)
      )
    )
  return {
    generateText: whole("generateText"),
    generateObject: whole("generateObject"),
    streamText: (options) =>
      Channel.acquireUseRelease(
        open(host, "stream"),
        (passage) => Stream.toChannel(stream(passage, options, (prepared) => inner.streamText(prepared))),
        close(host)
      ).pipe(Stream.fromChannel, Stream.withSpan("pleat.call", { captureStackTrace: false }))
  }
}

/** Opens a passage that sends nothing. */
export const inspecting = <A, E, R>(host: Host, use: (passage: Passage) => Effect.Effect<A, E, R>) =>
  Effect.acquireUseRelease(open(host, "inspect"), use, (passage) => release(host, passage))
