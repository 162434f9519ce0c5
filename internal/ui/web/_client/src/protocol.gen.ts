// Code generated from internal/lab/protocol by internal/dev/tsgen. DO NOT EDIT.

/** What a page may send, as JSON. With an `id` it gets a Notice in reply. An experiment's form adds its fields, as text. */
export type Command =
  | { do: "back" }
  | { do: "board"; size?: string; edges?: string }
  | { do: "cancel" }
  | { do: "chance"; sync?: string; noise?: string; seed?: string }
  | { do: "changeDensity"; percent: number }
  | { do: "changeSpeed"; by: number }
  | { do: "clear" }
  | { do: "click" }
  | { do: "colours"; live: string; dead: string }
  | { do: "copy" }
  | { do: "counts"; neighbours: number; birth: number; survival: number }
  | { do: "cut" }
  | { do: "delete" }
  | { do: "density"; density: number }
  | { do: "drawn" }
  | { do: "experiment"; kind: string }
  | { do: "fit" }
  | { do: "go" }
  | { do: "goOrStop" }
  | { do: "goTo"; generation: string }
  | { do: "leave" }
  | { do: "message"; text: string; isError?: boolean }
  | { do: "names"; on?: boolean }
  | { do: "neighbours"; neighbours: number }
  | { do: "nextEdges" }
  | { do: "nudge"; dx: number; dy: number }
  | { do: "orbit"; right?: number; up?: number; zoom?: number; reset?: boolean }
  | { do: "pan"; dx: number; dy: number }
  | { do: "paste" }
  | { do: "pick"; name: string }
  | { do: "point"; at: Point }
  | { do: "press"; at: Point; with?: Tool }
  | { do: "redo" }
  | { do: "release" }
  | { do: "reset" }
  | { do: "rule"; rule: string }
  | { do: "screen"; width: number; height: number; roomy: number; coarse?: boolean; narrowed?: boolean; tiled?: boolean }
  | { do: "selectAll" }
  | { do: "setup"; seed?: string; rule?: string; density?: number }
  | { do: "slice"; z?: number; by?: number }
  | { do: "solid"; width: number; height: number }
  | { do: "speed"; speed: number }
  | { do: "state"; state: number }
  | { do: "step" }
  | { do: "stop" }
  | { do: "tool"; tool: Tool }
  | { do: "turn"; clockwise?: boolean; leftRight?: boolean; topBottom?: boolean }
  | { do: "undo" }
  | { do: "zoom"; steps: number; about?: Point };

export type Arrow = [number, number];

export interface Card {
  title: string;
  note: string;
  kind?: string;
  period?: number;
  sketch: Sketch;
  rle: string;
}

export interface Catalog {
  patterns: CatalogPattern[];
  rules: CatalogRule[];
  themes: Theme[];
}

export interface CatalogPattern {
  name: string;
  otherNames?: string[];
  kind: string;
  description: string;
  sketch: Sketch;
}

export interface CatalogRule {
  name: string;
  spelling: string;
  description: string;
}

export interface ChartPoint {
  density: number;
  final: number;
  error: number;
  runs: number;
  note: string;
  rule: string;
  seed: string;
}

export interface Counts {
  neighbours: number;
  birth: number;
  survival: number;
}

export interface Details {
  authors?: string[];
  comments?: string[];
  warnings?: string[];
}

export interface Label {
  name: string;
  place: Rectangle;
}

export interface Layer {
  x: number;
  y: number;
  columns: number;
  rows: number;
}

export interface Notice {
  lab?: string;
  refusal?: string;
  reply?: number;
  error?: string;
  experiment?: Outcome;
}

export interface Outcome {
  kind: string;
  running: boolean;
  share: number;
  place?: number;
  error?: string;
  lines?: string[];
  cards?: Card[];
  points?: ChartPoint[];
  table?: string[][];
  recipe?: Recipe;
  figures?: Row[];
  periodMap?: PeriodMap;
}

export interface PeriodLayer {
  label: string;
  color: string;
  path: string;
}

