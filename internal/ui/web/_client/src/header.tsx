// The bar above the board: setting up, running, and the panels' tabs.

import type { VNode } from "preact";
import { ActionButton, Field, Icon } from "./controls";
import { status } from "./frame";
import { send } from "./lab";
import { PanelTabs } from "./panels/panels";
import { togglePageTheme } from "./theme";

export const Header = (): VNode => (
  <header>
    <h1><img src="icon.svg" alt="" />life</h1>
    <div class="group">
      <label class="slider">
        <span>Density <output id="density-value">{+(100 * (status.density ?? 0)).toFixed(1)}%</output></span>
        <Field id="density" aria-label="Density" type="range" min="0" max="100" value={Math.round(100 * (status.density ?? 0))}
          onInput={(event) => send({ do: "density", density: event.currentTarget.valueAsNumber / 100 })} />
      </label>
      <ActionButton action="setup" id="setup">Setup</ActionButton>
    </div>
    <div class="group">
      <ActionButton action="reset" id="reset" aria-label="Reset" disabled={!status.canGoBack}><Icon name="reset" /></ActionButton>
      <ActionButton action="back" id="back" aria-label="Step back" disabled={!status.canGoBack}><Icon name="back" /></ActionButton>
      <ActionButton action="go" id="go" class={status.busy ? "primary busy" : "primary"}>
        <Icon name="go" /><Icon name="stop" /><span id="go-label">{status.busy ? "Stop" : "Go"}</span>
      </ActionButton>
      <ActionButton action="step" id="step"><Icon name="step" /><span>Step</span></ActionButton>
      <label class="slider">
        <span>Speed <output id="speed-value">{status.speedText}</output></span>
        <Field id="speed" aria-label="Speed" aria-valuetext={status.speedText} type="range" min="0" max="30" value={status.speed}
          onInput={(event) => send({ do: "speed", speed: event.currentTarget.valueAsNumber })} />
      </label>
    </div>
    <nav aria-label="Panels">
      <PanelTabs />
      <button id="light-or-dark" aria-label="Light or dark theme" title="Light or dark theme" onClick={togglePageTheme}><Icon name="half" /></button>
      <ActionButton action="help" aria-label="Help">?</ActionButton>
    </nav>
  </header>
);
