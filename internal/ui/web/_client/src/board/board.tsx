// The board's canvas, and what floats over it.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { ActionButton } from "../controls";
import { frame, status } from "../frame";
import { losses } from "../kept/store";
import { offline, send, showMessage } from "../lab";
import { activity } from "../transfer";
import { arrowMark } from "./arrows";
import { drawFrame } from "./draw";
import { pointerHandlers } from "./pointer";
import { watchSize } from "./size";

// These depend on fields that may change with every frame, so that Board follows only their results.
const isUntouched = computed(() => status.population === "0" && !status.canUndo && status.tool !== "stamp");
const hasSelection = computed(() => Boolean(status.selection?.[2]));
const explanation = computed(() => (status.why && !status.busy ? status.why : status.objects));

/** Ties the canvas to the lab, once it is on the page. */
function attach(canvas: HTMLCanvasElement | null): void {
  const pen = canvas?.getContext("2d");
  if (!pen) return;
  watchSize(pen.canvas);
  frame.subscribe((latest) => latest && drawFrame(pen, latest));
}

/** The states to draw with, for a rule that has more than two. */
function Palette(): VNode | null {
  const [, ...colours] = status.palette ?? [];
  if (colours.length < 2 || status.tool !== "") return null;
  return (
    <div id="palette" class="floating bar" role="group" aria-label="State to draw">
      {colours.map((colour, i) => (
        <button aria-label={`State ${i + 1}`} aria-pressed={status.state === i + 1} onClick={() => send({ do: "state", state: i + 1 })}>
          <i style={{ background: colour }} />{i + 1}{arrowMark(status.arrows?.[i + 1])}
        </button>
      ))}
    </div>
  );
}

const Messages = (): VNode => (
  <div class="overhead">
    <p id="offline" class="floating error" role="alert">{offline}</p>
    {losses.value.map((text) => (
      <p key={text} class="floating loss" role="alert">
        {text}<button onClick={() => (losses.value = losses.value.filter((other) => other !== text))}>Dismiss</button>
      </p>
    ))}
    <p id="message" class={status.isError && !activity.value ? "floating error" : "floating"} role="status" onClick={() => showMessage("")}>
      {activity.value || (!offline.value && status.message)}
    </p>
  </div>
);

export function Board(): VNode {
  const { tool, held, scale = 0, cellSize = 1 } = status;
  // Zoomed out below a pixel for each cell, a drag pans and does not draw.
  const cursor = scale > 0 && (tool === "" || tool === "erase") ? "move" : tool;
  return (
    <main>
      <canvas id="board" ref={attach} {...pointerHandlers} data-tool={cursor}
        tabindex={0} role="application" aria-label="The board. Arrows move the pointer, and Enter clicks." />
      <p id="welcome" class="floating" hidden={!isUntouched.value}>Draw some cells, or press <b>Setup</b> for a random board. Then press <b>Go</b>.</p>
      <Messages />
      <div id="bars">
        <div id="hand" class="floating bar" hidden={tool !== "stamp"}>
          <span>Click to place <b id="held">{held || "Pattern"}</b></span>
          <ActionButton action="turn">Turn</ActionButton>
          <ActionButton action="flipAcross">Flip across</ActionButton>
          <ActionButton action="flipDown">Flip down</ActionButton>
          <ActionButton action="drop">Done</ActionButton>
        </div>
        <div id="selection" class="floating bar" hidden={!hasSelection.value}>
          <ActionButton action="copy">Copy</ActionButton>
          <ActionButton action="cut">Cut</ActionButton>
          <ActionButton action="delete">Erase</ActionButton>
        </div>
        <Palette />
        <p id="why" class="floating">{explanation}</p>
        <div id="zooming" class="floating bar" role="group" aria-label="Zoom">
          <ActionButton action="zoomOut" aria-label="Zoom out">−</ActionButton>
          <span id="zoom">{scale > 0 ? `1:${scale < 10 ? 2 ** scale : `2^${scale}`}` : `${cellSize}:1`}</span>
          <ActionButton action="zoomIn" aria-label="Zoom in">+</ActionButton>
          <ActionButton action="fit">Fit</ActionButton>
        </div>
      </div>
    </main>
  );
}
