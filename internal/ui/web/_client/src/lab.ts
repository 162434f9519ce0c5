// This tab's lab: commands go to it, and what it sends back is kept in signals.

import { signal } from "@preact/signals";
import { decodeFrame, frame } from "./frame";
import type { Command, Outcome } from "./protocol.gen";
import { server } from "./server";
import { isStandalone, standalone } from "./standalone";

export const transport = isStandalone ? await standalone() : server;
export const catalog = await transport.catalog(false);
/** Why there is no connection, or "". */
export const offline = signal("");
/** What the latest experiment has found so far. */
export const outcome = signal<Outcome>();

const notConnected = "The lab is not connected.";
/** By the id of each unanswered request, the function that takes its error, or "". */
const pending = new Map<number | undefined, (error: string) => void>();
let lastId = 0;
/** The frames that have come since the browser last painted. */
const undrawn: ArrayBuffer[] = [];

let latest: ArrayBuffer | undefined;
let isPreparing = false;

/** Connects, and calls prepare each time that a connection is made. No frame is shown until that is done, or has taken too long. */
export function connect(prepare: (isNew: boolean) => Promise<void>): void {
  const maxPreparingTime = 5000;
  transport.connect({
    onConnect(isNew) {
      offline.value = "";
      outcome.value = undefined;
      isPreparing = true;
      const prepared = prepare(isNew);
      showAnyError(prepared);
      void Promise.race([Promise.allSettled([prepared]), new Promise((resolve) => setTimeout(resolve, maxPreparingTime))]).then(() => {
        isPreparing = false;
        requestAnimationFrame(showLatestFrame);
      });
    },
    onDisconnect(reason) {
      offline.value = reason;
      for (const settle of pending.values()) settle(notConnected);
    },
    onNotice({ reply, error = "", experiment }) {
      pending.get(reply)?.(error);
      if (experiment) outcome.value = experiment;
    },
    onFrame(encoded) {
      if (undrawn.length === 0) requestAnimationFrame(showLatestFrame);
      undrawn.push(encoded);
    },
  });
}

/** Skips any earlier frames, but acknowledges them all, so that the lab sends more. */
function showLatestFrame(): void {
  const frames = undrawn.splice(0);
  frames.forEach(() => send({ do: "drawn" }));
  latest = frames.at(-1) ?? latest;
  if (!latest || isPreparing) return;
  frame.value = decodeFrame(latest);
  latest = undefined;
}

/** Sends a command whose error, if any, comes as the next frame's message. */
export const send = (command: Command): void => void transport.send(command);

/** Sends a command and waits until it is done. It throws the lab's error. */
export async function request(command: Command): Promise<void> {
  const id = ++lastId;
  const isSent = transport.send({ ...command, id });
  const error = isSent ? await new Promise<string>((resolve) => pending.set(id, resolve)) : notConnected;
  pending.delete(id);
  if (error) throw new Error(error);
}

export const showMessage = (text: string, isError = false): void => send({ do: "message", text, isError });

export const errorText = (error: unknown): string => (error instanceof Error ? error.message.slice(0, 1000) : "that did not work");

/** Shows the error as the lab's message, if some work fails. */
export function showAnyError(work: Promise<unknown>): void {
  work.catch((error: unknown) => showMessage(errorText(error), true));
}
