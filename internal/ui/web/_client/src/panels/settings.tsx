// The board's panel: size, edges, seed, generation, the state to draw, and colours.

import type { VNode } from "preact";
import { Field, Form } from "../controls";
import { status } from "../frame";
import { catalog, request, send } from "../lab";
import { isInUse, setTheme } from "../theme";

export const Settings = (): VNode => <>
  <Form id="size-form" submit={({ size }) => request({ do: "board", size })}>
    <label>Size <Field id="size-field" name="size" value={status.size} autocomplete="off" placeholder="64, or 80x50" /></label>
    <button>Resize</button>
  </Form>
  <h3 id="edges-name">Edges</h3>
  <div class="choices" role="group" aria-labelledby="edges-name">
    {Object.entries({ wrap: "Wrap round", dead: "Dead", open: "Open plane" }).map(([edges, label]) => (
      <button data-edges={edges} aria-pressed={edges === status.edges} disabled={edges === "open" && status.size?.split("x").length === 3}
        onClick={() => send({ do: "board", edges })}>{label}</button>
    ))}
  </div>
  <Form id="seed-form" submit={({ seed }) => request({ do: "setup", seed })}>
    <label>Seed <Field id="seed-field" name="seed" value={status.seed} inputmode="numeric" autocomplete="off"
      placeholder="Any whole number" /></label>
    <button>Setup</button>
  </Form>
  <Form id="generation-form" submit={({ generation = "" }) => request({ do: "goTo", generation })}>
    <label>Generation <input id="generation-field" name="generation" autocomplete="off" placeholder="5206, 1e6, 2^30 or +100" /></label>
    <button>Go there</button>
  </Form>
  <label id="state-row" hidden={status.palette?.length === 2}>
    State to draw <Field id="state-field" type="number" min="1" max={(status.palette?.length ?? 2) - 1} value={status.state}
      onChange={(event) => send({ do: "state", state: Math.trunc(event.currentTarget.valueAsNumber) || 0 })} />
  </label>
  <h2>Colours</h2>
  <div class="pair" onInput={(event) => sendColours(event.currentTarget)}>
    <label>Foreground <Field id="live-colour" type="color" value={status.colours?.[1]} /></label>
    <label>Background <Field id="dead-colour" type="color" value={status.colours?.[0]} /></label>
  </div>
  <div id="themes">
    {catalog.themes.map((theme) => (
      <button class="swatch" style={{ color: theme.live, background: theme.dead }}
        aria-pressed={isInUse(theme)} onClick={() => setTheme(theme)}>{theme.name}</button>
    ))}
  </div>
</>;

function sendColours(pickers: Element): void {
  const [live, dead] = pickers.querySelectorAll("input");
  if (live && dead) send({ do: "colours", live: live.value, dead: dead.value });
}
