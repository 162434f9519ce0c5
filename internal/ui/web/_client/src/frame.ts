// The latest frame: what the lab shows at one moment.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Status } from "./protocol.gen";

/** cells and preview are the packed squares of the status's two layers. */
export type Frame = Record<"cells" | "preview", Uint8Array> & { status: Status };
export const frame = signal<Frame>();

/** Reads the status's length in four bytes, the status as JSON, and then each layer. */
export function decodeFrame(data: ArrayBuffer): Frame {
  const cellsStart = 4 + new DataView(data).getUint32(0, true);
  const status = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, cellsStart - 4))) as Status;
  const [{ columns, rows }] = status.layers;
  const length = Math.ceil((columns * rows * status.bits) / 8);
  return { status, cells: new Uint8Array(data, cellsStart, length), preview: new Uint8Array(data, cellsStart + length) };
}

/** Follows one field of the status. Going through JSON makes an equal array or object count as no change. */
function fieldSignal(name: keyof Status): ReadonlySignal<unknown> {
  const json = computed(() => JSON.stringify(frame.value?.status[name]));
  return computed((): unknown => json.value && JSON.parse(json.value));
}

/** The latest status, empty before the first frame. A component renders again only when a field that it read changes. */
export const status = new Proxy<Record<string, ReadonlySignal<unknown>>>({}, {
  get(signals, name: keyof Status) {
    signals[name] ??= fieldSignal(name);
    return signals[name].value;
  },
}) as Readonly<Partial<Status>>;
