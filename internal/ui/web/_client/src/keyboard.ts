// Keys: those of the key table, and the arrows and Enter, which stand in for the mouse.

import { runAction } from "./actions";
import { focusBoard } from "./focus";
import { frame, status } from "./frame";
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
  if (target.closest("dialog, select, textarea, input:not([type=range], [type=color], [type=checkbox])")) return true;
  if ((ctrlKey || metaKey) && key === "c") return getSelection()?.isCollapsed === false && !status.selection?.[2] && target.id !== "board";
  if (key.startsWith("Arrow")) return target.matches("input, #panels *");
  return (key === "Enter" || key === " ") && target.matches("button, input:not([type=range]), summary, [role=button]");
}

const directions: Record<string, Point> = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** An arrow moves the lab's pointer, or pans with Shift, and Enter clicks there. */
function steer({ screen: [, , width, height] }: Status, event: KeyboardEvent): void {
  const direction = directions[event.key];
  focusBoard();
  if (!direction) send({ do: "click" });
  else if (event.shiftKey) send({ do: "pan", dx: direction.x * (width >> 3), dy: direction.y * (height >> 3) });
  else send({ do: "nudge", dx: direction.x, dy: direction.y });
}
