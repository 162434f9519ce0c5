// A frame as the server sends it: see frame.go.

/** x, y, width and height, in device pixels. */
export type Rectangle = [number, number, number, number];
export type Tool = "" | "erase" | "move" | "select" | "stamp";

export interface Counts {
  neighbours: number;
  birth: number;
  survival: number;
}

export interface Layer {
  x: number;
  y: number;
  columns: number;
  rows: number;
}

export interface Status {
  name: string;
  about: string[];
  generation: string;
  population: string;
  liveShare: number;
  fate: string;
  graph: [number, number][];
  message: string;
  isError: boolean;

  busy: boolean;
  reached: string;
  speed: number;
  speedText: string;

  rule: string;
  ruleName: string;
  clauses: string[] | null;
  counts: Counts | null;
  size: string;
  edges: string;
  density: number;
  seed: string;
  colours: [dead: string, live: string];
  palette: [dead: string, live: string, ...others: string[]];

  tool: Tool;
  state: number;
  held: string;
  why: string;
  labelling: boolean;
  labels: { name: string; place: Rectangle }[];
  objects: string;
  canUndo: boolean;
  canRedo: boolean;
  canGoBack: boolean;

  screen: Rectangle;
  cellSize: number;
  scale: number;
  lattice: [number, number];
  board: Rectangle;
  selection: Rectangle;
  pointer: Rectangle;
  bits: number;
  layers: [cells: Layer, preview: Layer];
}

export interface Frame {
  status: Status;
  cells: Uint8Array;
  preview: Uint8Array;
}

export function decodeFrame(data: ArrayBuffer): Frame {
  const cellsStart = 4 + new DataView(data).getUint32(0, true);
  const status = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, cellsStart - 4))) as Status;
  const [{ columns, rows }] = status.layers;
  const length = Math.ceil((columns * rows * status.bits) / 8);
  return { status, cells: new Uint8Array(data, cellsStart, length), preview: new Uint8Array(data, cellsStart + length) };
}
