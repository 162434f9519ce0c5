// Draws the population against the generation on a canvas, at each frame.

import { clearCanvas } from "./board/draw";
import { frame, status } from "./frame";

export function attachGraph(canvas: HTMLCanvasElement | null): void {
  const pen = canvas?.getContext("2d");
  if (pen) frame.subscribe(() => drawGraph(pen, status.graph ?? []));
}

function drawGraph(pen: CanvasRenderingContext2D, samples: [generation: number, population: number][]): void {
  const [width, height] = [Math.round(pen.canvas.clientWidth * devicePixelRatio), Math.round(pen.canvas.clientHeight * devicePixelRatio)];
  clearCanvas(pen, width, height);
  const span = samples.at(-1)?.[0] ?? 0;
  const highest = Math.max(1, ...samples.map(([, population]) => population));
  const caption = span === 0 ? "Population graph" : `up to ${highest.toLocaleString("en", { notation: highest < 1e9 ? "standard" : "scientific" })}`;
  pen.font = `${10 * devicePixelRatio}px system-ui, sans-serif`;
  pen.fillStyle = getComputedStyle(pen.canvas).color;
  pen.fillText(caption, 6 * devicePixelRatio, 11 * devicePixelRatio);
  if (span === 0) return;
  const thickness = 1.5 * devicePixelRatio;
  const top = 15 * devicePixelRatio; // under the caption
  pen.beginPath();
  for (const [generation, population] of samples) {
    pen.lineTo((generation / span) * width, top + (1 - population / highest) * (height - top - thickness));
  }
  pen.strokeStyle = pen.fillStyle = "#14b8a6";
  pen.lineWidth = thickness;
  pen.stroke();
  pen.lineTo(width, height);
  pen.lineTo(0, height);
  pen.globalAlpha = 0.15;
  pen.fill();
  pen.globalAlpha = 1;
}
