// Draws cells as hexagons or triangles. Positions are still those of squares: the pen's transform stretches and slants them.

import type { Layer, Status, Tiling } from "../protocol.gen";

type Pen = CanvasRenderingContext2D;
/** A status whose cells are large enough to have their shapes. */
export type Shaped = Status & { tiling: Tiling };

/** Adds to the pen's path the outline of the cell whose square has its top-left corner at (x, y). */
export function outlineCell(pen: Pen, { tiling, cellSize, lattice: [offsetX, offsetY], pointsUp }: Shaped, x: number, y: number): void {
  const isLikeFirst = ((x + offsetX + y + offsetY) / cellSize) % 2 === 0;
  tiling.outlines[isLikeFirst === pointsUp ? 1 : 0].forEach(([across, down], i) => {
    pen[i === 0 ? "moveTo" : "lineTo"](x + across * cellSize, y + down * cellSize);
  });
  pen.closePath();
}

/** Fills the cells along the board's edges, which reach past its rectangle. */
export function fillRim(pen: Pen, status: Shaped): void {
  const { board: [left, top, width, height], cellSize } = status;
  pen.beginPath();
  for (let x = left; x < left + width; x += cellSize) {
    for (const y of [top, top + height - cellSize]) outlineCell(pen, status, x, y);
  }
  for (let y = top; y < top + height; y += cellSize) {
    for (const x of [left, left + width - cellSize]) outlineCell(pen, status, x, y);
  }
  pen.fill();
}

/** Fills a layer's live cells. Short paths are far quicker than one long one, so each is a run of one state. */
export function fillShapes(pen: Pen, status: Shaped, layer: Layer, packed: Uint8Array, colourOf: (state: number) => string): void {
  const { bits, cellSize } = status;
  for (let row = 0, bit = 0; row < layer.rows; row++) {
    let painting = 0;
    pen.beginPath();
    for (let column = 0; column < layer.columns; column++, bit += bits) {
      const state = ((packed[bit >>> 3] ?? 0) >> (bit & 7)) & (2 ** bits - 1);
      if (state === 0) continue;
      if (state !== painting) {
        pen.fill();
        pen.beginPath();
        pen.fillStyle = colourOf(state);
        painting = state;
      }
      outlineCell(pen, status, layer.x + column * cellSize, layer.y + row * cellSize);
    }
    pen.fill();
  }
}

const tile = document.createElement("canvas");

/** Draws the lines between the cells, as copies of a tile of 2x2 squares. */
export function drawShapeLines(pen: Pen, status: Shaped, colours: string[]): void {
  const { cellSize, lattice: [offsetX, offsetY], board: [left, top, width, height] } = status;
  const fineness = 2; // so that the lines stay sharp once they are stretched
  tile.width = tile.height = 2 * cellSize * fineness;
  const tilePen = tile.getContext("2d");
  if (!tilePen) return;
  tilePen.scale(fineness, fineness);
  for (let cell = 0; cell < 16; cell++) {
    outlineCell(tilePen, { ...status, lattice: [0, 0] }, ((cell % 4) - 1) * cellSize, ((cell >> 2) - 1) * cellSize);
  }
  tilePen.lineWidth = 0.8 * Math.max(1, Math.floor(devicePixelRatio));
  for (const colour of colours) {
    tilePen.strokeStyle = colour;
    tilePen.stroke();
  }
  const lines = pen.createPattern(tile, "repeat");
  if (!lines) return;
  lines.setTransform(new DOMMatrix().translate(-offsetX, -offsetY).scale(1 / fineness));
  pen.imageSmoothingEnabled = true;
  pen.fillStyle = lines;
  pen.fillRect(left, top, width, height);
}
