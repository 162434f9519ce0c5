// What is built in, and the pattern picker.

import { element, input, makeCard, setPressed, setText, type Sketch } from "./dom";
import type { Lab } from "./lab";

export interface Theme {
  name: string;
  live: string;
  dead: string;
}

export interface Catalog {
  patterns: { name: string; kind: string; description: string; sketch: Sketch }[];
  rules: { name: string; spelling: string; description: string }[];
  themes: Theme[];
}

export async function fetchCatalog(): Promise<Catalog> {
  return (await (await fetch("/api/catalog")).json()) as Catalog;
}

export function setUpPatterns(lab: Lab, { patterns }: Catalog): void {
  const cards = patterns.map(({ name, kind, description, sketch }) => {
    const card = makeCard(sketch, name, kind, () => {
      lab.send({ do: "pick", name });
      element("board").focus({ preventScroll: true });
    });
    for (const event of ["pointerenter", "focus"]) card.addEventListener(event, () => setText("pattern-description", `${name}. ${description}`));
    return { card, name, text: `${name} ${kind} ${description}`.toLowerCase() };
  });
  element("pattern-cards").append(...cards.map(({ card }) => card));

  const search = input("pattern-search");
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(" ");
    for (const { card, text } of cards) card.hidden = !words.every((word) => text.includes(word));
    setText("pattern-description", cards.every(({ card }) => card.hidden) ? "No built-in pattern matches." : "");
  });
  search.addEventListener("keydown", (event) => {
    const shown = cards.filter(({ card }) => !card.hidden);
    const best = shown.find(({ name }) => name.toLowerCase().startsWith(search.value.toLowerCase())) ?? shown[0];
    if (event.key === "Enter") best?.card.click();
  });
  lab.on("status", ({ held }) => {
    for (const { card, name } of cards) setPressed(card, name === held);
  });
}
