// The connection to this tab's lab. It comes back by itself, to the same board.

import type { Outcome } from "./experiments";
import { decodeFrame, type Counts, type Frame, type Status, type Tool } from "./frame";

export interface Point {
  x: number;
  y: number;
}

/** What a page may ask: see socket.go. */
export type Command =
  | { do: "go" | "stop" | "step" | "back" | "reset" | "undo" | "redo" | "clear" | "fit" | "release" | "leave" }
  | { do: "selectAll" | "copy" | "cut" | "paste" | "delete" | "cancel" | "drawn" }
  | { do: "goTo"; generation: string }
  | { do: "speed"; speed: number }
  | { do: "density"; density: number }
  | { do: "setup"; seed?: string }
  | { do: "board"; size?: string; edges?: string }
  | { do: "rule"; rule: string }
  | ({ do: "counts" } & Counts)
  | { do: "neighbours"; neighbours: number }
  | { do: "screen"; width: number; height: number; roomy: number; narrowed: boolean }
  | { do: "pan"; dx: number; dy: number }
  | { do: "zoom"; steps: number; about?: Point }
  | { do: "names"; on: boolean }
  | { do: "point"; at: Point }
  | { do: "press"; at: Point; with?: Tool }
  | { do: "state"; state: number }
  | { do: "pick"; name: string }
  | { do: "turn"; clockwise?: boolean; leftRight?: boolean; topBottom?: boolean }
  | { do: "message"; text: string; isError?: boolean }
  | { do: "tool"; tool: Tool }
  | { do: "colours"; live: string; dead: string }
  | { do: "experiment"; kind: string };

interface Notice {
  lab?: string;
  refusal?: string;
  reply?: number;
  error?: string;
  experiment?: Outcome;
}

interface Events {
  /** Whether the lab is a new one. */
  connected: boolean;
  disconnected: string;
  frame: Frame;
  status: Status;
  experiment: Outcome;
}

const notConnected = "The lab is not connected.";

export class Lab {
  status: Status | undefined;
  private id = sessionStorage.getItem("lab") ?? "";
  private socket: WebSocket | undefined;
  private retryDelay = 0;
  private refusal = "";
  private lastRequest = 0;
  private readonly replies = new Map<number, (error: string) => void>();
  private undrawn: ArrayBuffer[] = [];
  private readonly listeners: { [K in keyof Events]: ((value: Events[K]) => void)[] } = {
    connected: [],
    disconnected: [],
    frame: [],
    status: [],
    experiment: [],
  };

  on<K extends keyof Events>(event: K, listener: (value: Events[K]) => void): void {
    this.listeners[event].push(listener);
  }

  private emit<K extends keyof Events>(event: K, value: Events[K]): void {
    for (const listener of this.listeners[event]) listener(value);
  }

  connect(): void {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/lab?id=${this.id}`);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") this.take(JSON.parse(data) as Notice, socket);
      else if (this.undrawn.push(data) === 1) requestAnimationFrame(() => this.draw());
    };
    socket.onclose = () => {
      this.socket = undefined;
      for (const reply of this.replies.values()) reply(notConnected);
      this.replies.clear();
      this.emit("disconnected", this.refusal || "The connection is lost. Is 'life serve' still running? Trying again…");
      this.retryDelay = Math.min(2 * this.retryDelay + 100, 3000);
      setTimeout(() => this.connect(), this.retryDelay);
    };
  }

  private take(notice: Notice, socket: WebSocket): void {
    this.refusal = notice.refusal ?? "";
    if (notice.lab !== undefined) {
      const isNew = notice.lab !== this.id;
      [this.id, this.socket, this.retryDelay] = [notice.lab, socket, 0];
      sessionStorage.setItem("lab", this.id);
      this.emit("connected", isNew);
    }
    if (notice.reply !== undefined) {
      this.replies.get(notice.reply)?.(notice.error ?? "");
      this.replies.delete(notice.reply);
    }
    if (notice.experiment) this.emit("experiment", notice.experiment);
  }

  /** Draws only the latest frame, and tells the server that it may send more. */
  private draw(): void {
    const waiting = this.undrawn;
    this.undrawn = [];
    waiting.forEach(() => this.send({ do: "drawn" }));
    const latest = waiting.at(-1);
    if (!latest) return;
    const frame = decodeFrame(latest);
    this.status = frame.status;
    this.emit("frame", frame);
    this.emit("status", frame.status);
  }

  /** Sends a command whose error, if any, comes as the next frame's message. */
  send(command: Command): void {
    this.socket?.send(JSON.stringify(command));
  }

  /** Sends a command, and gives its error, or "". */
  ask(command: Command): Promise<string> {
    const id = ++this.lastRequest;
    return new Promise((resolve) => {
      if (this.socket) this.replies.set(id, resolve);
      else resolve(notConnected);
      this.socket?.send(JSON.stringify({ ...command, id }));
    });
  }

  /** Sends or fetches a pattern's file. It throws what the server says is wrong with it. */
  async transfer(query: Record<string, string>, body?: Blob | string): Promise<Response> {
    const address = `/api/labs/${this.id}/pattern?${new URLSearchParams(query).toString()}`;
    const response = await fetch(address, body === undefined ? {} : { method: "POST", body });
    if (!response.ok || response.headers.has("Life-Error")) throw new Error(await response.text());
    return response;
  }

  tell(text: string): void {
    this.send({ do: "message", text });
  }

  /** Shows the error of some work, if it has one. */
  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      this.send({ do: "message", text: error instanceof Error ? error.message.slice(0, 1000) : "That did not work.", isError: true });
    });
  }
}
