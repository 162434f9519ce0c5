// Patterns in and out: files, the clipboard and links.

import { signal } from "@preact/signals";
import { status } from "./frame";
import { request, send, showAnyError, showMessage, transport } from "./lab";

/** Forums and mail cut longer links. */
const maxLinkLength = 8000;
const maxUploadBytes = 256 * 2 ** 20;
/** The RLE of the last copy. Pasting that text gives a stamp to place; any other replaces the board. */
let copied = "";
/** The link that was made last, which the File panel also shows. */
export const lastLink = signal("");

/** Replaces the board with the pattern in a file or a text. The name is for messages. */
export function openPattern(name: string, content: Blob | string): void {
  if (content instanceof Blob && content.size > maxUploadBytes) {
    showMessage(`${name} is over the 256 MiB that a page may send; give it to 'life serve' as its PATTERN`, true);
    return;
  }
  showMessage(`Reading ${name}…`);
  showAnyError(transport.upload(name, content));
}

export function openFirstFile(files: FileList | null): void {
  if (files?.[0]) openPattern(files[0].name, files[0]);
}

async function writeClipboard(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not on localhost or HTTPS has only the older way.
    const field = Object.assign(document.createElement("textarea"), { className: "offscreen", value: text });
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy"); // eslint-disable-line @typescript-eslint/no-deprecated
    field.remove();
    if (!isCopied) throw new Error("The browser keeps this page from its clipboard.");
  }
}

/** Copies or cuts cells in the lab, and puts their RLE on the system's clipboard. */
export async function copyCells(how: "copy" | "cut"): Promise<void> {
  await request({ do: how });
  copied = await (await transport.download({ format: "rle", copied: "" })).text();
  await writeClipboard(copied);
}

export async function copyLink(): Promise<void> {
  const rle = await (await transport.download({ format: "rle" })).text();
  const link = new URL(`${location.pathname}#${new URLSearchParams({ rle }).toString()}`, location.href).href;
  if (link.length > maxLinkLength) throw new Error("This pattern is too large for a link. Download it as a file.");
  lastLink.value = link;
  await writeClipboard(link);
  showMessage("Copied a link to this board");
}

export async function download(format: string, extension: string): Promise<void> {
  showMessage("Writing the file…");
  const href = URL.createObjectURL(await transport.download({ format }));
  const name = status.name?.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "pattern";
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  showMessage("");
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens any pattern in the page's address. The address loses it and the token, so that a reload keeps the board as it is. */
export function followLink(): void {
  const rle = new URLSearchParams(location.hash.slice(1)).get("rle");
  history.replaceState(null, "", location.pathname);
  if (rle !== null) openPattern("the link", rle);
}

export function onDrop(event: DragEvent): void {
  event.preventDefault();
  const text = event.dataTransfer?.getData("text/plain");
  if (event.dataTransfer?.files.length) openFirstFile(event.dataTransfer.files);
  else if (text) openPattern("the dropped text", text);
}

export function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (target instanceof HTMLInputElement && target.type !== "range") return;
  const text = clipboardData?.getData("text/plain");
  if (clipboardData?.files.length) openFirstFile(clipboardData.files);
  else if (text && text.replaceAll("\r", "") === copied) send({ do: "paste" });
  else if (text) openPattern("the pasted text", text);
}
