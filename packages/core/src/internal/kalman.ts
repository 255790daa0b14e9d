/** Learns the weights of a sum from noisy totals, one total at a time, and knows how sure it is of them. */

export type Vector = ReadonlyArray<number>

export interface Belief {
  readonly weights: Vector
  /** A square, row after row. */
  readonly covariance: Vector
}

/** A total further off than this many standard deviations teaches less the further off it is. */
const OUTLIER = 3

/** `from` is where in `a` to start. */
export const dot = (a: Vector, b: Vector, from = 0): number => {
  let sum = 0
  for (let index = 0; index < b.length; index++) sum += a[from + index]! * b[index]!
  return sum
}

/** The covariance of weights that are independent, with these standard deviations. */
export const uncertain = (deviations: Vector): Vector =>
  deviations.flatMap((deviation, row) => deviations.map((_, column) => (row === column ? deviation ** 2 : 0)))

/** `noise` is the variance of `total`. `drift` is the variance that each weight has gained since the last total. */
export const observe = (belief: Belief, terms: Vector, total: number, noise: number, drift: Vector): Belief => {
  const size = terms.length
  const [weights, covariance, pull] = [belief.weights.slice(), belief.covariance.slice(), drift.slice()]
  for (let row = 0; row < size; row++) {
    covariance[row * size + row]! += drift[row]!
    pull[row] = dot(covariance, terms, row * size)
  }
  const surprise = total - dot(weights, terms)
  const variance = Math.max(dot(pull, terms) + noise, (surprise / OUTLIER) ** 2)
  for (let row = 0; row < size; row++) {
    const gain = pull[row]! / variance
    weights[row]! += gain * surprise
    for (let column = 0; column < size; column++) covariance[row * size + column]! -= gain * pull[column]!
  }
  return { weights, covariance }
}
