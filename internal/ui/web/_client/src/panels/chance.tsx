// The part of the rule's panel that makes a run random.

import type { VNode } from "preact";
import { Field, Form } from "../controls";
import { status } from "../frame";
import { request } from "../lab";

export const Chance = (): VNode => <>
  <h3>Chance</h3>
  <Form id="chance-form" submit={({ sync, noise, seed }) => request({ do: "chance", sync, noise, seed })}>
    <label>Synchrony <Field id="sync-field" name="sync" value={status.sync} inputmode="decimal" autocomplete="off" /></label>
    <label>Noise <Field id="noise-field" name="noise" value={status.noise} inputmode="decimal" autocomplete="off" /></label>
    <label>Seed <Field id="chance-seed-field" name="seed" value={status.chanceSeed} inputmode="numeric" autocomplete="off" placeholder="Any" /></label>
    <button>Use</button>
  </Form>
  <p class="note">Synchrony is a cell's chance of following the rule in a generation, and noise its chance of then being flipped. Try a synchrony of 0.8.</p>
</>;
