/**
 * A pin names a position in the history as compaction gets it. A reset shifts those positions, and an edit or a rewind
 * that ends the reset shifts them back, so the pins are moved along.
 */
import type { Controls } from "@pleat/compaction/Controls"
import { hashOf } from "@pleat/compaction/internal/history"
import * as Effect from "effect/Effect"
import type { Body } from "./conversation.ts"
import type { Handover } from "./handover.ts"

type Pin = Controls["pins"][number]

/** Where the pinned message is in `body`, if one of the shifts leads to it. */
const indexOf = ({ hash, position }: Pin, body: Body, shifts: ReadonlyArray<number>): number | undefined =>
  shifts.map((shift) => position + shift).find((index) => body[index] && hashOf(body[index]) === hash)

/** The session's pins that hold, by their index in `body`. */
export const held = ({ store }: Handover, id: string, body: Body, shifts: ReadonlyArray<number>) =>
  Effect.map(store.controls(id), ({ pins }) =>
    pins.flatMap((pin) => {
      const position = indexOf(pin, body, shifts)
      return position === undefined ? [] : [{ ...pin, position }]
    })
  )

const change = ({ id, session, store }: Handover, pins: (old: ReadonlyArray<Pin>) => ReadonlyArray<Pin>) =>
  session.unlessForgotten(Effect.asVoid(store.updateControls(id, (old) => ({ ...old, pins: pins(old.pins) }))))

export const add = (handover: Handover, pins: ReadonlyArray<Pin>) => change(handover, (old) => [...old, ...pins])

/** Moves them to `shift` from any of the others. They are not copied, since `unpin` would leave the copies. */
export const align = Effect.fnUntraced(function* (
  handover: Handover,
  body: Body,
  shift: number,
  others: ReadonlyArray<number>
) {
  const moved = (pin: Pin): Pin => {
    const position = (indexOf(pin, body, [shift, ...others]) ?? -Infinity) - shift
    return position < 0 || position === pin.position ? pin : { ...pin, position }
  }
  const { pins } = yield* handover.store.controls(handover.id)
  if (pins.some((pin) => moved(pin) !== pin)) yield* change(handover, (old) => old.map(moved))
})
