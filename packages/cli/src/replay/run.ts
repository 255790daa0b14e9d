/** Sends a recording through the real pipeline, once for each of its model turns. */
import * as Compaction from "@pleat/compaction/Compaction"
import { Compacted, CompactionStarted } from "@pleat/compaction/CompactionEvent"
import * as Content from "@pleat/core/Content"
import type { Event } from "@pleat/core/Middleware"
import * as Opaque from "@pleat/core/Opaque"
import * as Pipeline from "@pleat/core/Pipeline"
import * as Session from "@pleat/core/Session"
import type { Request } from "@pleat/providers/testing/ScriptedModel"
import * as SimulatedModel from "@pleat/providers/testing/SimulatedModel"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Prompt from "effect/ai/Prompt"
import type * as Tool from "effect/ai/Tool"
import * as Toolkit from "effect/ai/Toolkit"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Random from "effect/Random"
import type { Recording } from "../formats/recording.ts"
import * as Ledger from "./ledger.ts"

export type Policy = "fit" | "economy"

export interface Options<E> {
  readonly window: number
  readonly policy: Policy
  /** After each turn, counted from 1, with the model calls made since the turn before. */
  readonly onTurn?: (turn: number, calls: ReadonlyArray<Request>) => Effect.Effect<void, E>
}

export interface Run {
  readonly policy: Policy
  readonly figures: Ledger.Figures & {
    readonly compactions: number
    /** Requests that the provider refused, and that were then mended and sent again. */
    readonly refused: number
  }
  readonly points: ReadonlyArray<Ledger.Point>
  /** `turn` counts from 1, and is the first to get the new view. */
  readonly compactions: ReadonlyArray<{ readonly turn: number; readonly event: Compacted }>
}

/** Time stands still, so no cache expires and no call times out, however slow the machine is. */
const stoppedClock: Clock.Clock = {
  currentTimeMillisUnsafe: () => 0,
  currentTimeMillis: Effect.succeed(0),
  currentTimeNanosUnsafe: () => 0n,
  currentTimeNanos: Effect.succeed(0n),
  monotonicTimeNanosUnsafe: () => 0n,
  monotonicTimeNanos: Effect.succeed(0n),
  sleep: (duration) => (Duration.isZero(duration) ? Effect.yieldNow : Effect.never)
}

/** A handler runs only for a call that was approved just before a turn. */
const standInTools = (tools: ReadonlyArray<Tool.Any>) => {
  const toolkit = Toolkit.make(...tools)
  const handlers = Object.fromEntries(tools.map(({ name }) => [name, () => Effect.succeed("(not run in a replay)")]))
  return Effect.provide(toolkit, toolkit.toLayer(handlers))
}

/** The stand-in will not speak first, but the recording shows that its provider did. So that refusal counts as a turn. */
const isOpening = ({ content }: Prompt.Prompt) => content.every(({ role }) => role === "system")

const textOf = ({ content }: Prompt.Prompt) => content.flatMap(Content.partsOf).map(Content.textOf).join("\n")

/** The stand-in reads the blocks of the provider that the recording ended on. Pleat would withhold them from another. */
const opaqueFormatOf = ({ messages }: Recording) =>
  messages
    .flatMap(Content.partsOf)
    .map((part) => Opaque.of(part)?.format)
    .findLast(Boolean)

export const run = Effect.fnUntraced(
  function* <E = never>(recording: Recording, { window, policy, onTurn }: Options<E>) {
    const ledger = Ledger.make(recording)
    const calls: Array<Request> = []
    const events: Array<Event> = []
    const compactions: Array<Run["compactions"][number]> = []
    let refused = 0

    const provider = SimulatedModel.make({
      profile: {
        contextWindow: window,
        prices: Ledger.PRICES,
        refusesOverflow: true,
        opaqueFormat: opaqueFormatOf(recording)
      },
      summaries: (_, index) => Ledger.filler(index),
      onRequest: (request) => void calls.push(request)
    })
    const pipeline = Pipeline.layer([
      Compaction.middleware({ policy }),
      { name: "replay", onEvent: (event) => Effect.sync(() => void events.push(event)) }
    ])

    const account = (index: number, made: ReadonlyArray<Request>) => {
      for (const { purpose, prompt, usage, error } of made) {
        const { input = provider.count(textOf(prompt)), cacheRead = 0 } = usage ?? {}
        if (error && !isOpening(prompt)) refused++
        else if (purpose === "summary") ledger.summary({ input, cacheRead })
        else ledger.turn(prompt.content, { input, cacheRead })
      }
      for (const event of events.splice(0)) {
        if (event instanceof CompactionStarted) ledger.waited(index)
        if (event instanceof Compacted) compactions.push({ turn: index + 1, event })
      }
    }

    yield* Effect.gen(function* () {
      const toolkit = yield* standInTools(recording.tools)
      for (const [index, at] of recording.turns.entries()) {
        const prompt = Prompt.fromMessages(recording.messages.slice(0, at))
        yield* LanguageModel.generateText({ prompt, toolkit }).pipe(
          Effect.catchIf(
            () => calls.some((call) => isOpening(call.prompt)),
            () => Effect.void
          )
        )
        yield* Pipeline.settled
        const made = calls.splice(0)
        account(index, made)
        if (onTurn) yield* onTurn(index + 1, made)
      }
    }).pipe(Session.withId("replay"), Effect.provide(Layer.provide(pipeline, provider.layer)))

    const figures = { ...ledger.figures(), compactions: compactions.length, refused }
    return { policy, figures, points: ledger.points, compactions } satisfies Run
  },
  Effect.provideService(Clock.Clock, stoppedClock),
  Random.withSeed("replay")
)
