// The panels beside the board, of which at most one is open, and the forms in them.

import { byId, element } from "./dom";
import type { Command, Lab } from "./lab";

const tabs = document.querySelectorAll<HTMLElement>("[data-panel]");

export function showPanel(name: string | undefined): void {
  for (const tab of tabs) {
    const isShown = tab.dataset.panel === name;
    tab.setAttribute("aria-expanded", String(isShown));
    element(`${tab.dataset.panel ?? ""}-panel`).hidden = !isShown;
  }
  element("panels").hidden = name === undefined;
}

export function setUpPanels(): void {
  for (const tab of tabs) {
    tab.addEventListener("click", () => showPanel(tab.getAttribute("aria-expanded") === "true" ? undefined : tab.dataset.panel));
  }
  element("close-panel").addEventListener("click", () => showPanel(undefined));
  element("panels").addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target instanceof HTMLInputElement) element("board").focus();
  });
}

/** Has a form send a command. An error shows under it, and what was typed stays. */
export function onSubmit(lab: Lab, id: string, command: (fields: Record<string, string>) => Command): void {
  const form = byId(id, HTMLFormElement);
  const message = document.createElement("p");
  message.className = "error";
  message.role = "alert";
  form.append(message);
  form.addEventListener("input", () => (message.textContent = ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries([...form.querySelectorAll("input")].map(({ name, value }) => [name, value]));
    void lab.ask(command(fields)).then((error) => {
      message.textContent = error;
      if (!error && form.contains(document.activeElement) && !form.closest("#experiments-panel")) element("board").focus();
    });
  });
}
