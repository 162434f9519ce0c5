// The transport to 'life serve': a WebSocket for messages, and HTTP for files.

import type { Catalog, Notice } from "./protocol.gen";
import { tabMemory } from "./storage";
import type { Listener, Transport } from "./transport";

/** Names this tab's lab, so that a reload or a new connection finds the same board. */
let labId = tabMemory.get("lab");
/** Set only while the server has accepted the connection. */
let accepted: WebSocket | undefined;

/** After a failure it waits and tries again. lastDelay is the wait before this try, in milliseconds. */
function connect(listener: Listener, lastDelay = 0): void {
  let refusal: string | undefined;
  const socket = new WebSocket(new URL(`api/lab?id=${labId}`, document.baseURI.replace("http", "ws")));
  socket.binaryType = "arraybuffer";
  const onNotice = (notice: Notice): void => {
    refusal = notice.refusal;
    if (notice.lab !== undefined) {
      const isNew = notice.lab !== labId;
      labId = notice.lab;
      tabMemory.set("lab", labId);
      accepted = socket;
      listener.onConnect(isNew);
    }
    listener.onNotice(notice);
  };
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
    if (typeof data === "string") onNotice(JSON.parse(data) as Notice);
    else listener.onFrame(data);
  };
  socket.onclose = () => {
    const delay = accepted && refusal === undefined ? 100 : Math.min(2 * lastDelay + 100, 3000);
    accepted = undefined;
    listener.onDisconnect(refusal ?? "The connection is lost. Is 'life serve' still running? Trying again…");
    setTimeout(() => connect(listener, delay), delay);
  };
}

async function fetchPattern(query: Record<string, string>, options?: RequestInit): Promise<Blob> {
  const response = await fetch(`api/labs/${labId}/pattern?${new URLSearchParams(query).toString()}`, options);
  if (!response.ok || response.headers.has("Life-Error")) throw new Error(await response.text());
  return response.blob();
}

export const server: Transport = {
  catalog: async (all) => (await (await fetch(all ? "api/catalog?all" : "api/catalog")).json()) as Catalog,
  connect,
  send(command) {
    accepted?.send(JSON.stringify(command));
    return accepted !== undefined;
  },
  upload: (name, body) => fetchPattern({ name }, { method: "POST", body }),
  download: fetchPattern,
};
