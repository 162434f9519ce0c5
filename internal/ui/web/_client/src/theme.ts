// The page's light and dark themes, and the board's colours.

import { signal } from "@preact/signals";
import { status } from "./frame";
import { catalog, send } from "./lab";
import type { Theme } from "./protocol.gen";
import { browserMemory } from "./storage";

const { themes } = catalog;
export const pageTheme = signal(browserMemory.get("theme") || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
pageTheme.subscribe((name) => (document.documentElement.dataset.theme = name));

/** The board's theme that suits the page's. The catalog lists a dark one and then a light one. */
export const defaultTheme = (): Theme | undefined => themes[pageTheme.value === "dark" ? 0 : 1];
/** Reports whether the board has a theme's colours. */
export const isInUse = (theme?: Theme): boolean => theme?.dead === status.colours?.[0] && theme?.live === status.colours?.[1];
export const nextTheme = (): void => setTheme(themes[(themes.findIndex(isInUse) + 1) % themes.length]);

export function setTheme(theme: Theme | undefined): void {
  if (theme) send({ do: "colours", live: theme.live, dead: theme.dead });
}

/** Switches between light and dark. The board follows, unless other colours were chosen for it. */
export function togglePageTheme(): void {
  const boardFollows = isInUse(defaultTheme());
  pageTheme.value = pageTheme.value === "dark" ? "light" : "dark";
  browserMemory.set("theme", pageTheme.value);
  if (boardFollows) setTheme(defaultTheme());
}
