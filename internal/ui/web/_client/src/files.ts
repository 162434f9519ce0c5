// Patterns and rules in and out: files, the clipboard and links.

import { computed, signal } from "@preact/signals";
import { focusBoard, openPanel } from "./focus";
import { status } from "./frame";
import { replaceBoard } from "./kept/boards";
import { keepRule } from "./kept/rules";
import { errorText, offline, request, showAnyError, showMessage, transport } from "./lab";
import type { Receipt, Upload } from "./protocol.gen";
import { downloadText, receipt, saveFile, upload, whileShowing, writeClipboard } from "./transfer";

/** Forums and mail cut longer links. */
const maxLinkLength = 8000;
const maxUploadBytes = 256 * 2 ** 20;
/** Marks the RLE of a copy. Pasting that gives a stamp to place, in any lab; other text replaces the board. */
const copyMark = "#C Copied in the life lab";

export interface Offered extends Receipt { name: string; content: Blob | string; how: Upload }
/** The latest pattern that was offered, so that it can be read again: in another way, for another member, or once its rule has come. */
export const lastFile = signal<Offered>();

/** Gives the lab a pattern or a rule, and keeps the rule. */
async function offer(name: string, content: Blob | string, how: Upload): Promise<void> {
  if (content instanceof Blob && content.size > maxUploadBytes) {
    throw new Error(`${name} is over the 256 MiB that a page may send; give it to 'life serve' as its PATTERN`);
  }
  const waiting = lastFile.value;
  const send = (): Promise<void> => upload(name, content, how);
  const failure = await whileShowing(`Reading ${name}…`, how.as ? send() : replaceBoard(send)).catch((error: unknown) => error as Error);
  const found = await receipt();
  if (found.rule) {
    await keepRule(found.rule, name, content);
    if (waiting?.lacksRule && how.as !== "rule") {
      const isOpened = await offerAgain(waiting);
      if (isOpened) return;
    }
    if (!failure && how.as !== "rule") showMessage(`The board now follows the rule ${found.rule}`);
  } else if (how.as !== "rule") {
    lastFile.value = { members: how.member ? waiting?.members : undefined, ...found, name, content, how };
  }
  if (found.members) {
    openPanel.value = "file";
    showMessage(`${name} holds ${found.members.length} patterns; choose one`);
  } else if (failure) {
    throw found.lacksRule ? new Error(`${failure.message}. If you have its .rule file, drop that on the page, or paste its text.`) : failure;
  }
}

/** Offers a pattern that lacked its rule. It returns false if the pattern still does, since the rule that came was another. */
async function offerAgain({ name, content, how }: Offered): Promise<boolean> {
  try {
    await offer(name, content, how);
    return true;
  } catch (error) {
    if (lastFile.value?.lacksRule) return false;
    throw error;
  }
}

/** Replaces the board with the pattern in a file or a text, or else uses the rule in it. */
export const openPattern = (name: string, content: Blob | string, how: Upload = {}): void => showAnyError(offer(name, content, how));

/** Takes all the rules among some files, and then the first pattern. */
export function openFiles(list: FileList | null): void {
  const files = [...(list ?? [])];
  const rules = files.filter(({ name }) => /\.(rule|table|tree)$/i.test(name));
  const [first = rules.pop(), ...others] = files.filter((file) => !rules.includes(file));
  const offerAll = async (): Promise<void> => {
    for (const rule of rules) await offer(rule.name, rule, { as: "rule" });
    if (first) await offer(first.name, first, {});
    if (first && others.length > 0) showMessage(`Only ${first.name} was opened, since a board holds one pattern`);
  };
  showAnyError(offerAll());
}

/** Copies or cuts cells in the lab, and puts their RLE on the system's clipboard. */
export async function copyCells(how: "copy" | "cut"): Promise<void> {
  await request({ do: how });
  const rle = await (await transport.download({ format: "rle", copied: "" })).text();
  await writeClipboard(rle.replace(/^(?=x ?=)/m, `${copyMark}\n`));
}

const lastLink = signal({ address: "", version: 0 });
offline.subscribe(() => (lastLink.value = { address: "", version: 0 })); // the next lab counts its versions afresh
/** The link that was made last, for as long as it is a link to the present board. */
export const presentLink = computed(() => (lastLink.value.version === status.version ? lastLink.value.address : ""));

export async function copyLink(): Promise<void> {
  const version = status.version ?? 0;
  const address = new URL(`${location.pathname}#${new URLSearchParams({ rle: await downloadText("rle") }).toString()}`, location.href).href;
  if (address.length > maxLinkLength) throw new Error("This pattern, with its rule, is too large for a link. Download it as a file.");
  lastLink.value = { address, version };
  await writeClipboard(address);
  showMessage("Copied a link to this board");
}

export async function download(format: string, extension: string): Promise<void> {
  saveFile(await whileShowing("Writing the file…", transport.download({ format })), status.name || "pattern", extension);
}

/** Opens any pattern in the page's address. The address loses it and the token, so that a reload keeps the board as it is. */
export function followLink(): Promise<void> {
  const rle = patternInLink(location.href);
  history.replaceState(null, "", location.pathname);
  return rle === null ? Promise.resolve() : offer("the link", rle, {}).catch((error: unknown) => showMessage(errorText(error), true));
}

/** Returns the RLE in a link that a lab made, or null for any other text. */
function patternInLink(text: string): string | null {
  const fragment = /^\s*(?:https?|file):\S*?#(\S+)\s*$/.exec(text)?.[1];
  return new URLSearchParams(fragment).get("rle");
}

/** Opens text that was dropped or pasted. */
function openText(name: string, text: string, how: Upload = {}): void {
  const linked = patternInLink(text);
  if (linked === null) openPattern(name, text, how);
  else openPattern("the link", linked);
}

export function onDrop(event: DragEvent): void {
  event.preventDefault();
  const text = event.dataTransfer?.getData("text/plain");
  if (event.dataTransfer?.files.length) openFiles(event.dataTransfer.files);
  else if (text) openText("the dropped text", text);
}

export function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (target instanceof Element && target.matches("textarea, input:not([type=range])")) return;
  const text = clipboardData?.getData("text/plain");
  if (clipboardData?.files.length) openFiles(clipboardData.files);
  else if (text) openText("the pasted text", text, text.includes(copyMark) ? { as: "patch" } : {});
  focusBoard();
}
