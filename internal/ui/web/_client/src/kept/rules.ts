// Keeps the rule files that have been supplied, and gives them to each new lab.

import { upload } from "../transfer";
import { announceChange, notRead, tellLoss, withStore } from "./store";

export async function keepRule(name: string, fileName: string, file: Blob | string): Promise<void> {
  const content = await new Blob([file]).arrayBuffer();
  await withStore(`The rule ${name} could not be kept`, (store) => store.put("rules", { name, fileName, content }));
  announceChange();
}

export async function resumeRules(): Promise<void> {
  for (const { name, fileName, content } of (await withStore(notRead, (store) => store.getAll("rules"))) ?? []) {
    await upload(fileName, new Blob([content]), { as: "rule" }).catch((error: unknown) => tellLoss(`The rule ${name} could not be brought back`, error));
  }
}

export async function deleteRule(name: string): Promise<void> {
  await withStore(`The rule ${name} could not be deleted`, (store) => store.delete("rules", name));
  announceChange();
}
