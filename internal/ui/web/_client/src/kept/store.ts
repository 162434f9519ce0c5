// The browser's store of boards, rules and results. docs/labs.md describes it. Later releases must read all that it holds.

import { signal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { errorText } from "../lab";
import type { Outcome } from "../protocol.gen";

/** What a list shows of a board. Its workspace is apart, under the same id, since that may be large. */
export interface KeptBoard {
  id: string;
  /** "" for a tab's own board, which follows each change. A named one never changes. */
  name: string;
  /** In milliseconds since 1970. */
  time: number;
  caption: string;
  /** As in a workspace. */
  given: string;
}

export interface KeptRule { name: string; fileName: string; content: ArrayBuffer }

/** An experiment in the notebook, with the time at which it was started, and the ids of the sweeps that share its chart. */
export interface Result { id: string; time: number; outcome: Outcome; shared?: string[] }

interface Schema extends DBSchema {
  boards: { key: string; value: KeptBoard };
  workspaces: { key: string; value: string };
  rules: { key: string; value: KeptRule };
  results: { key: string; value: Result };
}
export type Store = IDBPDatabase<Schema>;

const version = 1;
let opened: Promise<Store> | undefined;

function open(): Promise<Store> {
  const forget = (): void => (opened = undefined);
  return openDB<Schema>("life", version, {
    upgrade(store) {
      store.createObjectStore("boards", { keyPath: "id" });
      store.createObjectStore("workspaces");
      store.createObjectStore("rules", { keyPath: "name" });
      store.createObjectStore("results", { keyPath: "id" });
    },
    blocking(_current, _wanted, { target }) { // a newer release, in another tab
      (target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
}

/** Says what could not be kept or brought back. Each stays until it is dismissed. */
export const losses = signal<string[]>([]);
/** By what was being done, the loss that has been told since that last worked. */
const told = new Map<string, string>();

export const notRead = "What this browser has kept could not be read";

const causes: Record<string, string> = {
  QuotaExceededError: "the browser's storage is full. Delete some boards under File, or download your work",
  SecurityError: "the browser blocks this page's storage. Download your work under File",
  VersionError: "a newer release of life has used this browser's storage",
};

/** Does some work on the store. If that fails, it adds a loss that starts with the words in failure. */
export async function withStore<T>(failure: string, work: (store: Store) => Promise<T>): Promise<T | undefined> {
  try {
    const result = await work(await (opened ??= open()));
    told.delete(failure);
    return result;
  } catch (error) {
    tellLoss(failure, error);
    return undefined;
  }
}

export function tellLoss(failure: string, error: unknown): void {
  const text = `${failure}: ${(error instanceof Error && causes[error.name]) || errorText(error)}.`;
  if (told.get(failure) !== text && !losses.value.includes(text)) losses.value = [...losses.value, text];
  told.set(failure, text);
}

/** Changes whenever this tab or another has added to the store or deleted from it, so that lists are read again. */
export const changes = signal(0);
const otherTabs = new BroadcastChannel("life");
otherTabs.onmessage = () => changes.value++;

export function announceChange(): void {
  changes.value++;
  otherTabs.postMessage("");
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join();
