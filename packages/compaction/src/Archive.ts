/** Provided by a middleware that archives replaced messages, so that events and the envelope can point to them. */
import * as Context from "effect/Context"

export class Archive extends Context.Service<Archive, { readonly locate: (sessionId: string) => string }>()(
  "pleat/Archive"
) {}
