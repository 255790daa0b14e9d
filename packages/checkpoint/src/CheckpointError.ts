import * as Schema from "effect/Schema"

/** A file is in the way, or cannot be understood. It is left as it is. */
export class CheckpointError extends Schema.TaggedError<CheckpointError>()("CheckpointError", {
  path: Schema.String,
  reason: Schema.Literals(["foreign", "unreadable", "not-ignored"])
}) {
  override get message() {
    switch (this.reason) {
      case "foreign":
        return `${this.path} was not written by this version of Pleat, so it was left alone. Move it, or use another directory.`
      case "unreadable":
        return `${this.path} is damaged, or from a newer version of Pleat. Delete it, or upgrade.`
      case "not-ignored":
        return `${this.path} was not written, since the .gitignore beside it does not list it. Add its name there.`
    }
  }
}
