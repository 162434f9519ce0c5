// The mouse, the pen and fingers on the board. Two fingers pan and pinch.

import type { DOMAttributes, TargetedMouseEvent } from "preact";
import { send } from "../lab";
import type { Point } from "../protocol.gen";

const wheelPixelsPerZoom = 60;
const pinchFactorPerZoom = 1.4;
/** A finger draws only once it has lifted or moved this many CSS pixels, since a second one may be on its way. */
const touchSlack = 8;

const fingers = new Map<number, Point>();
let pendingPress: Point | undefined; // where a single finger came down, until it is known to be drawing
let pinch: { middle: Point; spread: number } | undefined;
let scrolled = 0; // how far the wheel has turned since it last zoomed

/** Returns the device pixel of the canvas at which an event happened. */
function pixelOf({ currentTarget: canvas, clientX, clientY }: TargetedMouseEvent<HTMLCanvasElement>): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return { x: Math.floor(((clientX - left) * canvas.width) / width), y: Math.floor(((clientY - top) * canvas.height) / height) };
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function sendPendingPress(): void {
  if (pendingPress) send({ do: "press", at: pendingPress });
  pendingPress = undefined;
}

/** Pans as the two fingers' middle has moved, and zooms as their spread has changed. */
function followPinch(): void {
  const [a, b] = fingers.values();
  if (!a || !b) return;
  const middle = { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 };
  const spread = Math.max(1, distance(a, b));
  pinch ??= { middle, spread };
  send({ do: "pan", dx: pinch.middle.x - middle.x, dy: pinch.middle.y - middle.y });
  const steps = Math.trunc(Math.log(spread / pinch.spread) / Math.log(pinchFactorPerZoom));
  if (steps !== 0) send({ do: "zoom", steps, about: middle });
  pinch = { middle, spread: pinch.spread * pinchFactorPerZoom ** steps };
}

function release({ type, pointerId }: PointerEvent): void {
  if (type === "pointerup") sendPendingPress();
  fingers.delete(pointerId);
  if (fingers.size === 0) pinch = pendingPress = undefined;
  send({ do: "release" });
}

export const pointerHandlers: DOMAttributes<HTMLCanvasElement> = {
  onPointerDown(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    getSelection()?.removeAllRanges(); // so that Ctrl+C is for the cells
    const at = pixelOf(event);
    if (event.pointerType !== "touch") {
      send({ do: "press", at, with: event.button !== 0 || event.shiftKey ? "move" : undefined });
      return;
    }
    fingers.set(event.pointerId, at);
    pendingPress = fingers.size === 1 ? at : undefined;
    if (fingers.size > 1) send({ do: "leave" });
    followPinch();
  },
  onPointerMove(event) {
    const at = pixelOf(event);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, at);
    if (pinch) {
      followPinch();
    } else if (!pendingPress || distance(pendingPress, at) > touchSlack * devicePixelRatio) {
      sendPendingPress();
      send({ do: "point", at });
    }
  },
  onPointerUp: release,
  onPointerCancel: release,
  onPointerLeave: (event) => event.pointerType !== "touch" && send({ do: "leave" }),
  onContextMenu: (event) => event.preventDefault(),
  onWheel(event) {
    event.preventDefault();
    // A touchpad's pinch comes as a slow wheel with Ctrl.
    scrolled -= event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20) * (event.ctrlKey ? 2 : 1);
    if (Math.abs(scrolled) < wheelPixelsPerZoom) return;
    send({ do: "zoom", steps: Math.sign(scrolled), about: pixelOf(event) });
    scrolled = 0;
  },
};
