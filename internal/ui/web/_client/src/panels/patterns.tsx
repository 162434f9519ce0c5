// The picker of built-in patterns.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Card } from "../controls";
import { focusBoard } from "../focus";
import { status } from "../frame";
import { catalog, send } from "../lab";
import type { CatalogPattern } from "../protocol.gen";

/** What is typed in the search field, folded. */
const query = signal("");
/** The line under the cards: it describes the one last pointed at, or says that none matches. */
const caption = signal("");

/** Drops the case and the marks that people leave out of names. */
const folded = (text: string): string => text.toLowerCase().replace(/['’_-]/g, "");
const namesOf = ({ name, otherNames = [] }: CatalogPattern): string[] => [folded(name).replaceAll(" ", ""), ...otherNames];

function matches(pattern: CatalogPattern): boolean {
  const text = folded([pattern.kind, pattern.description, ...namesOf(pattern)].join(" "));
  return query.value.split(" ").every((word) => text.includes(word));
}

function search(text: string): void {
  query.value = folded(text);
  caption.value = catalog.patterns.some(matches) ? "" : "No built-in pattern matches.";
}

function pick(name: string): void {
  send({ do: "pick", name });
  focusBoard();
}

function pickBestMatch(): void {
  const shown = catalog.patterns.filter(matches);
  const typed = query.value.replaceAll(" ", "");
  const best = shown.find((pattern) => namesOf(pattern).includes(typed)) ?? shown.find((pattern) => namesOf(pattern)[0]?.startsWith(typed)) ?? shown[0];
  if (best) pick(best.name);
}

export const Patterns = (): VNode => <>
  <input id="pattern-search" type="search" aria-label="Search the patterns" placeholder="Search: gun, period 3, spaceship…"
    onInput={(event) => search(event.currentTarget.value)} onKeyDown={({ key }) => key === "Enter" && pickBestMatch()} />
  <div id="pattern-cards" class="cards">
    {catalog.patterns.map((pattern) => {
      const { name, kind, sketch, description } = pattern;
      const describe = (): string => (caption.value = `${name}. ${description}`);
      return <Card sketch={sketch} title={name} note={kind} hidden={!matches(pattern)} aria-pressed={name === status.held}
        onClick={() => pick(name)} onPointerEnter={describe} onFocus={describe} />;
    })}
  </div>
  <p id="pattern-description">{caption}</p>
</>;
