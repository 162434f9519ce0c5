// The board's panel: size, edges, seed, generation and the state to draw.

import { element, input, setPressed, setValue } from "./dom";
import type { Lab } from "./lab";
import { onSubmit } from "./panels";

export function setUpSettings(lab: Lab): void {
  onSubmit(lab, "size-form", ({ size }) => ({ do: "board", size }));
  onSubmit(lab, "seed-form", ({ seed }) => ({ do: "setup", seed }));
  onSubmit(lab, "generation-form", ({ generation = "" }) => ({ do: "goTo", generation }));
  const state = input("state-field");
  state.addEventListener("change", () => lab.send({ do: "state", state: Math.trunc(state.valueAsNumber) || 0 }));
  const edgeButtons = document.querySelectorAll<HTMLElement>("[data-edges]");
  for (const choice of edgeButtons) choice.addEventListener("click", () => lab.send({ do: "board", edges: choice.dataset.edges }));

  lab.on("status", (status) => {
    setValue(input("size-field"), status.size);
    setValue(input("seed-field"), status.seed);
    setValue(state, String(status.state));
    state.max = String(status.palette.length - 1);
    element("state-row").hidden = status.palette.length === 2;
    for (const choice of edgeButtons) setPressed(choice, choice.dataset.edges === status.edges);
  });
}
