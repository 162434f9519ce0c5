// Draws frames on the canvas, pixel for device pixel.

import { byId, context, element } from "./dom";
import type { Frame, Layer, Status } from "./frame";
import type { Lab } from "./lab";

export const canvas = byId("board", HTMLCanvasElement);
const pen = context(canvas);
const scratch = context(document.createElement("canvas"));
let image = new ImageData(1, 1);

const highlight = "#f59e0b";
/** In CSS pixels: a cell that is easy to draw on, and the least that gets grid lines. */
const [roomyCell, linesFrom] = [14, 6];
const longestSide = 8192;

export function setUpBoard(lab: Lab): void {
  let size: { width: number; height: number } | undefined;
  const sendSize = (): void => {
    if (size) lab.send({ do: "screen", ...size, roomy: Math.round(roomyCell * devicePixelRatio), narrowed: element("panels").hidden === false });
  };
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    // Safari has no exact count of device pixels, and an emulated screen's is wrong.
    const [exact] = (entry.devicePixelContentBoxSize as readonly ResizeObserverSize[] | undefined) ?? [];
    const side = (css: number, counted = Infinity): number => {
      const estimate = css * devicePixelRatio;
      return Math.min(longestSide, Math.abs(counted - estimate) < 2 ? counted : Math.round(estimate));
    };
    size = { width: side(entry.contentRect.width, exact?.inlineSize), height: side(entry.contentRect.height, exact?.blockSize) };
    sendSize();
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
  lab.on("connected", sendSize);
  lab.on("frame", draw);
}

function draw({ status, cells, preview }: Frame): void {
  const [, , width, height] = status.screen;
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  pen.imageSmoothingEnabled = false;
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = status.palette[0];
  pen.fillRect(...status.board);
  drawLayer(status, status.layers[0], cells, (state) => status.palette[state] ?? highlight);
  drawLayer(status, status.layers[1], preview, () => highlight);
  if (status.cellSize >= linesFrom * devicePixelRatio) drawLines(status);
  pen.lineWidth = Math.round(1.5 * devicePixelRatio);
  pen.strokeStyle = highlight;
  if (status.selection[2] > 0) {
    pen.fillStyle = `${highlight}30`;
    pen.fillRect(...status.selection);
    pen.strokeRect(...status.selection);
  }
  if (status.tool !== "stamp" && status.pointer[2] > 3) pen.strokeRect(...status.pointer);
  drawLabels(status);
}

function drawLayer({ bits, cellSize }: Status, layer: Layer, packed: Uint8Array, colourOf: (state: number) => string): void {
  const { columns, rows } = layer;
  if (columns === 0) return;
  if (image.width < columns || image.height < rows) {
    image = new ImageData(Math.max(image.width, columns), Math.max(image.height, rows));
    [scratch.canvas.width, scratch.canvas.height] = [image.width, image.height];
  }
  const highest = 2 ** bits - 1;
  const colours = Uint32Array.from({ length: highest + 1 }, (_, state) => (state === 0 ? 0 : asPixel(colourOf(state))));
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0, bit = 0; row < rows; row++) {
    for (let at = row * image.width, end = at + columns; at < end; at++, bit += bits) {
      pixels[at] = colours[((packed[bit >>> 3] ?? 0) >> (bit & 7)) & highest] ?? 0;
    }
  }
  scratch.putImageData(image, 0, 0, 0, 0, columns, rows);
  pen.drawImage(scratch.canvas, 0, 0, columns, rows, layer.x, layer.y, columns * cellSize, rows * cellSize);
}

function asPixel(hex: string): number {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16);
  return new Uint32Array(Uint8Array.of(channel(1), channel(3), channel(5), 255).buffer)[0] ?? 0;
}

/** Each line is drawn in the dead colour, which parts live cells, and then faintly in the live one. */
function drawLines({ board, screen, lattice, cellSize, palette }: Status): void {
  const [x, y, width, height] = board;
  const thickness = Math.max(1, Math.floor(devicePixelRatio));
  for (const colour of [palette[0], `${palette[1]}1c`]) {
    pen.fillStyle = colour;
    for (let at = -lattice[0]; at < screen[2]; at += cellSize) {
      if (at > x && at < x + width) pen.fillRect(at, y, thickness, height);
    }
    for (let at = -lattice[1]; at < screen[3]; at += cellSize) {
      if (at > y && at < y + height) pen.fillRect(x, at, width, thickness);
    }
  }
}

function drawLabels({ labels, palette }: Status): void {
  const size = 11 * devicePixelRatio;
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = size / 3;
  pen.strokeStyle = palette[0];
  pen.fillStyle = parseInt(palette[0].slice(3, 5), 16) < 128 ? "#fcd34d" : "#b45309";
  const taken: DOMRect[] = [];
  for (const { name, place } of labels) {
    const [x, y, width, height] = place;
    const half = pen.measureText(name).width / 2;
    const middle = Math.max(half, Math.min(x + width / 2, canvas.width - half));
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
