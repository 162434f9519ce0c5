// The panel for opening, sharing and downloading the board.

import type { VNode } from "preact";
import { ActionButton } from "../controls";
import { download, lastLink, openFirstFile } from "../files";
import { status } from "../frame";
import { showAnyError } from "../lab";
import { formats, readable } from "../protocol.gen";

export const Files = (): VNode => <>
  <ActionButton action="open" class="primary">Open a file…</ActionButton>
  <input id="file-field" type="file" hidden
    onClick={(event) => (event.currentTarget.value = "")} onChange={(event) => openFirstFile(event.currentTarget.files)} />
  <p class="note">
    Or drop a file on the page, or paste its text. It reads {readable}; also gzipped or zipped.
  </p>
  <h3>Share</h3>
  <div class="pair">
    <ActionButton action="copy">Copy RLE</ActionButton>
    <ActionButton action="link">Copy a link</ActionButton>
  </div>
  <input id="link-field" aria-label="The link" readOnly value={lastLink.value} hidden={!lastLink.value} />
  <h3>Download</h3>
  <div id="downloads">
    {formats.map(({ name, title, extensions: [extension = "lif"] }) => ( // Life 1.06 has no extension of its own
      <button data-format={name} onClick={() => showAnyError(download(name, extension))}>{title}</button>
    ))}
  </div>
  <p id="about" class="note">{[status.name, ...(status.about ?? [])].join("\n").trim()}</p>
</>;
