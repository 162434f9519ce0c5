// All that the page needs of a lab, wherever that lab runs.

import type { Catalog, Command, Notice, Upload } from "./protocol.gen";

export interface Transport {
  /** Has only the featured patterns, unless `all` is set. */
  catalog(all: boolean): Promise<Catalog>;
  /** Connects, and connects again whenever the connection is lost. */
  connect(listener: Listener): void;
  /** Returns false if there is no connection. A command with an id gets a notice in reply. */
  send(command: Command & { id?: number }): boolean;
  /** Opens a pattern's file on the board. Like download, it throws the lab's error. */
  upload(name: string, content: Blob | string): Promise<unknown>;
  /** Returns the board as a file or, with `copied`, the cells that were last copied. */
  download(query: { format: string; copied?: "" }): Promise<Blob>;
}

/** Puts before a file the line that says what is to be done with it. */
export const asUpload = (content: Blob | string, how: Upload): Blob => new Blob([`\0life${JSON.stringify(how)}\n`, content]);

export interface Listener {
  /** isNew is false if the lab is the one that this tab had before. */
  onConnect: (isNew: boolean) => void;
  onDisconnect: (reason: string) => void;
  onNotice: (notice: Notice) => void;
  onFrame: (encoded: ArrayBuffer) => void;
}
