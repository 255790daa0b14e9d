/** `Compactor` and `Session.forget` as promises. */
import type { Artifact } from "@pleat/compaction/Artifact"
import { NoSuchMessage } from "@pleat/compaction/CompactionError"
import * as Compactor from "@pleat/compaction/Compactor"
import type { Notes, Steering } from "@pleat/compaction/Notes"
import * as Session from "@pleat/core/Session"
import * as Toolkit from "effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import { UsageError } from "./UsageError.ts"
import * as Current from "./internal/current.ts"
import type { Host } from "./internal/host.ts"
import { callOf, type Conversation, positionsOf } from "./internal/probe.ts"
import * as Messages from "./internal/prompt.ts"
import type * as Sdk from "./internal/sdk.ts"
import * as Tools from "./internal/tools.ts"

export type { Conversation }

export type CompactOptions = Omit<Compactor.Options, "toolkit">

/** `prompt` is in the form that an AI SDK provider gets. */
type WithView<A> = A extends { readonly prompt: unknown }
  ? Omit<A, "prompt"> & { readonly prompt: Sdk.Params["prompt"] }
  : A

export interface Controls {
  /** Compacts now, whatever the floor and the suppression say. */
  readonly compact: (conversation: Conversation, options?: CompactOptions) => Promise<WithView<Compactor.Result>>
  /** Writes the summary and shows the outcome, but commits nothing. */
  readonly preview: (conversation: Conversation, options?: CompactOptions) => Promise<WithView<Compactor.Result>>
  /** Takes back the compaction in force, and holds the trigger off until a request would not fit. */
  readonly undo: (conversation: Conversation) => Promise<Artifact | undefined>
  /** Keeps `messages.at(index)` word for word through every compaction. */
  readonly pin: (conversation: Conversation, index: number) => Promise<void>
  readonly unpin: (conversation: Conversation, index: number) => Promise<void>
  /** `pins` are indexes into `messages`. */
  readonly status: (conversation: Conversation) => Promise<WithView<Compactor.Status>>
  readonly steer: (sessionId: string, change: Partial<Steering>) => Promise<Steering>
  readonly note: (sessionId: string, notes: Notes) => Promise<void>
  /** Asks for a compaction at the user's next turn, and never inside a tool loop. */
  readonly compactSoon: (sessionId: string) => Promise<void>
  /** Deletes all that is held on a conversation, in memory, store and files, and stops its background work. */
  readonly forget: (sessionId: string) => Promise<void>
}

type Services = Compactor.Compactor | Session.Sessions

export const make = (host: Host<Services>): Controls => {
  const open = async (conversation: Conversation) => {
    const { call, services } = Current.open(await callOf(conversation, host))
    const { run } = await host.enter(services, conversation.abortSignal)
    return {
      run,
      history: Messages.fromSdk(call),
      toolkit: conversation.tools && Toolkit.make(...(call.params.tools ?? []).map(Tools.fromSdk)),
      positions: positionsOf(conversation.messages, call)
    }
  }

  const compacting =
    (method: typeof Compactor.compact): Controls["compact"] =>
    async (conversation, options) => {
      const { run, history, toolkit } = await open(conversation)
      const result = await run(method(history, { ...options, toolkit }))
      return result._tag === "Compacted" ? { ...result, prompt: Messages.toSdk(result.prompt) } : result
    }

  const atMessage =
    (method: typeof Compactor.pin): Controls["pin"] =>
    async (conversation, index) => {
      const { run, history, positions } = await open(conversation)
      const position = Number.isInteger(index) ? positions.at(index) : undefined
      if (position === undefined) throw new NoSuchMessage({ index })
      await run(
        Effect.catchTag(method(history, position), "NeedsSession", () => new UsageError({ reason: "bad-session-id" }))
      )
    }

  const inSession = async <A>(sessionId: string, effect: Effect.Effect<A, unknown, Services>) =>
    (await host.enter(Current.inSession(sessionId))).run(effect)

  return {
    compact: compacting(Compactor.compact),
    preview: compacting(Compactor.preview),
    undo: (conversation) => open(conversation).then(({ run, history }) => run(Compactor.undo(history))),
    pin: atMessage(Compactor.pin),
    unpin: atMessage(Compactor.unpin),
    status: async (conversation) => {
      const { run, history, toolkit, positions } = await open(conversation)
      const status = await run(Compactor.status(history, { toolkit }))
      const pins = positions.flatMap((position, index) => (status.pins.includes(position ?? -1) ? index : []))
      return { ...status, pins, prompt: Messages.toSdk(status.prompt) }
    },
    steer: (sessionId, change) => inSession(sessionId, Compactor.steer(change)),
    note: (sessionId, notes) => inSession(sessionId, Compactor.note(notes)),
    compactSoon: (sessionId) => inSession(sessionId, Compactor.compactSoon),
    forget: (sessionId) => inSession(sessionId, Session.forget(sessionId))
  }
}
