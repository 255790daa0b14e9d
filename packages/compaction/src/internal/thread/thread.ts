/** All that compaction remembers of one conversation. Whatever of it matters can be had again from the store. */
import * as Calibration from "@pleat/core/Calibration"
import type { Request } from "@pleat/core/Middleware"
import * as ModelProfile from "@pleat/core/ModelProfile"
import type { Size } from "@pleat/core/Size"
import type * as Prompt from "effect/ai/Prompt"
import type * as Fiber from "effect/Fiber"
import * as Function from "effect/Function"
import * as Semaphore from "effect/Semaphore"
import type { Artifact } from "../../Artifact.ts"
import * as Controls from "../../Controls.ts"
import type { SummaryError } from "../../Summarizer.ts"
import * as Suppression from "../../Suppression.ts"
import { History } from "../history.ts"
import type { Churn } from "../summary/churn.ts"
import type { Note } from "../summary/note.ts"
import type { Step, View } from "../view/view.ts"
import { weightOf } from "../weight.ts"

/** A request that went to the model. */
export interface Sent {
  readonly request: Request
  readonly size: Size
  /** Estimated tokens of its system prompt and tools. */
  readonly fixed: number
  readonly time: number
  readonly view: View
  /** How many steps the view had, and the last of them. */
  readonly steps: number
  readonly last: Step | undefined
}

/** What holds only for as long as the conversation stays with one model. */
export interface Rapport {
  readonly model: string
  calibration: Calibration.Calibration
  /** The last request that the model answered, while its system prompt and tools are still the same. */
  answered?: Sent | undefined
  anchor?: { readonly sent: Sent; readonly report: Calibration.Report; readonly assumed?: boolean } | undefined
  /** Limits inferred from a refusal that the known limits did not explain. */
  guess?: { readonly window?: number; readonly maxBytes?: number } | undefined
  /** Where the server was seen to shorten prompts silently. */
  truncatesAt?: number | undefined
  /** The last report, if it was too low to trust. */
  lowReport?: Calibration.Report | undefined
}

export const meet = (profile: ModelProfile.ModelProfile): Rapport => ({
  model: ModelProfile.key(profile),
  calibration: Calibration.initial(profile)
})

export interface Unsaved {
  readonly artifact: Artifact
  readonly replaced: ReadonlyArray<Prompt.Message>
}

const artifactBytes = Function.memoize((artifact: Artifact) => weightOf(artifact))
/** A step and its sizes. */
const STEP_BYTES = 400

export class Thread {
  readonly lock = Semaphore.makeUnsafe(1)
  readonly history = new History()
  /** Its first message after the system prompt, which tells it from the other threads of its session. */
  opening: Prompt.Message | undefined
  rapport: Rapport | undefined
  view: View | undefined
  /** The window declared at the last call. */
  declared = 0
  tools: Request["tools"] = []
  streaming: boolean | undefined

  /** The artifact in force. */
  artifact: Artifact | undefined
  /** The newest few, newest first. */
  recent: ReadonlyArray<Artifact> = []
  /** Ids of artifacts that the present window has no need of. */
  readonly outgrown = new Set<string>()
  /** Oldest first, waiting for the store to come back. */
  readonly unsaved: Array<Unsaved> = []
  /** The highest sequence number seen in the store. */
  sequence = 0
  loaded = false
  controls = Controls.empty

  suppression = Suppression.none
  /** Failed summaries since the last good one. */
  failures = 0
  churn: Churn | undefined
  /** The background pass, running or done. */
  pass: Fiber.Fiber<Note, SummaryError> | undefined
  /** The user asked for a compaction at their next turn. */
  requested = false
  /** Where a conversation with no id is filed. */
  key: string | undefined

  get bytes(): number {
    const artifacts = this.recent.reduce((total, artifact) => total + artifactBytes(artifact), 0)
    return 2048 + this.history.bytes + artifacts + STEP_BYTES * (this.view?.steps.length ?? 0)
  }

  /** The sequence number of the newest artifact, stored or not. */
  get newest(): number {
    return this.sequence + this.unsaved.length
  }

  /** An undo is holding the trigger off. */
  get isHeld(): boolean {
    return this.controls.heldAt === this.newest
  }

  /** A thread for another history in the same session. What is known of the model and the account still holds. */
  sibling(): Thread {
    const { rapport, suppression, failures, churn, tools, streaming } = this
    return Object.assign(new Thread(), {
      rapport: rapport && { ...rapport, answered: undefined, anchor: undefined, lowReport: undefined },
      suppression: suppression.state === "sticky" ? Suppression.none : suppression,
      failures,
      churn,
      tools,
      streaming
    })
  }

  /** A summary that is being written builds on the old artifact, so it is dropped. */
  use(artifact: Artifact | undefined): void {
    if (artifact?.id === this.artifact?.id) return
    this.artifact = artifact
    this.view = undefined
    this.dropPass()
  }

  dropPass(): void {
    this.pass?.interruptUnsafe()
    this.pass = undefined
  }

  /** Whether the view is `sent` with more appended. */
  continues(sent: Sent): boolean {
    return sent.view === this.view && sent.view.steps[sent.steps - 1] === sent.last
  }
}
