// One Web Worker, which runs a session as WebAssembly. Its Go side is in ../../worker.

import type { Command, Notice } from "./protocol.gen";

/** What a server would be asked over HTTP. */
type Call = { call: "catalog"; all: boolean } | { call: "upload"; name: string; file: Uint8Array } | { call: "download"; format: string; copied?: "" };
interface Startup { module: WebAssembly.Module; start: string; port: MessagePort }

/** Only the single file has this decoder, before the bundle. */
declare const brotli: { decompress(packed: Uint8Array): Uint8Array<ArrayBuffer> };
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

/** Runs in the worker, after Go's own script. It goes there as text, so it can use nothing else of this file. */
function runSession({ data: { module, start, port } }: MessageEvent<Startup>): void {
  const go = new Go();
  const report = (why: unknown): void => port.postMessage(JSON.stringify({ refusal: `The lab has ended: ${String(why)}` }));
  Object.assign(self, { port, start });
  WebAssembly.instantiate(module, go.importObject).then((instance) => go.run(instance)).then(() => report("it may have run out of memory"), report);
}

/** Returns one of the files that the page holds in base64. */
function embedded(id: string): Blob {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

/** What all the workers of a page start from. */
export interface Program { script: string; module: WebAssembly.Module; start: string }

export async function loadProgram(): Promise<Program> {
  const wasm = brotli.decompress(new Uint8Array(await embedded("lab-wasm").arrayBuffer()));
  return {
    script: URL.createObjectURL(new Blob([embedded("lab-runtime"), `\nonmessage = ${runSession.toString()}`], { type: "text/javascript" })),
    module: await WebAssembly.compile(wasm),
    start: await embedded("lab-start").text(),
  };
}

export class SessionWorker {
  private readonly worker: Worker;
  private readonly port: MessagePort;
  /** For each call that has no answer yet, the function that fails it. */
  private readonly unanswered = new Set<(error: Error) => void>();

  constructor({ script, module, start }: Program) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(script);
    this.worker.postMessage({ module, start, port: port2 } satisfies Startup, [port2]);
  }

  /** Messages wait until this is called. */
  listen(onNotice: (notice: Notice) => void, onFrame?: (encoded: ArrayBuffer) => void): void {
    this.port.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") onNotice(JSON.parse(data) as Notice);
      else onFrame?.(data);
    };
  }

  send(command: Command & { id?: number }): void {
    this.port.postMessage(JSON.stringify(command));
  }

  /** It throws the lab's error. */
  call(request: Call): Promise<Blob> {
    const { port1, port2 } = new MessageChannel();
    this.port.postMessage(request, [port2]);
    return new Promise((resolve, reject) => {
      this.unanswered.add(reject);
      port1.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
        this.unanswered.delete(reject);
        port1.close();
        if (typeof data === "string") reject(new Error(data));
        else resolve(new Blob([data]));
      };
    });
  }

  async upload(name: string, content: Blob | string): Promise<Blob> {
    return this.call({ call: "upload", name, file: new Uint8Array(await new Blob([content]).arrayBuffer()) });
  }

  terminate(): void {
    this.worker.terminate();
    this.port.onmessage = null;
    this.port.close();
    for (const fail of this.unanswered) fail(new Error("The lab has ended."));
  }
}
