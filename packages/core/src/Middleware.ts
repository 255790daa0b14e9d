/** A middleware is a name and optional hooks around each model call. Built-ins use nothing but this contract. */
import type * as AiError from "effect/ai/AiError"
import type * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import type * as Tool from "effect/ai/Tool"
import type * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import type * as Schema from "effect/Schema"
import type { Tuning } from "./CallSettings.ts"
import type { ModelProfile } from "./ModelProfile.ts"
import type { Session } from "./Session.ts"

export interface Middleware<Provides = never> {
  readonly name: string
  /** Before each attempt, in list order. Returns the request to send. */
  readonly beforeModel?: (request: Request, call: Call) => Effect.Effect<Request, AiError.AiError>
  /** After a response or a finished stream, in reverse order. */
  readonly afterModel?: (outcome: Outcome, call: Call) => Effect.Effect<void>
  /** The model failed before any output reached the caller or any tool ran. In reverse order, until one retries. */
  readonly onError?: (error: AiError.AiError, call: Call) => Effect.Effect<"retry" | "pass">
  /** The call ended in any way, interruption included. In reverse order. */
  readonly onExit?: (exit: Exit.Exit<unknown, unknown>, call: Call) => Effect.Effect<void>
  /** Hears every event of the pipeline, in order, off the call's path. Closing the layer waits for it. */
  readonly onEvent?: (event: Event) => Effect.Effect<void>
  /** `Session.forget` was called: delete what is held on this conversation outside its session state. */
  readonly onForget?: (sessionId: string) => Effect.Effect<void, unknown>
  /** How a front end should show an event. The first middleware to return a block wins. */
  readonly render?: (event: Event) => Block | undefined
  /** Services that the pipeline's layer should offer beside the model. */
  readonly provides?: Context.Context<Provides>
}

/** Gives the hooks of a plain object their types. */
export const make = <Provides = never>(middleware: Middleware<Provides>): Middleware<Provides> => middleware

export interface Request {
  readonly prompt: Prompt.Prompt
  readonly tools: ReadonlyArray<Tool.Any>
  readonly toolChoice?: LanguageModel.ToolChoice<string> | undefined
  /** The reply's schema, in a `generateObject` call. */
  readonly schema?: Schema.Top | undefined
}

export interface Outcome {
  /** The request as the model got it, after every middleware. */
  readonly request: Request
  readonly usage: Response.Usage | undefined
  readonly finishReason: Response.FinishReason
  /** The provider ran tools of its own, so `usage` may be a sum over several passes of the model. */
  readonly providerRanTools: boolean
}

/** One call as one middleware sees it. Its hooks get the same object, so it can key state that lasts for the call. */
export interface Call {
  /** An `inspect` request is only read, never sent: rewrite it as you would a turn, and expect no other hook. */
  readonly purpose: "turn" | "summary" | "inspect"
  readonly streaming: boolean
  /** From 1. */
  readonly attempt: number
  readonly session: Session
  readonly profile: ModelProfile
  readonly emit: <E extends Event>(event: E) => Effect.Effect<void>
  /** Runs work that outlives the call. It ends with the layer, or when the session is forgotten. */
  readonly fork: <A, E>(work: Effect.Effect<A, E>) => Effect.Effect<Fiber.Fiber<A, E>>
  /** What the rest of the list would make of `request`. */
  readonly inspect: (request: Request) => Effect.Effect<Request, AiError.AiError>
  /** Makes a summary call through the rest of the list. No tool runs, and the caller sees none of it. */
  readonly send: (request: Request, options?: SendOptions) => Effect.Effect<Reply, AiError.AiError>
  /** Gives a service to the tool handlers that this call runs. */
  readonly provideToTools: <I, S>(key: Context.Key<I, S>, service: S) => void
}

export interface Model {
  readonly languageModel: LanguageModel.LanguageModel
  readonly profile: Effect.Effect<ModelProfile>
}

export interface SendOptions extends Tuning {
  /** Default: the pipeline's model. */
  readonly model?: Model | undefined
  /** Default: as the call itself, since some models can only stream. */
  readonly streaming?: boolean | undefined
}

export interface Reply extends Outcome {
  readonly text: string
  readonly calledTools: boolean
}

/** Declare your own with `Schema.TaggedClass`, and narrow with `instanceof`. */
export interface Event {
  readonly _tag: string
  readonly sessionId?: string | undefined
}

/** A piece of a front end's transcript. */
export interface Block {
  /** A later block with the same id replaces this one. */
  readonly id: string
  /** Blocks of one group can be shown, or hidden, together. */
  readonly group?: string | undefined
  readonly text: string
  readonly format?: "text" | "markdown" | undefined
  readonly tone?: "neutral" | "success" | "warning" | "error" | undefined
  /** Work is under way: a block with the same id will follow. */
  readonly pending?: boolean | undefined
  /** Add the text to the earlier block with this id instead of replacing it. */
  readonly append?: boolean | undefined
}
