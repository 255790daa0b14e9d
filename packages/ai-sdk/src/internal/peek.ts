/** Reads the start of a stream without taking it from whoever reads it next. */

export interface Peeked<A> {
  /** The first part that was wanted, unless the stream ended without one. */
  readonly found: A | undefined
  /** All of the stream, from its start. */
  readonly stream: ReadableStream<A>
}

/** An abort cancels the source, and fails a read that would otherwise look like the end. */
export const peek = async <A>(
  source: ReadableStream<A>,
  wanted: (part: A) => boolean,
  signal: AbortSignal
): Promise<Peeked<A>> => {
  const reader = source.getReader()
  const read = async () => {
    const next = await reader.read()
    if (next.done) signal.throwIfAborted()
    return next
  }
  const cancel = () => void reader.cancel(signal.reason).catch(() => {})
  if (signal.aborted) cancel()
  signal.addEventListener("abort", cancel)

  const head: Array<A> = []
  let next: ReadableStreamReadResult<A>
  try {
    do {
      next = await read()
      if (!next.done) head.push(next.value)
    } while (!next.done && !wanted(next.value))
  } finally {
    signal.removeEventListener("abort", cancel)
  }

  const stream = new ReadableStream<A>(
    {
      start: (controller) => head.forEach((part) => controller.enqueue(part)),
      pull: (controller) => read().then((each) => (each.done ? controller.close() : controller.enqueue(each.value))),
      cancel: (reason) => reader.cancel(reason)
    },
    // Reading ahead would let a later failure discard the parts that are still queued.
    { highWaterMark: 0 }
  )
  return { found: next.value, stream }
}
