// The experiments' panel. A click on any result puts it on the board.

import type { VNode } from "preact";
import { Card, Form } from "../controls";
import { openPattern } from "../files";
import { outcome, request, send } from "../lab";
import type { Outcome } from "../protocol.gen";
import { Chart } from "./chart";

/** A form for each kind of experiment. Its fields are given by label, with their first values. */
const forms: { kind: string; question: string; fields: Record<string, string>; verb: string }[] = [
  { kind: "identify", question: "What becomes of this board?", fields: {}, verb: "Identify" },
  { kind: "sweep", question: "Is there a critical density?", fields: { Size: "128", Runs: "24" }, verb: "Sweep" },
  { kind: "census", question: "What do random soups leave?", fields: { Soups: "10,000" }, verb: "Take a census" },
  { kind: "densest", question: "How full can a motionless board be?", fields: { Size: "15", Seconds: "10" }, verb: "Search" },
];

export const Experiments = (): VNode => <>
  <p class="note">Each uses the board's rule. Click a result to put it on the board.</p>
  {forms.map(({ kind, question, fields, verb }) => <>
    <Form id={`${kind}-form`} submit={(values) => request({ ...values, do: "experiment", kind })}>
      <h3>{question}</h3>
      {Object.entries(fields).map(([label, value]) => <label>{label} <input name={label.toLowerCase()} defaultValue={value} inputmode="numeric" /></label>)}
      <button>{verb}</button>
    </Form>
    {outcome.value?.kind === kind && <Results {...outcome.value} />}
  </>)}
</>;

/** The cards' keys keep them the same elements while results come in, so that a click on one is not lost. */
const Results = ({ kind, running, share, error, lines, cards, points }: Outcome): VNode => (
  <div id="outcome">
    <div id="running" hidden={!running}>
      <progress id="progress" aria-label="Progress" value={share > 0 && kind !== "densest" ? share : undefined} />
      <button id="cancel" onClick={() => send({ do: "cancel" })}>Cancel</button>
    </div>
    <p id="outcome-error" class="error" role="alert">{error}</p>
    <div id="chart">{points && <Chart points={points} />}</div>
    <div id="outcome-lines">{lines?.map((line) => <p>{line}</p>)}</div>
    <div id="outcome-cards" class={kind === "densest" ? "cards single" : "cards"}>
      {cards?.map(({ rle, ...card }) => <Card key={rle} {...card} onClick={() => openPattern(card.title, rle)} />)}
    </div>
  </div>
);
