// The figures under the board, and the population graph.

import type { VNode } from "preact";
import { percent } from "./controls";
import { status } from "./frame";
import { attachGraph } from "./graph";

const chanceText = (): string =>
  [status.sync !== 1 && `sync ${status.sync}`, status.noise !== 0 && `noise ${status.noise}`].filter(Boolean).join(", ");

export const Footer = (): VNode => (
  <footer>
    <dl>
      <div><dt>Generation</dt><dd id="generation">{status.generation}</dd></div>
      <div><dt>Population</dt><dd id="population">{status.population}</dd></div>
      <div><dt>Density</dt><dd id="share">{percent(status.liveShare ?? 0)}</dd></div>
      <div><dt>Rule</dt><dd id="rule">{status.ruleName || status.rule}</dd></div>
      {status.chanceSeed && <div><dt>Chance</dt><dd id="chance">{chanceText()}</dd></div>}
    </dl>
    <p id="standing">
      <span id="title">{status.seed ? `Seed ${status.seed}` : status.name}</span>
      <b id="fate" role="status">{status.reached ? `On its way: generation ${status.reached}` : status.fate}</b>
    </p>
    <canvas id="graph" ref={attachGraph} role="img" aria-label="Population against generation" />
  </footer>
);
