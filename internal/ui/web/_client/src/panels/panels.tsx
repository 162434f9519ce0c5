// The panels beside the board, of which at most one is open.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Icon } from "../controls";
import { focusBoard, openPanel } from "../focus";
import { outcome } from "../lab";
import { Experiments } from "./experiments";
import { Files } from "./files";
import { Patterns } from "./patterns";
import { Rule } from "./rule";
import { Settings } from "./settings";

const panels = [
  { name: "patterns", title: "Patterns", content: <Patterns /> },
  { name: "rule", title: "Rule", content: <Rule /> },
  { name: "settings", title: "Board", content: <Settings /> },
  { name: "experiments", title: "Experiments", content: <Experiments /> },
  { name: "file", title: "File", content: <Files /> },
] as const;
export type PanelName = (typeof panels)[number]["name"];

const isExperimenting = computed(() => outcome.value?.running);

export const PanelTabs = (): VNode[] => panels.map(({ name, title }) => {
  const isOpen = openPanel.value === name;
  return <button data-panel={name} class={name === "experiments" && isExperimenting.value ? "working" : undefined} aria-expanded={isOpen}
    onClick={() => (openPanel.value = isOpen ? undefined : name)}>{title}</button>;
});

/** Closed panels are only hidden, so they keep what was typed in them. */
export const Panels = (): VNode => (
  <aside id="panels" hidden={!openPanel.value} onKeyDown={({ key, target }) => key === "Escape" && target instanceof HTMLInputElement && focusBoard()}>
    <button id="close-panel" aria-label="Close the panel" onClick={() => (openPanel.value = undefined)}><Icon name="close" /></button>
    {panels.map(({ name, title, content }) => <section id={`${name}-panel`} hidden={openPanel.value !== name}><h2>{title}</h2>{content}</section>)}
  </aside>
);
