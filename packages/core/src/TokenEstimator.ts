/** How many tokens a text is. The default is a fast guess at o200k; reported usage corrects it for each model. */
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"

export interface TokenEstimator {
  readonly count: (text: string) => number
}

export const heuristic: TokenEstimator = { count: (text) => Math.ceil(text.length / 3.3) }

export const TokenEstimator = Context.Reference<TokenEstimator>("pleat/TokenEstimator", {
  defaultValue: () => heuristic
})

export const layer = (estimator: TokenEstimator): Layer.Layer<never> => Layer.succeed(TokenEstimator, estimator)
