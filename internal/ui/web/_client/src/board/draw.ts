// Draws frames on the board's canvas, in device pixels. A square is one cell or, zoomed out, a block of them.

import type { Frame } from "../frame";
import type { Layer, Rectangle, Status } from "../protocol.gen";
import { drawArrows } from "./arrows";

type Pen = CanvasRenderingContext2D;

/** The colour of the stamp's preview, the selection, the pointer, and any state that the palette lacks. */
const highlight = "#f59e0b";
/** The side of the smallest cell that gets grid lines, in CSS pixels. */
const minGridCellSize = 6;
/** A layer is unpacked into image, a pixel to each square, copied to scratch, and scaled up. Neither buffer shrinks. */
const scratch = document.createElement("canvas");
let image = new ImageData(1, 1);

/** Empties a canvas. It sets the size only if that differs, since setting it reallocates the pixels. */
export function clearCanvas(pen: Pen, width: number, height: number): void {
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  pen.clearRect(0, 0, width, height);
}

/** Draws the background, cells, stamp's preview, grid lines, selection, pointer and labels, in that order. */
export function drawFrame(pen: Pen, { status, cells, preview }: Frame): void {
  const { screen: [, , width, height], layers: [cellLayer, previewLayer], selection: [, , selectionWidth], pointer: [, , pointerWidth] } = status;
  clearCanvas(pen, width, height);
  pen.imageSmoothingEnabled = false;
  pen.fillStyle = status.palette[0];
  pen.fillRect(...status.board);
  drawLayer(pen, status, cellLayer, cells, (state) => status.palette[state] ?? status.space?.beside ?? highlight);
  drawArrows(pen, status, cells);
  drawLayer(pen, status, previewLayer, preview, () => highlight);
  if (status.cellSize >= minGridCellSize * devicePixelRatio) drawGridLines(pen, status);
  pen.lineWidth = Math.round(1.5 * devicePixelRatio);
  pen.strokeStyle = highlight;
  if (selectionWidth > 0) {
    pen.fillStyle = `${highlight}30`; // with an alpha of 0x30
    pen.fillRect(...status.selection);
    pen.strokeRect(...status.selection);
  }
  if (status.tool !== "stamp" && pointerWidth > 0) drawPointer(pen, status.pointer);
  drawLabels(pen, status);
}

/** Outlines a cell. Round a small one it leaves a gap, so as still to be seen. */
function drawPointer(pen: Pen, [x, y, width, height]: Rectangle): void {
  const gap = Math.max(0, minGridCellSize * devicePixelRatio - width);
  pen.strokeRect(x - gap, y - gap, width + 2 * gap, height + 2 * gap);
}

/** Unpacks a layer's states, which take `bits` bits each, and draws all but the dead ones. */
function drawLayer(pen: Pen, { bits, cellSize }: Status, layer: Layer, packed: Uint8Array, colourOf: (state: number) => string): void {
  const { columns, rows } = layer;
  if (columns === 0) return;
  if (image.width < columns || image.height < rows) {
    image = new ImageData(Math.max(image.width, columns), Math.max(image.height, rows));
    [scratch.width, scratch.height] = [image.width, image.height];
  }
  const mask = 2 ** bits - 1;
  const colours = Uint32Array.from({ length: mask + 1 }, (_, state) => (state === 0 ? 0 : asPixel(colourOf(state))));
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0, bit = 0; row < rows; row++) {
    for (let at = row * image.width, end = at + columns; at < end; at++, bit += bits) {
      pixels[at] = colours[((packed[bit >>> 3] ?? 0) >> (bit & 7)) & mask] ?? 0;
    }
  }
  scratch.getContext("2d")?.putImageData(image, 0, 0, 0, 0, columns, rows);
  pen.drawImage(scratch, 0, 0, columns, rows, layer.x, layer.y, columns * cellSize, rows * cellSize);
}

/** Turns "#rrggbb" into an opaque pixel of ImageData, in this machine's byte order. */
function asPixel(hex: string): number {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16);
  return new Uint32Array(Uint8Array.of(channel(1), channel(3), channel(5), 255).buffer)[0] ?? 0;
}

/** Each line is drawn in the dead colour, which separates live cells, and then faintly in the live one. */
function drawGridLines(pen: Pen, { board, screen: [, , screenWidth, screenHeight], lattice: [offsetX, offsetY], cellSize, palette }: Status): void {
  const [x, y, width, height] = board;
  const thickness = Math.max(1, Math.floor(devicePixelRatio));
  for (const colour of [palette[0], `${palette[1]}1c`]) {
    pen.fillStyle = colour;
    for (let at = -offsetX; at < screenWidth; at += cellSize) {
      if (at > x && at < x + width) pen.fillRect(at, y, thickness, height);
    }
    for (let at = -offsetY; at < screenHeight; at += cellSize) {
      if (at > y && at < y + height) pen.fillRect(x, at, width, thickness);
    }
  }
}

/** Writes each object's name beside it, where there is room. */
function drawLabels(pen: Pen, { labels, palette }: Status): void {
  const size = 11 * devicePixelRatio;
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = size / 3;
  pen.strokeStyle = palette[0];
  const isDark = parseInt(palette[0].slice(3, 5), 16) < 128; // judged by the background's green
  pen.fillStyle = isDark ? "#fcd34d" : "#b45309";
  const taken: DOMRect[] = [];
  for (const { name, place } of labels) {
    const [x, y, width, height] = place;
    const half = pen.measureText(name).width / 2;
    const middle = Math.max(half, Math.min(x + width / 2, pen.canvas.width - half));
    // Above the object or else below it, and never over another name.
    const box = [y - 1.3 * size, y + height]
      .map((top) => new DOMRect(middle - half, top, 2 * half, size))
      .find((a) => a.top >= 0 && !taken.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
    if (!box) continue;
    taken.push(box);
    pen.strokeText(name, middle, box.bottom);
    pen.fillText(name, middle, box.bottom);
  }
}