export interface PeriodMap {
  width: number;
  height: number;
  layers: PeriodLayer[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Receipt {
  rule?: string;
  lacksRule?: boolean;
  members?: string[];
  verdict?: Outcome;
}

export interface Recipe {
  fields: Record<string, string>;
  board: string;
  hasEdges?: boolean;
  command: string;
  usesBoard?: boolean;
  file?: string;
  ruleFile?: string;
}

export type Rectangle = [number, number, number, number];

export interface Row {
  name: string;
  value: string;
}

export interface Settings {
  density: number;
  speed: number;
  live: string;
  dead: string;
  names: boolean;
  state: number;
  width?: number;
  height?: number;
}

export interface Sketch {
  width: number;
  height: number;
  path: string;
}

export interface Space {
  slice: number;
  first: number;
  last: number;
  beside: string;
  solid?: string;
}

export interface Status {
  name: string;
  about: string[];
  file: string;
  version: number;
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
  colours: [string, string];
  palette: [string, string, ...string[]];
  arrows: [number, number][] | null;
  sync: number;
  noise: number;
  chanceSeed: string;
  tool: Tool;
  state: number;
  held: string;
  why: string;
  labelling: boolean;
  labels: Label[];
  objects: string;
  canUndo: boolean;
  canUndoReset: boolean;
  canPaste: boolean;
  canRedo: boolean;
  canGoBack: boolean;
  screen: Rectangle;
  cellSize: number;
  scale: number;
  lattice: [number, number];
  board: Rectangle;
  selection: Rectangle;
  pointer: Rectangle;
  block: Rectangle;
  tiling: Tiling | null;
  pointsUp: boolean;
  bits: number;
  layers: [Layer, Layer];
  space?: Space;
}

export interface Theme {
  name: string;
  live: string;
  dead: string;
}

export interface Tiling {
  across: number;
  slant: number;
  down: number;
  outlines: [[number, number][], [number, number][]];
}

export type Tool = "" | "erase" | "move" | "select" | "ask" | "stamp";

export interface Upload {
  as?: 'patch' | 'rule' | 'workspace' | 'output' | 'run';
  member?: string;
  fields?: Record<string, string>;
  pairs?: string;
  readAs?: string;
  spacing?: number;
  live?: string;
}

export interface Workspace {
  version: number;
  given: string;
  caption: string;
  checksum?: string;
  start?: string;
  board?: string;
  file?: string;
  warnings?: string[];
  settings: Settings;
}

export interface Binding {
  action: Action;
  /** The heading that the help puts it under. */
  group: string;
  /** As KeyboardEvent.key has them, with "^" for Ctrl or Command. The help shows the first; a button may have none. */
  keys: readonly string[];
  help: string;
  /** What to send. Without one, the page has code of its own for the action: see PageAction. */
  command?: Command;
}

const rows = [
  { action: "go", group: "Run", keys: [" ","g"], help: "Go, or stop", command: { do: "goOrStop" } },
  { action: "step", group: "Run", keys: ["n","."], help: "Step", command: { do: "step" } },
  { action: "back", group: "Run", keys: ["b",","], help: "Step back", command: { do: "back" } },
  { action: "reset", group: "Run", keys: ["0"], help: "Reset", command: { do: "reset" } },
  { action: "goTo", group: "Run", keys: ["j"], help: "Go to a generation" },
  { action: "slower", group: "Run", keys: ["["], help: "Slower", command: { do: "changeSpeed", by: -1 } },
  { action: "faster", group: "Run", keys: ["]"], help: "Faster", command: { do: "changeSpeed", by: 1 } },
  { action: "setup", group: "Board", keys: ["s"], help: "Setup", command: { do: "setup", seed: "", rule: "" } },
  { action: "seed", group: "Board", keys: ["S"], help: "Setup from a seed" },
  { action: "sparser", group: "Board", keys: ["d"], help: "Lower density", command: { do: "changeDensity", percent: -5 } },
  { action: "denser", group: "Board", keys: ["D"], help: "Higher density", command: { do: "changeDensity", percent: 5 } },
  { action: "clear", group: "Board", keys: ["c"], help: "Clear", command: { do: "clear" } },
  { action: "size", group: "Board", keys: ["z"], help: "Size" },
  { action: "edges", group: "Board", keys: ["w"], help: "Next kind of edge", command: { do: "nextEdges" } },
  { action: "rule", group: "Board", keys: ["r"], help: "Rule" },
  { action: "four", group: "Board", keys: ["4"], help: "Four neighbours", command: { do: "neighbours", neighbours: 4 } },
  { action: "six", group: "Board", keys: ["6"], help: "Six neighbours", command: { do: "neighbours", neighbours: 6 } },
  { action: "eight", group: "Board", keys: ["8"], help: "Eight neighbours", command: { do: "neighbours", neighbours: 8 } },
  { action: "sync", group: "Board", keys: ["Y"], help: "Synchrony" },
  { action: "noise", group: "Board", keys: ["N"], help: "Noise" },
  { action: "draw", group: "Draw", keys: ["a"], help: "Add cells", command: { do: "tool", tool: "" } },
  { action: "erase", group: "Draw", keys: ["e"], help: "Erase", command: { do: "tool", tool: "erase" } },
  { action: "blinker", group: "Draw", keys: ["1"], help: "Add blinker", command: { do: "pick", name: "blinker" } },
  { action: "glider", group: "Draw", keys: ["2"], help: "Add glider", command: { do: "pick", name: "glider" } },
  { action: "patterns", group: "Draw", keys: ["p"], help: "Pick a pattern" },
  { action: "turn", group: "Draw", keys: ["t"], help: "Turn it", command: { do: "turn", clockwise: true, leftRight: false, topBottom: false } },
  { action: "flipAcross", group: "Draw", keys: ["h"], help: "Flip left-right", command: { do: "turn", clockwise: false, leftRight: true, topBottom: false } },
  { action: "flipDown", group: "Draw", keys: ["H"], help: "Flip top-bottom", command: { do: "turn", clockwise: false, leftRight: false, topBottom: true } },
  { action: "drop", group: "Draw", keys: ["Escape"], help: "Drop it, or stop" },
  { action: "undo", group: "Edit", keys: ["u","^z"], help: "Undo", command: { do: "undo" } },
  { action: "redo", group: "Edit", keys: ["U","^Z","^y"], help: "Redo", command: { do: "redo" } },
  { action: "select", group: "Edit", keys: ["v"], help: "Select", command: { do: "tool", tool: "select" } },
  { action: "selectAll", group: "Edit", keys: ["A","^a"], help: "Select all", command: { do: "selectAll" } },
  { action: "copy", group: "Edit", keys: ["y","^c"], help: "Copy, also as RLE" },
  { action: "cut", group: "Edit", keys: ["x","^x"], help: "Cut" },
  { action: "paste", group: "Edit", keys: ["P"], help: "Paste what was copied", command: { do: "paste" } },
  { action: "delete", group: "Edit", keys: ["Delete","Backspace"], help: "Erase the selection", command: { do: "delete" } },
  { action: "open", group: "Edit", keys: ["o","^o"], help: "Open a file" },
  { action: "save", group: "Edit", keys: ["W","^s"], help: "Download" },
  { action: "link", group: "Edit", keys: [], help: "Copy a link" },
  { action: "zoomIn", group: "View", keys: ["+","="], help: "Zoom in", command: { do: "zoom", steps: 1 } },
  { action: "zoomOut", group: "View", keys: ["-","_"], help: "Zoom out", command: { do: "zoom", steps: -1 } },
  { action: "fit", group: "View", keys: ["f"], help: "Fit", command: { do: "fit" } },
  { action: "nearer", group: "View", keys: ["\u003c"], help: "3-D: nearer slice", command: { do: "slice", by: -1 } },
  { action: "further", group: "View", keys: ["\u003e"], help: "3-D: further slice", command: { do: "slice", by: 1 } },
  { action: "move", group: "View", keys: ["m"], help: "Pan by dragging", command: { do: "tool", tool: "move" } },
  { action: "ask", group: "View", keys: ["q"], help: "Ask why, without drawing", command: { do: "tool", tool: "ask" } },
  { action: "names", group: "View", keys: ["i"], help: "Name the objects" },
  { action: "theme", group: "View", keys: ["T"], help: "Next colours" },
  { action: "help", group: "View", keys: ["?"], help: "Help" },
] as const;

export type Action = (typeof rows)[number]["action"];
/** The actions that are more than a command. A Record<PageAction, ...> of handlers misses none. */
export type PageAction = Exclude<(typeof rows)[number], { command: unknown }>["action"];
/** The page's rows of the table of keys. */
export const bindings: readonly Binding[] = rows;

/** What can be downloaded, in the order of a menu. The usual extension is first; Life 1.06 has none of its own, and uses "lif". */
export const formats = [
  { name: "rle", title: "RLE", extensions: ["rle"], isPicture: false },
  { name: "cells", title: "Plaintext", extensions: ["cells"], isPicture: false },
  { name: "life105", title: "Life 1.05", extensions: ["lif","life"], isPicture: false },
  { name: "life106", title: "Life 1.06", extensions: [], isPicture: false },
  { name: "mc", title: "Macrocell", extensions: ["mc"], isPicture: false },
  { name: "txt", title: "Text grids", extensions: ["txt"], isPicture: false },
  { name: "csv", title: "CSV", extensions: ["csv"], isPicture: false },
  { name: "json", title: "JSON", extensions: ["json"], isPicture: false },
  { name: "npy", title: "NumPy", extensions: ["npy"], isPicture: false },
  { name: "pbm", title: "PBM", extensions: ["pbm"], isPicture: false },
  { name: "rle3", title: "RLE3", extensions: ["rle3"], isPicture: false },
  { name: "png", title: "PNG", extensions: ["png"], isPicture: true },
  { name: "svg", title: "SVG", extensions: ["svg"], isPicture: true },
  { name: "gif", title: "GIF", extensions: ["gif"], isPicture: true },
] as const;

/** The formats that can be read, for a sentence. */
export const readable = "RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes, text grids, dblife, Lexicon entries, lists of positions, CSV, JSON, NumPy, PBM, PNG and RLE3";
