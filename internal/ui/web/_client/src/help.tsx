// The dialog that lists the keys.

import type { VNode } from "preact";
import { keyName } from "./actions";
import { bindings } from "./protocol.gen";

export const Help = (): VNode => (
  <dialog id="help" aria-labelledby="help-name">
    <h2 id="help-name">Keys</h2>
    <ul id="key-list">{bindings.map(({ keys: [key], help }) => key && <li><kbd>{keyName(key)}</kbd>{help}</li>)}</ul>
    <p class="note">
      The wheel or a pinch zooms. To pan, drag with the right button, Shift or two fingers. Arrows move the pointer, Enter clicks,
      and Shift with an arrow pans. Point at a cell of a paused board to see why it lives or dies.
    </p>
    <button id="close-help" class="primary" onClick={(event) => event.currentTarget.closest("dialog")?.close()}>Close</button>
  </dialog>
);
