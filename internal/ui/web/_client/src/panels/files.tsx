// The panel for opening, keeping, sharing and downloading the board.

import type { VNode } from "preact";
import { ActionButton } from "../controls";
import { download, openFiles, presentLink } from "../files";
import { showAnyError } from "../lab";
import { formats, readable } from "../protocol.gen";
import { KeptBoards } from "./kept";
import { About, Members, Reading } from "./opened";

export const Files = (): VNode => <>
  <ActionButton action="open" class="primary">Open a file…</ActionButton>
  <input id="file-field" type="file" multiple hidden
    onClick={(event) => (event.currentTarget.value = "")} onChange={(event) => openFiles(event.currentTarget.files)} />
  <p class="note" title={`It reads ${readable}; also gzipped or zipped.`}>Or drop a pattern, a zip or a .rule file on the page, or paste its text.</p>
  <Members />
  <About />
  <Reading />
  <KeptBoards />
  <h3>Share</h3>
  <div class="pair">
    <ActionButton action="copy">Copy RLE</ActionButton>
    <ActionButton action="link">Copy a link</ActionButton>
  </div>
  <input id="link-field" aria-label="The link" readOnly value={presentLink.value} hidden={!presentLink.value} />
  <h3>Download</h3>
  <div id="downloads">
    {formats.map(({ name, title, extensions: [extension = "lif"] }) => ( // Life 1.06 has no extension of its own
      <button data-format={name} onClick={() => showAnyError(download(name, extension))}>{name === "gif" ? "Animated GIF" : title}</button>
    ))}
  </div>
</>;
