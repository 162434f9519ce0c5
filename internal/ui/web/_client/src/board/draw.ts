// Draws frames on the board's canvas, in device pixels. A square is one cell or, zoomed out, a block of them.

import type { Frame } from "../frame";
import type { Layer, Status } from "../protocol.gen";
import { drawArrows } from "./arrows";
import { drawShapeLines, fillRim, fillShapes, outlineCell, type Shaped } from "./shapes";

type Pen = CanvasRenderingContext2D;

/** The colour of the stamp's preview, the selection, the pointer, and any state that the palette lacks. */
const highlight = "#f59e0b";
/** The side of the smallest cell that gets grid lines, in CSS pixels. */
const minGridCellSize = 6;
/** The same, for a hexagon or a triangle to be drawn as one. */
const minShapedCellSize = 4;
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
  const { tiling } = status;
  if (tiling) pen.setTransform(tiling.across, 0, tiling.slant, tiling.down, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.fillStyle = status.palette[0];
  pen.fillRect(...status.board);
  if (isShaped(status)) fillRim(pen, status);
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
  if (status.tool !== "stamp" && pointerWidth > 0) drawPointer(pen, status);
  pen.resetTransform();
  drawLabels(pen, status);
}

const isShaped = (status: Status): status is Shaped => status.tiling !== null && status.cellSize >= minShapedCellSize * devicePixelRatio;

/** Outlines a cell. Round a small one it leaves a gap, so as still to be seen. */
function drawPointer(pen: Pen, status: Status): void {
  const [x, y, width, height] = status.pointer;
  if (isShaped(status)) {
    pen.beginPath();
    outlineCell(pen, status, x, y);
    pen.stroke();
    return;
  }
  const gap = Math.max(0, minGridCellSize * devicePixelRatio - width);
  pen.strokeRect(x - gap, y - gap, width + 2 * gap, height + 2 * gap);
}

/** Unpacks a layer's states, which take `bits` bits each, and draws all but the dead ones. */
function drawLayer(pen: Pen, status: Status, layer: Layer, packed: Uint8Array, colourOf: (state: number) => string): void {
  if (isShaped(status)) {
    fillShapes(pen, status, layer, packed, colourOf);
    return;
  }
  const { bits, cellSize } = status;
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

/** Each line is drawn in the dead colour, which separates live cells, and then faintly in the live one. Those round a Margolus rule's blocks are stronger. */
function drawGridLines(pen: Pen, status: Status): void {
  const { lattice: [offsetX, offsetY], cellSize, palette, block: [blockX, blockY, blockSide] } = status;
  const colours = [palette[0], `${palette[1]}1c`];
  if (isShaped(status)) {
    drawShapeLines(pen, status, colours);
    return;
  }
  for (const colour of colours) drawLines(pen, status, colour, -offsetX, -offsetY, cellSize);
  if (blockSide > 0) drawLines(pen, status, `${palette[1]}48`, blockX, blockY, blockSide);
}

/** Draws lines over the board, so far apart, from a point at or before the screen's corner. */
function drawLines(pen: Pen, { board: [x, y, width, height], screen: [, , screenWidth, screenHeight] }: Status, colour: string, left: number, top: number, spacing: number): void {
  const thickness = Math.max(1, Math.floor(devicePixelRatio));
  pen.fillStyle = colour;
  for (let at = left; at < screenWidth; at += spacing) {
    if (at > x && at < x + width) pen.fillRect(at, y, thickness, height);
  }
  for (let at = top; at < screenHeight; at += spacing) {
    if (at > y && at < y + height) pen.fillRect(x, at, width, thickness);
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
