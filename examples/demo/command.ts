/** Chooses the model, and runs the agent on a repository. */
import { Config, Console, Effect, Option, Schema } from "effect"
import { CliError, Command, Flag } from "effect/cli"
import { Anthropic, OpenAi } from "pleat/providers"
import { agent } from "./agent.ts"
import * as Repository from "./repository.ts"
import { scriptedModel } from "./scriptedModel.ts"

const text = (name: string, description: string) =>
  Flag.String(name).pipe(Flag.withDescription(description), Flag.optional, Flag.map(Option.getOrUndefined))

const flags = {
  window: Flag.Int("window").pipe(
    Flag.withDescription("The context window, in tokens"),
    Flag.withSchema(Schema.Int.check(Schema.isGreaterThanOrEqualTo(4096))),
    Flag.withDefault(16_000)
  ),
  provider: Flag.ChoiceWithValue("provider", [
    ["anthropic", Anthropic],
    ["openai", OpenAi]
  ]).pipe(Flag.withDescription("Use a real model, with the key in ANTHROPIC_API_KEY or OPENAI_API_KEY"), Flag.optional),
  model: text("model", "The provider's name for the model"),
  baseUrl: text("base-url", "Another server with the provider's API"),
  keyVariable: text("key-variable", "The environment variable that holds the key, if that server needs one")
}

const chooseModel = Effect.fnUntraced(function* (options: Command.Command.Config.Infer<typeof flags>) {
  const { window, provider, model, baseUrl, keyVariable } = options
  if (Option.isNone(provider) && (model ?? baseUrl ?? keyVariable) === undefined) {
    yield* Console.log("The model is scripted, and so are its summaries. The tools and the compaction are real.")
    yield* Console.log("For a real model: ./run demo --provider anthropic --model claude-sonnet-4-5")
    return scriptedModel(window)
  }
  if (Option.isNone(provider) || model === undefined) {
    return yield* new CliError.UserError({ cause: "A real model needs both --provider and --model." })
  }
  yield* Console.log(`The model is ${model}. Files of this repository are sent to it.`)
  const apiKey = keyVariable === undefined ? undefined : Config.Redacted(keyVariable)
  return provider.value.layer({ model, baseUrl, apiKey, contextWindow: window })
})

export const demo = (root: string) =>
  Command.make("demo", flags, (options) =>
    Effect.gen(function* () {
      const model = yield* chooseModel(options)
      yield* Console.log(
        `The window is ${options.window.toLocaleString("en-US")} tokens. Each line is one request: its size, then the reply.`
      )
      yield* Effect.provide(agent(options.window), [model, Repository.layer(root)])
    }).pipe(Effect.mapError((cause) => new CliError.UserError({ cause: cause.message })))
  ).pipe(Command.withDescription("An agent reads this repository until its window has filled several times"))
