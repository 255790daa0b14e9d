/**
 * Remembers what an object was converted from, on the object and hidden from copies. A whole history is converted for
 * each call, and both a `WeakMap` and `Object.defineProperty` would cost more than converting it.
 */

/** A class that extends this one adds its private fields to the object that it is given. */
class Given {
  constructor(object: object) {
    return object
  }
}

export const make = <From>() => {
  class Origin extends Given {
    readonly #from: From
    constructor(converted: object, from: From) {
      super(converted)
      this.#from = from
    }
    static get = (converted: object): From | undefined => (#from in converted ? converted.#from : undefined)
  }
  return {
    set: <A extends object>(converted: A, from: From): A => (new Origin(converted, from), converted),
    get: Origin.get
  }
}
