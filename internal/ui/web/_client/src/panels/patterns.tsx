// The picker of built-in patterns. It shows the featured ones, and searches all.

import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { Card } from "../controls";
import { focusBoard } from "../focus";
import { status } from "../frame";
import { catalog, send, showAnyError, transport } from "../lab";
import type { CatalogPattern } from "../protocol.gen";

const maxCards = 120;

/** What is typed in the search field, folded. */
const query = signal("");
/** The description of the pattern last pointed at. */
const described = signal("");
/** The patterns to search: the featured ones, until the others have come. */
const searched = signal(catalog.patterns);
let loading: Promise<void> | undefined;

function loadAll(): Promise<void> {
  loading ??= transport.catalog(true).then(({ patterns }) => void (searched.value = patterns), (error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Drops the case and the marks that people leave out of names. */
const folded = (text: string): string => text.toLowerCase().replace(/['’_-]/g, "");
const namesOf = ({ name, otherNames = [] }: CatalogPattern): string[] => [folded(name).replaceAll(" ", ""), ...otherNames];

/** The patterns that hold every typed word. Those that have it as a name are first, and then those whose name it starts. */
const found = computed((): CatalogPattern[] => {
  const typed = query.value.replaceAll(" ", "");
  if (typed === "") return catalog.patterns;
  const matches = (pattern: CatalogPattern): boolean => {
    const text = folded([pattern.kind, pattern.description, ...namesOf(pattern)].join(" "));
    return query.value.split(" ").every((word) => text.includes(word));
  };
  const rank = (pattern: CatalogPattern): number => {
    const names = namesOf(pattern);
    if (names.includes(typed)) return 0;
    return names[0]?.startsWith(typed) ? 1 : 2;
  };
  return searched.value.filter(matches).sort((a, b) => rank(a) - rank(b));
});

/** The line under the cards. */
const caption = computed((): string => {
  const count = found.value.length;
  if (count === 0) return "No built-in pattern matches.";
  return described.value || (count > maxCards ? `These are the first ${maxCards} of ${count}.` : "");
});

function search(text: string): void {
  query.value = folded(text);
  described.value = "";
  showAnyError(loadAll());
}

function pick(name: string): void {
  send({ do: "pick", name });
  focusBoard();
}

async function pickBestMatch(): Promise<void> {
  const isNamed = found.value.some((pattern) => namesOf(pattern).includes(query.value.replaceAll(" ", "")));
  if (!isNamed) await loadAll();
  const [best] = found.value;
  if (best) pick(best.name);
}

export const Patterns = (): VNode => <>
  <input id="pattern-search" type="search" aria-label="Search the patterns" placeholder="Search 900 more: snark, gun, period 3…"
    onInput={(event) => search(event.currentTarget.value)} onKeyDown={({ key }) => key === "Enter" && showAnyError(pickBestMatch())} />
  <div id="pattern-cards" class="cards">
    {found.value.slice(0, maxCards).map(({ name, kind, sketch, description }) => {
      const describe = (): string => (described.value = `${name}. ${description}`);
      return <Card key={name} sketch={sketch} title={name} note={kind} aria-pressed={name === status.held}
        onClick={() => pick(name)} onPointerEnter={describe} onFocus={describe} />;
    })}
  </div>
  <p id="pattern-description">{caption}</p>
</>;
