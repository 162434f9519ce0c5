// The mouse, the pen and fingers on the board. Two fingers pan and pinch.

import { canvas } from "./board";
import type { Lab, Point } from "./lab";

/** What one step of zoom takes: a turn of the wheel, or a pinch's factor. */
const [wheelStep, pinchStep] = [60, 1.4];
/** A finger draws only once it has moved or lifted, since a second one may be on its way. */
const touchSlack = 8;

function place(event: MouseEvent): Point {
  const box = canvas.getBoundingClientRect();
  return {
    x: Math.floor(((event.clientX - box.left) * canvas.width) / box.width),
    y: Math.floor(((event.clientY - box.top) * canvas.height) / box.height),
  };
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function setUpPointer(lab: Lab): void {
  const fingers = new Map<number, Point>();
  let firstTouch: Point | undefined;
  let pinch: { middle: Point; spread: number } | undefined;

  const pressWhereTouched = (): void => {
    if (firstTouch) lab.send({ do: "press", at: firstTouch });
    firstTouch = undefined;
  };

  const followFingers = (): void => {
    const [a, b] = fingers.values();
    if (!a || !b) return;
    const [middle, spread] = [{ x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 }, Math.max(1, distance(a, b))];
    pinch ??= { middle, spread };
    lab.send({ do: "pan", dx: pinch.middle.x - middle.x, dy: pinch.middle.y - middle.y });
    const steps = Math.trunc(Math.log(spread / pinch.spread) / Math.log(pinchStep));
    if (steps !== 0) lab.send({ do: "zoom", steps, about: middle });
    pinch = { middle, spread: pinch.spread * pinchStep ** steps };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    const at = place(event);
    if (event.pointerType !== "touch") {
      lab.send({ do: "press", at, with: event.button !== 0 || event.shiftKey ? "move" : undefined });
    } else if (fingers.set(event.pointerId, at).size === 1) {
      firstTouch = at;
    } else {
      firstTouch = undefined;
      lab.send({ do: "leave" });
      followFingers();
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const at = place(event);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, at);
    if (pinch) {
      followFingers();
    } else if (!firstTouch || distance(firstTouch, at) > touchSlack * devicePixelRatio) {
      pressWhereTouched();
      lab.send({ do: "point", at });
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerup") pressWhereTouched();
      fingers.delete(event.pointerId);
      if (fingers.size === 0) pinch = firstTouch = undefined;
      lab.send({ do: "release" });
    });
  }

  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") lab.send({ do: "leave" });
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  let turned = 0;
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A touchpad's pinch comes as a slow wheel with Ctrl.
    turned -= event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20) * (event.ctrlKey ? 2 : 1);
    if (Math.abs(turned) < wheelStep) return;
    lab.send({ do: "zoom", steps: Math.sign(turned), about: place(event) });
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
