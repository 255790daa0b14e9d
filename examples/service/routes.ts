/** The client keeps its messages and the store keeps the compactions, so any instance can serve any request. */
import { Effect, Layer, Schema } from "effect"
import { LanguageModel } from "effect/ai"
import { HttpRouter, HttpServerRequest, HttpServerResponse } from "effect/http"
import { Pipeline, Session } from "pleat"

/** A real service takes the user from the request's credentials, and puts that in the session id too. */
const sessionId = Effect.map(HttpRouter.schemaPathParams(Schema.Struct({ id: Schema.NonEmptyString })), ({ id }) => id)

const Message = Schema.Struct({ role: Schema.Literals(["user", "assistant"]), content: Schema.NonEmptyString })
const body = HttpServerRequest.schemaBodyJson(Schema.Struct({ messages: Schema.NonEmptyArray(Message) }))

const refuse = (status: number) => (error: Error) => HttpServerResponse.json({ error: error.message }, { status })

const reply = Effect.gen(function* () {
  const { messages } = yield* body
  const { text, usage } = yield* LanguageModel.generateText({ prompt: messages }).pipe(Session.withId(yield* sessionId))
  return yield* HttpServerResponse.json({ text, inputTokens: usage.inputTokens.total })
}).pipe(Pipeline.catchFailure("RequestTooLarge", refuse(413)), Effect.catchTag("SchemaError", refuse(400)))

const forget = sessionId.pipe(Effect.flatMap(Session.forget), Effect.as(HttpServerResponse.empty()))

export const Routes = Layer.mergeAll(
  HttpRouter.add("POST", "/conversations/:id", reply),
  HttpRouter.add("DELETE", "/conversations/:id", forget)
)
