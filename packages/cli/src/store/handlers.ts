/** What `pleat log`, `pleat show` and `pleat restore` do. */
import * as MessageLines from "@pleat/checkpoint/MessageLines"
import type { Artifact } from "@pleat/compaction/Artifact"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { refusal } from "../main.ts"
import { type Store, withStore } from "./open.ts"
import * as Pages from "./pages.ts"
import { inline, printable } from "./printable.ts"

const print = (text: string) => Console.log(printable(text))
const printJson = (value: unknown) => print(JSON.stringify(value, undefined, 2))
const warn = (text: string) => Console.error(`warning: ${text}`)

const none: ReadonlyArray<string> = []

/** An id that cannot be typed can be given as `pleat log` prints it. */
const loadSession = Effect.fnUntraced(function* (store: Store, given: string) {
  const ids = (yield* store.sessions).map(({ sessionId }) => sessionId)
  const id = ids.includes(given) ? given : ids.find((each) => inline(each) === given)
  if (id === undefined) return yield* refusal(`The store has no session "${inline(given)}". pleat log lists them.`)
  const page = yield* store.list(id)
  const undone = yield* store.controls(id).pipe(
    Effect.map((controls) => controls.undone),
    Effect.catch(({ description }) => Effect.as(warn(`undone compactions are not marked: ${description}`), none))
  )
  return { id, ...page, undone }
})

type Session = Effect.Success<ReturnType<typeof loadSession>>

/** With no name, the newest that was not undone. An unreadable row is never passed over in silence. */
const pick = ({ artifacts, skipped, undone }: Session, name: string | undefined) => {
  const found =
    name === undefined
      ? artifacts.find(({ id }) => !undone.includes(id))
      : artifacts.find(({ id, sequence }) => id === name || String(sequence) === name)
  const unreadable = skipped.find(({ sequence }) =>
    name === undefined ? sequence > (found?.sequence ?? 0) : String(sequence) === name
  )
  if (unreadable) return refusal(`Compaction ${unreadable.sequence} cannot be read: ${unreadable.reason}.`)
  if (found) return Effect.succeed(found)
  return refusal(
    `The session has no compaction ${name === undefined ? "in force" : `"${inline(name)}"`}. See pleat log.`
  )
}

/** The artifacts that, oldest first, replaced everything that `last` folds away. */
const lineage = Effect.fnUntraced(function* ({ artifacts }: Session, last: Artifact) {
  const byId = new Map(artifacts.map((artifact) => [artifact.id, artifact]))
  const chain = [last]
  for (let child = last; child.replaces.from > 0; chain.push(child)) {
    const parent = child.parentId === undefined ? undefined : byId.get(child.parentId)
    if (parent === undefined || parent.sequence >= child.sequence || parent.replaces.to !== child.replaces.from) {
      return yield* refusal(
        `The store lacks what came before compaction ${child.sequence}. Name a compaction to restore only its messages.`
      )
    }
    child = parent
  }
  return chain.reverse()
})

export const log = (options: { store: string; session: Option.Option<string>; json: boolean }) =>
  withStore(
    options.store,
    Effect.fnUntraced(function* (store) {
      if (Option.isNone(options.session)) {
        const sessions = yield* store.sessions
        return yield* options.json ? printJson(sessions) : print(Pages.sessions(sessions))
      }
      const { artifacts, skipped, undone } = yield* loadSession(store, options.session.value)
      for (const { reason, sequence } of skipped) yield* warn(`compaction ${sequence} is skipped: ${reason}`)
      yield* options.json ? printJson({ artifacts, skipped, undone }) : print(Pages.compactions(artifacts, undone))
    })
  )

interface Target {
  readonly store: string
  readonly session: string
  readonly artifact: Option.Option<string>
}

export const show = (options: Target & { readonly json: boolean }) =>
  withStore(
    options.store,
    Effect.fnUntraced(function* (store) {
      const session = yield* loadSession(store, options.session)
      const artifact = yield* pick(session, Option.getOrUndefined(options.artifact))
      yield* options.json ? printJson(artifact) : print(Pages.compaction(artifact, session.undone))
    })
  )

/** Prints all or nothing. */
export const restore = (options: Target) =>
  withStore(
    options.store,
    Effect.fnUntraced(function* (store) {
      const session = yield* loadSession(store, options.session)
      const picked = yield* pick(session, Option.getOrUndefined(options.artifact))
      const texts: Array<string> = []
      for (const { id, sequence } of Option.isSome(options.artifact) ? [picked] : yield* lineage(session, picked)) {
        const messages = yield* store.replaced(session.id, id)
        if (messages === undefined) {
          return yield* refusal(`The messages of compaction ${sequence} were not kept: keepReplaced was off.`)
        }
        if (messages.length > 0) texts.push(MessageLines.encode(messages).trimEnd())
      }
      yield* Effect.forEach(texts, print)
    })
  )
