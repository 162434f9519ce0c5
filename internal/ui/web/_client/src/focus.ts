// Which panel is open, and where the keyboard's focus goes.

import { signal } from "@preact/signals";
import type { PanelName } from "./panels/panels";

export const openPanel = signal<PanelName>();

export const focusBoard = (): void => document.getElementById("board")?.focus({ preventScroll: true });

/** Opens a panel and, once that is rendered, selects the text of a field in it. */
export function focusField(panel: PanelName, id: string): void {
  openPanel.value = panel;
  const field = document.querySelector<HTMLInputElement>(`#${id}`);
  queueMicrotask(() => {
    field?.select();
    field?.focus();
  });
}
