// Everything that a button or a key does. The keys are those of the terminal's lab.

import { button, byId, element, input, make } from "./dom";
import { copy, copyLink } from "./files";
import type { Status } from "./frame";
import type { Command, Lab, Point } from "./lab";
import { nextTheme } from "./look";
import { showPanel } from "./panels";

interface Action {
  /** As KeyboardEvent.key has them, with "^" for Ctrl or Command. */
  keys: string[];
  help: string;
  run: (lab: Lab, status: Status) => void;
}

type Run = Action["run"];

const send = (command: Command): Run => (lab) => lab.send(command);
const typeIn = (panel: string, field: string): Run => () => {
  showPanel(panel);
  input(field).select();
  input(field).focus();
};
const changeDensity = (percent: number): Run => (lab, { density }) => {
  lab.send({ do: "density", density: Math.max(0, Math.min(100, Math.round(100 * density + percent))) / 100 });
};
const edgesAfter: Record<string, string> = { wrap: "dead", dead: "open" };

/** By the name that a button gives in data-action. */
const actions: Record<string, Action> = {
  go: { keys: [" ", "g"], help: "Go, or stop", run: (lab, { busy }) => lab.send({ do: busy ? "stop" : "go" }) },
  step: { keys: ["n", "."], help: "Step", run: send({ do: "step" }) },
  back: { keys: ["b", ","], help: "Step back", run: send({ do: "back" }) },
  reset: { keys: ["0"], help: "Reset", run: send({ do: "reset" }) },
  goTo: { keys: ["j"], help: "Go to a generation", run: typeIn("settings", "generation-field") },
  slower: { keys: ["["], help: "Slower", run: (lab, { speed }) => lab.send({ do: "speed", speed: speed - 1 }) },
  faster: { keys: ["]"], help: "Faster", run: (lab, { speed }) => lab.send({ do: "speed", speed: speed + 1 }) },
  setup: { keys: ["s"], help: "Setup", run: send({ do: "setup" }) },
  seed: { keys: ["S"], help: "Setup from a seed", run: typeIn("settings", "seed-field") },
  sparser: { keys: ["d"], help: "Lower density", run: changeDensity(-5) },
  denser: { keys: ["D"], help: "Higher density", run: changeDensity(5) },
  clear: { keys: ["c"], help: "Clear", run: send({ do: "clear" }) },
  size: { keys: ["z"], help: "Size", run: typeIn("settings", "size-field") },
  edges: { keys: ["w"], help: "Next kind of edge", run: (lab, { edges }) => lab.send({ do: "board", edges: edgesAfter[edges] ?? "wrap" }) },
  rule: { keys: ["r"], help: "Rule", run: typeIn("rule", "rule-field") },
  four: { keys: ["4"], help: "Four neighbours", run: send({ do: "neighbours", neighbours: 4 }) },
  six: { keys: ["6"], help: "Six neighbours", run: send({ do: "neighbours", neighbours: 6 }) },
  eight: { keys: ["8"], help: "Eight neighbours", run: send({ do: "neighbours", neighbours: 8 }) },
  draw: { keys: ["a"], help: "Add cells", run: send({ do: "tool", tool: "" }) },
  erase: { keys: ["e"], help: "Erase", run: send({ do: "tool", tool: "erase" }) },
  move: { keys: ["m"], help: "Pan by dragging", run: send({ do: "tool", tool: "move" }) },
  select: { keys: ["v"], help: "Select", run: send({ do: "tool", tool: "select" }) },
  blinker: { keys: ["1"], help: "Add blinker", run: send({ do: "pick", name: "blinker" }) },
  glider: { keys: ["2"], help: "Add glider", run: send({ do: "pick", name: "glider" }) },
  patterns: { keys: ["p"], help: "Pick a pattern", run: typeIn("patterns", "pattern-search") },
  turn: { keys: ["t"], help: "Turn it", run: send({ do: "turn", clockwise: true }) },
  flipAcross: { keys: ["h"], help: "Flip left-right", run: send({ do: "turn", leftRight: true }) },
  flipDown: { keys: ["H"], help: "Flip top-bottom", run: send({ do: "turn", topBottom: true }) },
  drop: { keys: ["Escape"], help: "Drop it, or stop", run: (lab, { tool }) => lab.send(tool === "" ? { do: "stop" } : { do: "tool", tool: "" }) },
  undo: { keys: ["u", "^z"], help: "Undo", run: send({ do: "undo" }) },
  redo: { keys: ["U", "^Z", "^y"], help: "Redo", run: send({ do: "redo" }) },
  selectAll: { keys: ["A", "^a"], help: "Select all", run: send({ do: "selectAll" }) },
  copy: { keys: ["y", "^c"], help: "Copy, also as RLE", run: (lab) => lab.attempt(copy(lab, "copy")) },
  cut: { keys: ["x", "^x"], help: "Cut", run: (lab) => lab.attempt(copy(lab, "cut")) },
  paste: { keys: ["P"], help: "Paste what was copied", run: send({ do: "paste" }) },
  delete: { keys: ["Delete", "Backspace"], help: "Erase the selection", run: send({ do: "delete" }) },
  open: { keys: ["o", "^o"], help: "Open a file", run: () => input("file-field").click() },
  save: { keys: ["W", "^s"], help: "Download", run: () => showPanel("file") },
  link: { keys: [], help: "Copy a link", run: (lab) => lab.attempt(copyLink(lab)) },
  zoomIn: { keys: ["+", "="], help: "Zoom in", run: send({ do: "zoom", steps: 1 }) },
  zoomOut: { keys: ["-", "_"], help: "Zoom out", run: send({ do: "zoom", steps: -1 }) },
  fit: { keys: ["f"], help: "Fit", run: send({ do: "fit" }) },
  names: { keys: ["i"], help: "Name the objects", run: (lab, { labelling }) => lab.send({ do: "names", on: !labelling }) },
  theme: { keys: ["T"], help: "Next colours", run: nextTheme },
  help: { keys: ["?"], help: "These keys", run: () => byId("help", HTMLDialogElement).showModal() },
};

