/** The wrapped model. Text, objects and streams take one path: open, settle approvals, run the hooks, send. */
import * as Prompt from "effect/ai/Prompt"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { CallSettings } from "../CallSettings.ts"
import type { Request } from "../Middleware.ts"
import * as Approvals from "./approvals.ts"
import { type Handlers, type Options, outcomeOf, toolList, toolRecord, untyped, type Untyped } from "./invoke.ts"
import { type Host, Passage } from "./passage.ts"
import { relay } from "./relay.ts"
import { CurrentId } from "./sessionTable.ts"
import { span, spanOver } from "./tracing.ts"

const open = (host: Host, method: "generate" | "stream" | "inspect") =>
  Effect.flatMap(Effect.interruptible(host.model.profile), (profile) =>
    Effect.withFiber((fiber) => {
      // A pipeline can be another's model or summariser, and then gets that one's summary calls.
      const purpose = method === "inspect" ? method : fiber.getRef(CallSettings).purpose
      const session = host.sessions.acquire(fiber.getRef(CurrentId))
      return Effect.succeed(
        new Passage(host, host.middleware, { purpose, streaming: method === "stream", profile, session })
      )
    })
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

/** `scope` closes when the stream ends, fails or is left. */
const stream = Effect.fnUntraced(function* (
  host: Host,
  options: Options,
  send: Untyped["streamText"],
  scope: Scope.Scope
) {
  const traced = yield* spanOver("pleat.call", scope)
  const passage = yield* Effect.uninterruptible(
    Effect.tap(open(host, "stream"), (opened) =>
      Scope.addFinalizerExit(scope, (exit) => traced(close(host)(opened, exit)))
    )
  )
  const { toOptions, request, settled } = yield* traced(begin(passage, options))
  return traced(relay(passage, request, settled, (prepared) => send(toOptions(prepared)), scope))
})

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
      Stream.fromChannel(
        Channel.fromTransformBracket((_, __, scope) =>
          stream(host, options, (prepared) => inner.streamText(prepared), scope)
        )
      )
  }
}

/** Opens a passage that sends nothing. */
export const inspecting = <A, E, R>(host: Host, use: (passage: Passage) => Effect.Effect<A, E, R>) =>
  Effect.acquireUseRelease(open(host, "inspect"), use, (passage) => release(host, passage))
