/** Learns the weights of a sum from noisy totals, one total at a time, and knows how sure it is of them. */

export type Vector = ReadonlyArray<number>

export interface Belief {
  readonly weights: Vector
  readonly covariance: ReadonlyArray<Vector>
}

/** A total further off than this many standard deviations teaches less the further off it is. */
const OUTLIER = 3

export const dot = (a: Vector, b: Vector): number => a.reduce((sum, each, index) => sum + each * b[index]!, 0)

/** The covariance of weights that are independent, with these standard deviations. */
export const uncertain = (deviations: Vector): Belief["covariance"] =>
  deviations.map((deviation, row) => deviations.map((_, column) => (row === column ? deviation ** 2 : 0)))

/** `noise` is the variance of `total`. `drift` is the variance that each weight has gained since the last total. */
export const observe = (belief: Belief, terms: Vector, total: number, noise: number, drift: Vector): Belief => {
  const covariance = belief.covariance.map((each, row) => each.with(row, each[row]! + drift[row]!))
  const pull = covariance.map((row) => dot(row, terms))
  const surprise = total - dot(belief.weights, terms)
  const variance = Math.max(dot(pull, terms) + noise, (surprise / OUTLIER) ** 2)
  return {
    weights: belief.weights.map((weight, row) => weight + (pull[row]! * surprise) / variance),
    covariance: covariance.map((each, row) =>
      each.map((cell, column) => cell - (pull[row]! * pull[column]!) / variance)
    )
  }
}
