// Carries out the actions of the key table, for keys and for buttons.

import { copyCells, copyLink } from "./files";
import { focusBoard, focusField, openPanel } from "./focus";
import { frame, status } from "./frame";
import { send, showAnyError } from "./lab";
import type { Binding, PageAction } from "./protocol.gen";
import { nextTheme } from "./theme";

/** The actions for which the table has no command. */
const pageActions: Record<PageAction, () => void> = {
  goTo: () => focusField("settings", "generation-field"),
  seed: () => focusField("settings", "seed-field"),
  size: () => focusField("settings", "size-field"),
  rule: () => focusField("rule", "rule-field"),
  sync: () => focusField("rule", "sync-field"),
  noise: () => focusField("rule", "noise-field"),
  patterns: () => focusField("patterns", "pattern-search"),
  drop: () => send(status.tool === "" ? { do: "stop" } : { do: "tool", tool: "" }),
  copy: () => showAnyError(copyCells("copy")),
  cut: () => showAnyError(copyCells("cut")),
  open: () => document.getElementById("file-field")?.click(),
  save: () => (openPanel.value = "file"),
  link: () => showAnyError(copyLink()),
  names: () => send({ do: "names", on: !status.labelling }),
  theme: nextTheme,
  help: () => document.querySelector("dialog")?.showModal(),
};

/** Does nothing before the first frame. */
export function runAction({ action, command }: Binding): void {
  if (!frame.value) return;
  if (command) send(command);
  else pageActions[action as PageAction]();
  // The next arrow or Enter is meant for the tool that has just been chosen.
  if (command && ["tool", "pick", "paste"].includes(command.do)) focusBoard();
}

/** Spells a key of the table for people. */
export const keyName = (key: string): string => (key === " " ? "Space" : key.replace("^", "Ctrl+"));
