// The rule's panel: typed, picked from a list, or toggled count by count.

import type { VNode } from "preact";
import { ActionButton, Field, Form } from "../controls";
import { frame, status } from "../frame";
import { catalog, request, send } from "../lab";
import { Chance } from "./chance";
import { KeptRules } from "./kept";

type Clause = "birth" | "survival";

function toggleCount(clause: Clause, count: number): void {
  const counts = frame.value?.status.counts;
  if (!counts) return;
  counts[clause] ^= 1 << count; // in place, so that a second click need not wait for a frame
  send({ do: "counts", ...counts });
}

/** A toggle for each number of live neighbours. */
const CountToggles = ({ clause }: { clause: Clause }): VNode => (
  <div id={clause} class="choices">
    {Array.from({ length: 9 }, (_, count) => (
      <button aria-label={`${clause} with ${count}`} aria-pressed={(((status.counts?.[clause] ?? 0) >> count) & 1) === 1}
        disabled={count > (status.counts?.neighbours ?? 8)} onClick={() => toggleCount(clause, count)}>{count}</button>
    ))}
  </div>
);

export const Rule = (): VNode => <>
  <Form id="rule-form" submit={({ rule = "" }) => request({ do: "rule", rule })}>
    <label>A name or any notation <Field id="rule-field" name="rule" value={status.rule} autocomplete="off" spellcheck={false} /></label>
    <button>Use</button>
  </Form>
  <div id="counts" hidden={status.counts === null}>
    <h3 id="neighbours-name">Neighbours</h3>
    <div class="choices" role="group" aria-labelledby="neighbours-name">
      <ActionButton action="four" id="four" aria-pressed={status.counts?.neighbours === 4}>Four</ActionButton>
      <ActionButton action="six" id="six" aria-pressed={status.counts?.neighbours === 6}>Six</ActionButton>
      <ActionButton action="eight" id="eight" aria-pressed={status.counts?.neighbours === 8}>Eight</ActionButton>
    </div>
    <h3>A dead cell is born with</h3>
    <CountToggles clause="birth" />
    <h3>A live cell survives with</h3>
    <CountToggles clause="survival" />
  </div>
  <p id="clauses" class="note">{status.clauses?.join(" ")}</p>
  <Chance />
  <KeptRules />
  <div id="rule-list">
    {catalog.rules.map(({ name, spelling, description }) => (
      <button class="row" aria-pressed={spelling === status.rule} onClick={() => send({ do: "rule", rule: name })}>
        <b>{name}</b><code>{spelling}</code><small>{description}</small>
      </button>
    ))}
  </div>
</>;
