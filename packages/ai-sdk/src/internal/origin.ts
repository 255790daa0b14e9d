/**
 * Remembers what an object was converted from, on the object and hidden from copies. A `WeakMap` would do the same,
 * but a whole history is converted for each call, and collecting its entries costs more than converting it.
 */
export const make = <From>() => {
  const key = Symbol("origin")
  return {
    set: <A extends object>(converted: A, value: From): A => Object.defineProperty(converted, key, { value }),
    get: (converted: object): From | undefined =>
      Object.hasOwn(converted, key) ? Reflect.get(converted, key) : undefined
  }
}
