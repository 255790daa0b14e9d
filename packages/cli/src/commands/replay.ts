import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"

const MIN_WINDOW = 1024

export const windowFlag = Flag.Int("window").pipe(
  Flag.withMetavar("TOKENS"),
  Flag.withDescription("The model's context window"),
  Flag.filter(
    (tokens) => tokens >= MIN_WINDOW,
    () => `a window of at least ${MIN_WINDOW} tokens`
  )
)

const config = {
  file: Argument.String("file").pipe(
    Argument.withDescription("A request body, an exported Chat, or a log of Claude Code, Codex or pi")
  ),
  window: windowFlag,
  policy: Flag.Literals("policy", ["fit", "economy"]).pipe(
    Flag.withDescription("The policy to report first, whose calls --requests holds"),
    Flag.withDefault("fit")
  ),
  json: Flag.Boolean("json").pipe(Flag.withDescription("Print the figures as JSON"), Flag.withDefault(false)),
  requests: Flag.String("requests").pipe(
    Flag.withMetavar("OUT.jsonl"),
    Flag.withDescription("Write each model call as one line"),
    Flag.optional
  ),
  report: Flag.String("report").pipe(
    Flag.withMetavar("OUT.html"),
    Flag.withDescription(
      "Write a page with charts, and what each compaction kept and folded; OUT.svg gets the charts alone"
    ),
    Flag.optional
  )
}

export type Options = Command.Command.Config.Infer<typeof config>

export const replay = Command.make("replay", config, (options) =>
  Effect.flatMap(
    Effect.promise(() => import("../replay/handler.ts")),
    ({ handler }) => handler(options)
  )
).pipe(
  Command.withDescription("Send a recorded conversation through the pipeline, offline, and see what it would cost"),
  Command.withExamples([{ command: "pleat replay session.jsonl --window 64000 --report report.html" }])
)
