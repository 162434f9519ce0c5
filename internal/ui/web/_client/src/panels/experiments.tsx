// The experiments' panel: a form for each kind, and the notebook of results.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Form } from "../controls";
import { notebook, record, startExperiment } from "../kept/results";
import { Entry } from "../notebook/entry";
import { kinds } from "../notebook/kinds";
import { receipt, upload, whileShowing } from "../transfer";

const chosen = signal("identify");

async function checkOutput({ output = "", ...fields }: Record<string, string>): Promise<void> {
  await whileShowing("Checking the output…", upload("the output", output, { as: "output", fields }));
  const { verdict } = await receipt();
  if (verdict) record(verdict);
}

const CheckForm = (): VNode => (
  <Form id="check-form" submit={checkOutput}>
    <h3>Is a student's program right?</h3>
    <label>What it printed: two boards or more <textarea name="output" wrap="off" spellcheck={false} required /></label>
    <label>Edges <select name="edges"><option value="dead">Dead</option><option value="wrap">Wrap round</option><option value="open">Open</option></select></label>
    <label>Size <input name="size" placeholder="As printed" autocomplete="off" /></label>
    <button class="primary">Check</button>
  </Form>
);

const Notebook = (): VNode => (
  <div id="notebook">
    {notebook.value.map((result) => <Entry key={result.id} result={result} />)}
    {notebook.value.length === 0 && <p class="note">Each uses the board's rule. Results stay here, and a click puts one on the board.</p>}
  </div>
);

export const Experiments = (): VNode => <>
  <div id="kinds" role="group" aria-label="Kinds of experiment">
    {Object.entries({ ...kinds, check: { title: "Check output" } }).map(([kind, { title }]) => <button data-kind={kind} aria-pressed={chosen.value === kind} onClick={() => (chosen.value = kind)}>{title}</button>)}
  </div>
  {Object.entries(kinds).map(([kind, { question, fields, verb }]) => (
    <div hidden={chosen.value !== kind}>
      <Form id={`${kind}-form`} submit={(values) => startExperiment(kind, values)}>
        <h3>{question}</h3>
        {Object.entries(fields).map(([label, value]) => (
          <label>{label} <input name={label.toLowerCase()} defaultValue={value} placeholder={value ? "" : "Any"} autocomplete="off" autocapitalize="off" /></label>
        ))}
        <button class="primary">{verb}</button>
      </Form>
    </div>
  ))}
  <div hidden={chosen.value !== "check"}><CheckForm /></div>
  <Notebook />
</>;
