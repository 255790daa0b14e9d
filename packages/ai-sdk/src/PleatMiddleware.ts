/** Pleat's pipeline as AI SDK middleware: `wrapLanguageModel({ model, middleware: pleatMiddleware() })`. */
import * as Compaction from "@pleat/compaction/Compaction"
import type { Compactor } from "@pleat/compaction/Compactor"
import * as Summarizer from "@pleat/compaction/Summarizer"
import * as Pipeline from "@pleat/core/Pipeline"
import type { LanguageModelMiddleware } from "ai"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"
import * as AiSdkLanguageModel from "./AiSdkLanguageModel.ts"
import * as Controls from "./Controls.ts"
import * as Callbacks from "./internal/callbacks.ts"
import * as Current from "./internal/current.ts"
import * as Host from "./internal/host.ts"
import { Probe } from "./internal/probe.ts"
import { Relay } from "./internal/relay.ts"
import type * as Sdk from "./internal/sdk.ts"

type Entries<R> = ReadonlyArray<Pipeline.Entry<R | Pipeline.Services | Scope>>

type AnyLayer = Layer.Layer<never, unknown>

/** Compaction's own options, and what stands around it. */
export interface Options<Layers extends AnyLayer = never> extends Compaction.Options, Callbacks.Callbacks {
  /** Writes the summaries. Default: the model of the call that needs one. */
  readonly summaryModel?: Sdk.Model | undefined
  /** Corrects or completes what the catalogue knows, for every wrapped model or for each. */
  readonly profile?: Current.Corrections | undefined
  /** Middleware that sees the whole history. */
  readonly before?: Entries<NoInfer<Layer.Success<Layers>>> | undefined
  /** Middleware that sees what is sent, summary calls included. */
  readonly after?: Entries<NoInfer<Layer.Success<Layers>> | Compactor> | undefined
  /** Services for the pipeline: an artifact store, a token estimator, a file system for checkpoints. */
  readonly layers?: ReadonlyArray<Layers> | undefined
}

export interface PleatMiddleware extends LanguageModelMiddleware, Controls.Controls {
  /** Waits until no background summary is being written and every callback has caught up. */
  readonly settled: () => Promise<void>
  /** Ends the calls and summaries under way, delivers the last events and releases `layers`. */
  readonly close: () => Promise<void>
}

const layerOf = <Layers extends AnyLayer>(options: Options<Layers>, callbacks: Entries<never>) => {
  const { summaryModel, profile, before = [], after = [], layers = [], ...compaction } = options
  const facts = summaryModel && Current.corrected(profile, summaryModel)
  return Pipeline.layer([...before, Compaction.middleware(compaction), ...after, ...callbacks]).pipe(
    Layer.provide([
      Current.layer(profile),
      summaryModel ? Summarizer.layerModel(AiSdkLanguageModel.layer(summaryModel, { profile: facts })) : Layer.empty
    ]),
    // Merged, so that a tracer or a logger serves each call too.
    Layer.provideMerge(Layer.mergeAll(Layer.empty, ...layers))
    // A pipeline gives `Compactor` to the entries after compaction, and `Options` lets them need only `layers` besides.
  ) as Layer.Layer<Pipeline.Services | Compactor, unknown>
}

/** Make it once, and not for each call: it holds the sessions, which all the models that it wraps share. */
export const pleatMiddleware = <Layers extends AnyLayer = never>(options: Options<Layers> = {}): PleatMiddleware => {
  const { onEvent, onBlock, ...rest } = options
  const callbacks = Callbacks.make({ onEvent, onBlock })
  const host = Host.make(layerOf(rest, callbacks.entries))

  const begin = async ({ model, params }: Sdk.Call) => {
    const reason: unknown = params.abortSignal?.reason
    if (reason instanceof Probe) reason.seenBy.set(host, { model, params })
    const { call, services } = Current.open({ model, params })
    const runner = await host.enter(services, params.abortSignal)
    return { runner, relay: new Relay(call) }
  }

  return {
    specificationVersion: "v4",
    wrapGenerate: (call) => begin(call).then(({ runner, relay }) => relay.generate(runner)),
    wrapStream: (call) => begin(call).then(({ runner, relay }) => relay.stream(runner)),
    ...Controls.make(host),
    settled: () =>
      host
        .enter()
        .then(({ run }) => run(Pipeline.settled))
        .then(callbacks.caughtUp),
    close: () => host.close().then(callbacks.caughtUp)
  }
}
