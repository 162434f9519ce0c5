// Draws the states that point somewhere as arrows, over the squares that the board has drawn for them.

import type { Status } from "../protocol.gen";

/** The side of the smallest cell in which an arrow can be made out, in CSS pixels. */
const minArrowCellSize = 8;
/** An arrow's corners, along and across it, in sixths of a cell from the middle. */
const corners = [[-3, -1], [0, -1], [0, -3], [3, 0], [0, 3], [0, 1], [-3, 1]] as const;

/** Returns a character for a state's arrow, or "" if it has none. */
export function arrowMark([dx, dy]: readonly [number, number] = [0, 0]): string {
  return ["↑", "←", "", "→", "↓"][2 + dx + 2 * dy] ?? "";
}

/** Redraws each cell that is an arrow, if the cells are large enough. */
export function drawArrows(pen: CanvasRenderingContext2D, { arrows, bits, cellSize, scale, palette, layers: [layer] }: Status, packed: Uint8Array): void {
  if (!arrows || scale > 0 || cellSize < minArrowCellSize * devicePixelRatio) return;
  for (let i = 0; i < layer.columns * layer.rows; i++) {
    const state = ((packed[(i * bits) >>> 3] ?? 0) >> ((i * bits) & 7)) & (2 ** bits - 1);
    const [dx, dy] = arrows[state] ?? [0, 0];
    if (dx === 0 && dy === 0) continue;
    const left = layer.x + (i % layer.columns) * cellSize;
    const top = layer.y + Math.floor(i / layer.columns) * cellSize;
    pen.fillStyle = palette[0];
    pen.fillRect(left, top, cellSize, cellSize);
    pen.fillStyle = palette[state] ?? palette[1];
    pen.beginPath();
    for (const [along, across] of corners) {
      pen.lineTo(left + ((3 + along * dx + across * dy) * cellSize) / 6, top + ((3 + along * dy + across * dx) * cellSize) / 6);
    }
    pen.fill();
  }
}
