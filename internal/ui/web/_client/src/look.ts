// The page's light and dark themes, and the board's colours.

import type { Catalog, Theme } from "./catalog";
import { element, input, makeButton, setPressed, setValue } from "./dom";
import type { Status } from "./frame";
import type { Lab } from "./lab";

let themes: Theme[] = [];

const isWorn = (theme: Theme, [dead, live]: Status["colours"]): boolean => theme.dead === dead && theme.live === live;

function wear(lab: Lab, theme: Theme | undefined): void {
  if (theme) lab.send({ do: "colours", live: theme.live, dead: theme.dead });
}

export function nextTheme(lab: Lab, { colours }: Status): void {
  wear(lab, themes[(themes.findIndex((theme) => isWorn(theme, colours)) + 1) % themes.length]);
}

export function setUpLook(lab: Lab, catalog: Catalog): void {
  themes = catalog.themes;
  const [night, paper] = themes;
  const page = document.documentElement;
  page.dataset.theme = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const matchingTheme = (): Theme | undefined => (page.dataset.theme === "dark" ? night : paper);
  element("light-or-dark").addEventListener("click", () => {
    const before = matchingTheme();
    page.dataset.theme = page.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", page.dataset.theme);
    // Colours that were chosen stay.
    if (before && lab.status && isWorn(before, lab.status.colours)) wear(lab, matchingTheme());
  });
  lab.on("connected", (isNew) => wear(lab, isNew ? matchingTheme() : undefined));

  const [live, dead] = [input("live-colour"), input("dead-colour")];
  for (const picker of [live, dead]) picker.addEventListener("input", () => lab.send({ do: "colours", live: live.value, dead: dead.value }));
  const swatches = themes.map((theme) => {
    const swatch = makeButton("swatch", () => wear(lab, theme), theme.name);
    [swatch.style.color, swatch.style.background] = [theme.live, theme.dead];
    return { swatch, theme };
  });
  element("themes").append(...swatches.map(({ swatch }) => swatch));
  lab.on("status", ({ colours }) => {
    setValue(dead, colours[0]);
    setValue(live, colours[1]);
    for (const { swatch, theme } of swatches) setPressed(swatch, isWorn(theme, colours));
  });
}