const keyName = (key: string): string => (key === " " ? "Space" : key.replace("^", "Ctrl+"));

export function setUpActions(lab: Lab): void {
  const run = (action: Action): void => {
    if (lab.status) action.run(lab, lab.status);
  };
  for (const control of document.querySelectorAll<HTMLElement>("[data-action]")) {
    const action = actions[control.dataset.action ?? ""];
    if (!action) throw new Error(`there is no action ${control.dataset.action ?? ""}`);
    const [key] = action.keys;
    control.title = key === undefined ? action.help : `${action.help} (${keyName(key)})`;
    control.addEventListener("click", () => run(action));
  }
  // After a click with the mouse, Space is still Go.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  for (const { keys, help } of Object.values(actions)) {
    if (keys[0] !== undefined) element("key-list").append(make("li", "", make("kbd", "", keyName(keys[0])), help));
  }
  button("close-help").addEventListener("click", () => byId("help", HTMLDialogElement).close());

  document.addEventListener("keydown", (event) => {
    if (!lab.status || event.altKey || belongsToControl(event)) return;
    const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key;
    const action = Object.values(actions).find(({ keys }) => keys.includes(key));
    if (action) run(action);
    if (action || steer(lab, lab.status, event)) event.preventDefault();
  });
}

function belongsToControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, input:not([type=range], [type=color])")) return true;
  if ((ctrlKey || metaKey) && key === "c" && getSelection()?.isCollapsed === false) return true;
  return (key === "Enter" || key.startsWith("Arrow") || (key === " " && !target.matches("[type=range]"))) && target.matches("button, input, summary, [role=button]");
}

const ways: Record<string, Point> = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
let cursor: Point | undefined;
let isSelecting = false;

/** Arrows move the pointer, or pan with Shift, and Enter clicks. */
function steer(lab: Lab, { screen: [, , width, height], cellSize, tool }: Status, event: KeyboardEvent): boolean {
  const way = ways[event.key];
  const from = cursor && cursor.x < width && cursor.y < height ? cursor : { x: width >> 1, y: height >> 1 };
  if (way && event.shiftKey) {
    lab.send({ do: "pan", dx: way.x * (width >> 3), dy: way.y * (height >> 3) });
  } else if (way) {
    const along = (at: number, by: number, length: number): number => Math.max(0, Math.min(at + by * cellSize, length - 1));
    cursor = { x: along(from.x, way.x, width), y: along(from.y, way.y, height) };
    lab.send({ do: "point", at: cursor });
  } else if (event.key === "Enter") {
    if (!isSelecting || tool !== "select") lab.send({ do: "press", at: from });
    isSelecting = !isSelecting && tool === "select";
    if (!isSelecting) lab.send({ do: "release" });
  }
  return way !== undefined || event.key === "Enter";
}
