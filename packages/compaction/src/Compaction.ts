/**
 * Lets a conversation run for ever inside a finite window. The caller passes its whole history on every call, and
 * the model gets a view of it that fits.
 */
import type { Middleware } from "@pleat/core/Middleware"
import { Pipeline } from "@pleat/core/Pipeline"
import type { Sessions } from "@pleat/core/Session"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { ArtifactStore } from "./ArtifactStore.ts"
import { InvalidOptions } from "./CompactionError.ts"
import { render } from "./CompactionEvent.ts"
import { Compactor } from "./Compactor.ts"
import * as Engine from "./internal/engine.ts"
import { hooks } from "./internal/oneCall.ts"
import * as Manual from "./internal/manual/service.ts"
import { check, Options } from "./internal/options.ts"
import { EarlierTrigger } from "./internal/call/turn.ts"

export type { Options }

export const middleware = (
  options: Options = {}
): Effect.Effect<Middleware<Compactor | ArtifactStore>, InvalidOptions, Pipeline | Sessions> => {
  const builds: Engine.Builds = { beganPaying: 0 }
  return Effect.gen(function* () {
    if ((yield* Pipeline).provided(Compactor)) {
      return yield* new InvalidOptions({ message: "Compaction.middleware is in the list twice. Keep one." })
    }
    const engine = yield* Engine.make(yield* check("Compaction.middleware", Options, options), () => self, builds)
    const self: Middleware<Compactor | ArtifactStore> = {
      name: "compaction",
      ...hooks(engine),
      onForget: (sessionId) => engine.store.forget(sessionId),
      render,
      provides: Context.make(Compactor, Manual.make(engine)).pipe(Context.add(ArtifactStore, engine.store))
    }
    return self
  })
}

/** For a million-token window. Provide `Summarizer.layerModel` beside it, so that a cheaper model reads all that. */
export const millionTokens = {
  contextWindow: 1_000_000,
  floor: 500_000,
  trigger: 800_000,
  // A provider's own compaction would run on the main model, and not on the summariser.
  native: false
} satisfies Options

/** Compacts the calls in an Effect from `tokens` on, if that is earlier than the trigger. It is never later. */
export const withTrigger =
  (tokens: number) =>
  <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.updateService(self, EarlierTrigger, (earlier) => (tokens > 0 ? Math.min(earlier, tokens) : earlier))
