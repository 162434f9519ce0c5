// Tells the lab how many device pixels the board's canvas has.

import { openPanel } from "../focus";
import { send } from "../lab";

/** The side of a cell that is easy to draw on, in CSS pixels. */
const roomyCell = 14;
const maxSide = 8192;
let size: { width: number; height: number } | undefined;

export function sendSize(): void {
  if (size) send({ do: "screen", ...size, roomy: Math.round(roomyCell * devicePixelRatio), narrowed: openPanel.value !== undefined, tiled: true });
}

/** Prefers the browser's own count, but Safari has none, and an emulated screen's is wrong. */
function devicePixels(cssPixels: number, counted = Infinity): number {
  const estimate = cssPixels * devicePixelRatio;
  return Math.min(maxSide, Math.abs(counted - estimate) < 2 ? counted : Math.round(estimate));
}

export function watchSize(canvas: HTMLCanvasElement): void {
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    const [exact] = (entry.devicePixelContentBoxSize as readonly ResizeObserverSize[] | undefined) ?? [];
    size = { width: devicePixels(entry.contentRect.width, exact?.inlineSize), height: devicePixels(entry.contentRect.height, exact?.blockSize) };
    sendSize();
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
}
