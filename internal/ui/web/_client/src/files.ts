// Patterns in and out: files, the clipboard and links.

import { element, input, make, setText } from "./dom";
import type { Lab } from "./lab";

/** Forums and mail cut longer links. */
const longestLink = 8000;
const largestUpload = 256 * 2 ** 20;
/** The RLE of the last copy. When that is pasted it is taken in hand, not opened. */
let copied = "";

export async function open(lab: Lab, name: string, content: Blob | string): Promise<void> {
  if (content instanceof Blob && content.size > largestUpload) {
    throw new Error(`${name} is over the 256 MiB that a page may send; give it to 'life serve' as its PATTERN`);
  }
  lab.tell(`Reading ${name}…`);
  await lab.transfer({ name }, content);
}

async function toClipboard(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not on localhost or HTTPS has only the older way.
    const field = make("textarea", "offscreen", text);
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy"); // eslint-disable-line @typescript-eslint/no-deprecated
    field.remove();
    if (!isCopied) throw new Error("The browser keeps this page from its clipboard.");
  }
}

export async function copy(lab: Lab, how: "copy" | "cut"): Promise<void> {
  const error = await lab.ask({ do: how });
  if (error) throw new Error(error);
  copied = await (await lab.transfer({ format: "rle", copied: "" })).text();
  await toClipboard(copied);
}

export async function copyLink(lab: Lab): Promise<void> {
  const rle = await (await lab.transfer({ format: "rle" })).text();
  const link = `${location.origin}/#${new URLSearchParams({ rle }).toString()}`;
  if (link.length > longestLink) throw new Error("This pattern is too large for a link. Download it as a file.");
  input("link-field").value = link;
  input("link-field").hidden = false;
  await toClipboard(link);
  lab.tell("Copied a link to this board");
}

async function download(lab: Lab, format: string, extension: string): Promise<void> {
  lab.tell("Writing the file…");
  const anchor = make("a", "");
  anchor.href = URL.createObjectURL(await (await lab.transfer({ format })).blob());
  anchor.download = `${lab.status?.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "pattern"}.${extension}`;
  anchor.click();
  lab.tell("");
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** The address then loses the pattern and the token, so that a reload keeps the board as it is. */
function followLink(lab: Lab): void {
  const rle = new URLSearchParams(location.hash.slice(1)).get("rle");
  history.replaceState(null, "", "/");
  if (rle !== null) lab.attempt(open(lab, "the link", rle));
}

export function setUpFiles(lab: Lab): void {
  const openFirst = (files: FileList | null | undefined): boolean => {
    const file = files?.[0];
    if (file) lab.attempt(open(lab, file.name, file));
    return file !== undefined;
  };
  const chooser = input("file-field");
  chooser.addEventListener("click", () => (chooser.value = ""));
  chooser.addEventListener("change", () => openFirst(chooser.files));

  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain");
    if (!openFirst(event.dataTransfer?.files) && text) lab.attempt(open(lab, "the dropped text", text));
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (event.target instanceof HTMLInputElement && event.target.type !== "range") return;
    if (openFirst(event.clipboardData?.files) || !text) return;
    if (text.replaceAll("\r", "") === copied) lab.send({ do: "paste" });
    else lab.attempt(open(lab, "the pasted text", text));
  });

  for (const choice of element("downloads").querySelectorAll("button")) {
    const { format = "", extension = format } = choice.dataset;
    choice.addEventListener("click", () => lab.attempt(download(lab, format, extension)));
  }
  lab.on("connected", () => followLink(lab));
  addEventListener("hashchange", () => followLink(lab));
  lab.on("status", ({ name, about }) => setText("about", [name, ...about].join("\n").trim()));
}
