// Lets a component show a list from the store.

import { useSignal, useSignalEffect } from "@preact/signals";
import { openPanel } from "../focus";
import type { PanelName } from "../panels/panels";
import { changes, notRead, withStore, type Store } from "./store";

/** Reads a list again at each change of the store, for as long as its panel is open. */
export function useKept<T>(panel: PanelName, read: (store: Store) => Promise<T[]>): T[] {
  const list = useSignal<T[]>([]);
  useSignalEffect(() => {
    if (openPanel.value !== panel) return undefined;
    return changes.subscribe(() => void withStore(notRead, async (store) => (list.value = await read(store))));
  });
  return list.value;
}
