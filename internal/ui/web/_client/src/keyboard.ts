// Keys: those of the key table, and the arrows and Enter, which stand in for the mouse.

import { runAction } from "./actions";
import { frame } from "./frame";
import { send } from "./lab";
import { bindings, type Point, type Status } from "./protocol.gen";

export function onKeyDown(event: KeyboardEvent): void {
  if (!frame.value || event.altKey || belongsToControl(event)) return;
  const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key;
  const binding = bindings.find(({ keys }) => keys.includes(key));
  if (binding) runAction(binding);
  else if (event.key === "Enter" || event.key in directions) steer(frame.value.status, event);
  else return;
  event.preventDefault();
}

/** Reports whether the focused control, or the browser's own copying of text, needs a key. */
function belongsToControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, input:not([type=range], [type=color])")) return true;
  if ((ctrlKey || metaKey) && key === "c" && getSelection()?.isCollapsed === false) return true;
  const isControlKey = key === "Enter" || key.startsWith("Arrow") || (key === " " && !target.matches("[type=range]"));
  return isControlKey && target.matches("button, input, summary, [role=button]");
}

const directions: Record<string, Point> = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** Where the arrows have moved the pointer to, in device pixels. */
let cursor: Point | undefined;
/** True between the Enter that starts a selection and the one that ends it. */
let isSelecting = false;

/** An arrow moves the pointer, or pans with Shift, and Enter clicks. */
function steer({ screen: [, , width, height], cellSize, tool }: Status, event: KeyboardEvent): void {
  const direction = directions[event.key];
  const from = cursor && cursor.x < width && cursor.y < height ? cursor : { x: width >> 1, y: height >> 1 };
  if (direction && event.shiftKey) {
    send({ do: "pan", dx: direction.x * (width >> 3), dy: direction.y * (height >> 3) });
  } else if (direction) {
    const moved = (at: number, cells: number, length: number): number => Math.max(0, Math.min(at + cells * cellSize, length - 1));
    cursor = { x: moved(from.x, direction.x, width), y: moved(from.y, direction.y, height) };
    send({ do: "point", at: cursor });
  } else {
    if (!isSelecting || tool !== "select") send({ do: "press", at: from });
    isSelecting = !isSelecting && tool === "select";
    if (!isSelecting) send({ do: "release" });
  }
}
