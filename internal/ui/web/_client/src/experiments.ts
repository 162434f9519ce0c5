// The experiments' panel. A click on any result puts it on the board.

import { drawChart, type ChartPoint } from "./chart";
import { byId, element, make, makeCard, setText, type Sketch } from "./dom";
import { open } from "./files";
import type { Command, Lab } from "./lab";
import { onSubmit } from "./panels";

interface Card {
  title: string;
  note: string;
  sketch: Sketch;
  rle: string;
}

/** What an experiment has found so far: see experiment.go. */
export interface Outcome {
  kind: string;
  running: boolean;
  share: number;
  error?: string;
  lines?: string[];
  cards?: Card[];
  points?: ChartPoint[];
}

export function setUpExperiments(lab: Lab): void {
  for (const kind of ["identify", "sweep", "census", "densest"]) onSubmit(lab, `${kind}-form`, (fields) => ({ ...fields, do: "experiment", kind }));
  element("cancel").addEventListener("click", () => lab.send({ do: "cancel" }));
  lab.on("connected", () => (element("outcome").hidden = true));
  lab.on("experiment", (outcome) => show(lab, outcome));
}

async function replay(lab: Lab, { rule, density, seed }: ChartPoint): Promise<void> {
  const commands: Command[] = [{ do: "rule", rule }, { do: "density", density }, { do: "setup", seed }];
  for (const command of commands) {
    const error = await lab.ask(command);
    if (error) throw new Error(error);
  }
}

/** Cards stay the same elements while results come in, so that a click on one is not lost. */
let shownCards = new Map<string, HTMLElement>();

function show(lab: Lab, { kind, running, share, error = "", lines = [], cards = [], points = [] }: Outcome): void {
  const [outcome, form] = [element("outcome"), element(`${kind}-form`)];
  if (form.nextElementSibling !== outcome) form.after(outcome);
  outcome.hidden = false;
  element("running").hidden = !running;
  const progress = byId("progress", HTMLProgressElement);
  if (share > 0 && kind !== "densest") progress.value = share;
  else progress.removeAttribute("value");
  setText("outcome-error", error);
  element("outcome-lines").replaceChildren(...lines.map((line) => make("p", "", line)));
  element("chart").replaceChildren(...(points.length > 0 ? [drawChart(points, (point) => lab.attempt(replay(lab, point)))] : []));

  const before = shownCards;
  shownCards = new Map(
    cards.map(({ sketch, title, note, rle }) => {
      const card = before.get(rle) ?? makeCard(sketch, title, note, () => lab.attempt(open(lab, title, rle)));
      card.lastChild?.replaceWith(make("small", "", note));
      return [rle, card];
    }),
  );
  const gallery = element("outcome-cards");
  gallery.classList.toggle("single", kind === "densest");
  [...shownCards.values()].forEach((card, i) => {
    if (gallery.children[i] !== card) gallery.insertBefore(card, gallery.children[i] ?? null);
  });
  while (gallery.children.length > shownCards.size) gallery.lastChild?.remove();
}
