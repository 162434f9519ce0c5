// A board of three dimensions as a whole. The lab draws it, and dragging turns it.

import { computed } from "@preact/signals";
import type { DOMAttributes, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActionButton, Field } from "../controls";
import { frame } from "../frame";
import { offline, send } from "../lab";
import { clearCanvas } from "./draw";

const maxSide = 1200;
const degreesPerPixel = 0.45;
const degreesPerKey = 5;
const wheelPixelsPerZoom = 60;

const space = computed(() => frame.value?.status.space);
const picture = computed(() => space.value?.solid);
// Each is a signal of its own, so that a new picture renders no component.
const slice = computed(() => space.value?.slice);
const first = computed(() => space.value?.first);
const last = computed(() => space.value?.last);

/** Tells the lab the canvas's size in device pixels, or in fewer if those are too many to draw quickly. */
function sendSize({ clientWidth, clientHeight }: HTMLCanvasElement): void {
  const scale = Math.min(devicePixelRatio, maxSide / Math.max(clientWidth, clientHeight));
  const pixels = (length: number): number => Math.max(1, Math.floor(length * scale));
  if (clientWidth > 0 && clientHeight > 0) send({ do: "solid", width: pixels(clientWidth), height: pixels(clientHeight) });
}

/** Ties the canvas to the lab, and returns what unties it. */
function attach(pen: CanvasRenderingContext2D): () => void {
  let asked = 0;
  let shown = 0; // pictures may be decoded out of order
  const show = async (base64: string): Promise<void> => {
    const turn = ++asked;
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    if (turn > shown) {
      shown = turn;
      clearCanvas(pen, bitmap.width, bitmap.height);
      pen.drawImage(bitmap, 0, 0);
    }
    bitmap.close();
  };
  const observer = new ResizeObserver(() => sendSize(pen.canvas));
  observer.observe(pen.canvas);
  const subscriptions = [picture.subscribe((base64) => base64 && void show(base64)), offline.subscribe(() => sendSize(pen.canvas))];
  return () => {
    observer.disconnect();
    subscriptions.forEach((end) => end());
  };
}

const turns: Record<string, { right?: number; up?: number; zoom?: number }> = {
  ArrowLeft: { right: degreesPerKey }, ArrowRight: { right: -degreesPerKey }, ArrowUp: { up: -degreesPerKey }, ArrowDown: { up: degreesPerKey },
  "+": { zoom: 1 }, "=": { zoom: 1 }, "-": { zoom: -1 },
};
let dragged: PointerEvent | undefined; // the drag's latest event
let scrolled = 0;

const handlers: DOMAttributes<HTMLCanvasElement> = {
  onPointerDown(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    dragged = event;
  },
  onPointerMove(event) {
    if (dragged?.pointerId !== event.pointerId) return;
    send({ do: "orbit", right: (dragged.clientX - event.clientX) * degreesPerPixel, up: (event.clientY - dragged.clientY) * degreesPerPixel });
    dragged = event;
  },
  onLostPointerCapture: () => (dragged = undefined),
  onWheel(event) {
    event.preventDefault();
    scrolled -= event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20);
    if (Math.abs(scrolled) < wheelPixelsPerZoom) return;
    send({ do: "orbit", zoom: Math.sign(scrolled) });
    scrolled = 0;
  },
  onKeyDown(event) {
    const turn = turns[event.key];
    if (!turn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    send({ do: "orbit", ...turn });
  },
};

function Canvas(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    return pen ? attach(pen) : undefined;
  }, []);
  return <canvas id="solid" ref={canvas} {...handlers} tabindex={0} role="application" title="Drag to turn it"
    aria-label="The whole board, as a solid. Arrows turn it, and plus and minus zoom." />;
}

export function Solid(): VNode | null {
  if (slice.value === undefined) return null;
  return (
    <div id="space" role="region" aria-label="Three dimensions">
      <Canvas />
      <div class="bar">
        <ActionButton action="nearer" aria-label="Nearer slice">‹</ActionButton>
        <label class="slider">
          <span>Slice <output id="slice">z = {slice}</output></span>
          <Field id="slice-field" type="range" min={first.value} max={last.value} value={slice.value}
            onInput={(event) => send({ do: "slice", z: event.currentTarget.valueAsNumber })} />
        </label>
        <ActionButton action="further" aria-label="Further slice">›</ActionButton>
        <button aria-label="Zoom out of the solid" onClick={() => send({ do: "orbit", zoom: -2 })}>−</button>
        <button aria-label="Zoom in on the solid" onClick={() => send({ do: "orbit", zoom: 2 })}>+</button>
        <button title="See the solid as at first" onClick={() => send({ do: "orbit", reset: true })}>Fit</button>
      </div>
    </div>
  );
}
