// The notebook: every experiment's latest outcome, in memory and in the store.

import { effect, signal } from "@preact/signals";
import { openPanel } from "../focus";
import { outcome, request } from "../lab";
import type { Outcome } from "../protocol.gen";
import { tabMemory } from "../storage";
import { boardChecksum, keepNow } from "./boards";
import { announceChange, changes, newId, notRead, withStore, type Result, type Store } from "./store";

const notKept = "A result could not be kept";

/** The newest first. */
export const notebook = signal<Result[]>([]);
/** The results that this tab has asked for, and not yet seen finish. A lab repeats its last outcome, which may since have been deleted. */
const awaited = new Set([tabMemory.get("experiment")]);
/** The results that are known to be in the store, so that one that has gone from it was deleted in another tab. */
const stored = new Set<string>();
let writtenAt = -Infinity;

/** The form's field "entry" names a result, so one that is run again takes its own place. */
export const idOf = (o: Outcome | undefined): string | undefined => o?.recipe?.fields.entry;
const resultOf = (id: string): Result | undefined => notebook.peek().find((result) => result.id === id);

function show(result: Result): void {
  notebook.value = [result, ...notebook.peek().filter(({ id }) => id !== result.id)].sort((a, b) => b.time - a.time);
}

/** The form's field "board" says which board the experiment was started on. */
export async function startExperiment(kind: string, fields: Record<string, string>): Promise<void> {
  const entry = fields.entry ?? newId();
  awaited.add(entry);
  await keepNow();
  const form = { ...fields, entry, board: boardChecksum.value };
  await request({ ...form, do: "experiment", kind });
}

/** Puts an outcome in the notebook. While it runs, the store gets it only now and then. */
export function record(latest: Outcome): void {
  const writeEvery = 3000;
  const id = idOf(latest) ?? newId();
  const earlier = resultOf(id);
  const result = { id, time: Date.now(), ...earlier, outcome: latest };
  show(result);
  if (latest.running && earlier && performance.now() - writtenAt < writeEvery) return;
  writtenAt = performance.now();
  keep(result);
}

function keep(result: Result): void {
  void withStore(notKept, async (store) => stored.add(await store.put("results", result))).then(announceChange);
}

/** Adds another sweep to a result's chart, or takes it off. */
export function shareChart(result: Result, otherId: string, isOn: boolean): void {
  const rest = (result.shared ?? []).filter((id) => id !== otherId);
  const changed = { ...result, shared: isOn ? [...rest, otherId] : rest };
  show(changed);
  keep(changed);
}

outcome.subscribe((latest) => {
  const id = idOf(latest);
  if (!latest || id === undefined || !(latest.running || awaited.has(id))) return;
  tabMemory.set("experiment", latest.running ? id : "");
  if (latest.running) awaited.add(id);
  else awaited.delete(id);
  record(latest);
});

/** Takes in what other tabs have added, finished or deleted. */
async function readStore(store: Store): Promise<void> {
  const known = new Set(stored);
  const ids = await store.getAllKeys("results");
  for (const id of ids.filter((id) => resultOf(id)?.outcome.running !== false)) {
    const result = await store.get("results", id);
    const shown = resultOf(id);
    if (result && (!shown || (shown.outcome.running && id !== idOf(outcome.peek())))) show(result);
    stored.add(id);
  }
  const isDeleted = ({ id }: Result): boolean => known.has(id) && !ids.includes(id);
  if (notebook.peek().some(isDeleted)) notebook.value = notebook.peek().filter((result) => !isDeleted(result));
}

effect(() => {
  if (openPanel.value !== "experiments") return undefined;
  return changes.subscribe(() => void withStore(notRead, readStore));
});

/** An experiment that needs nothing of the board gives the same result whenever it is run. */
export const canRunAgain = ({ kind, recipe }: Outcome): boolean => recipe !== undefined && kind !== "check" && !recipe.usesBoard;
export const runAgain = ({ kind, recipe }: Outcome): Promise<void> => startExperiment(kind, recipe?.fields ?? {});

/** Shows the experiment that this tab was running, and starts it again if its lab has been lost. */
export async function resumeExperiment(isNew: boolean): Promise<void> {
  const id = tabMemory.get("experiment");
  if (id === "") return;
  openPanel.value = "experiments";
  await withStore(notRead, readStore);
  const last = resultOf(id)?.outcome;
  if (!isNew) return;
  tabMemory.set("experiment", "");
  if (last?.running && canRunAgain(last)) await runAgain(last);
}

export async function deleteResult(id: string): Promise<void> {
  await withStore("The result could not be deleted", (store) => store.delete("results", id));
  notebook.value = notebook.value.filter((result) => result.id !== id);
  announceChange();
}
