// Files between the page and the lab, and from the page to the disk and the clipboard.

import { signal } from "@preact/signals";
import { transport } from "./lab";
import type { Receipt, Upload } from "./protocol.gen";
import { asUpload } from "./transport";

export const downloadText = async (format: string): Promise<string> => (await transport.download({ format })).text();

export async function upload(name: string, content: Blob | string, how: Upload): Promise<void> {
  await transport.upload(name, asUpload(content, how));
}

/** Says what the latest upload turned out to be, even if it failed. */
export const receipt = async (): Promise<Receipt> => JSON.parse(await downloadText("receipt")) as Receipt;

/** What the page is waiting for, such as "Reading a.rle…", or "". */
export const activity = signal("");

export async function whileShowing<T>(text: string, work: Promise<T>): Promise<T> {
  activity.value = text;
  try {
    return await work;
  } finally {
    if (activity.value === text) activity.value = "";
  }
}

/** Makes a file's name from a title. */
export const saveFile = (content: Blob, title: string, extension: string): void =>
  saveAs(content, `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.${extension}`);

export function saveAs(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function writeClipboard(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not on localhost or HTTPS has only the older way.
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { className: "offscreen", value: text });
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy"); // eslint-disable-line @typescript-eslint/no-deprecated
    field.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (!isCopied) throw new Error("The browser keeps this page from its clipboard.");
  }
}
