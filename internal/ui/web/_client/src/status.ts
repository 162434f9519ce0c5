// The controls and figures that are always in view.

import { button, byId, context, element, input, setPressed, setText, setValue } from "./dom";
import type { Status } from "./frame";
import type { Lab } from "./lab";

const graph = context(byId("graph", HTMLCanvasElement));

export function setUpStatus(lab: Lab): void {
  input("density").addEventListener("input", () => lab.send({ do: "density", density: input("density").valueAsNumber / 100 }));
  input("speed").addEventListener("input", () => lab.send({ do: "speed", speed: input("speed").valueAsNumber }));
  element("message").addEventListener("click", () => lab.tell(""));
  lab.on("connected", () => setText("offline", ""));
  lab.on("disconnected", (why) => setText("offline", why));
  lab.on("status", (status) => {
    showControls(status);
    showFigures(status);
    drawGraph(status.graph);
  });
}

function showControls(s: Status): void {
  setText("go-label", s.busy ? "Stop" : "Go");
  element("go").classList.toggle("busy", s.busy);
  setValue(input("density"), String(Math.round(100 * s.density)));
  setText("density-value", `${+(100 * s.density).toFixed(1)}%`);
  setValue(input("speed"), String(s.speed));
  setText("speed-value", s.speedText);
  button("back").disabled = button("reset").disabled = !s.canGoBack;
  button("undo").disabled = !s.canUndo;
  button("redo").disabled = !s.canRedo;
  const tool = s.tool === "stamp" ? s.held.toLowerCase() : s.tool || "draw";
  for (const control of document.querySelectorAll<HTMLElement>("#tools [aria-pressed]")) {
    setPressed(control, control.dataset.action === "names" ? s.labelling : control.dataset.action === tool);
  }
  element("board").dataset.tool = s.scale > 0 && (s.tool === "" || s.tool === "erase") ? "move" : s.tool;
  element("hand").hidden = s.tool !== "stamp";
  setText("held", s.held || "Pattern");
  element("selection").hidden = s.selection[2] === 0;
  element("welcome").hidden = s.population !== "0" || s.canUndo || s.tool === "stamp";
}

function showFigures(s: Status): void {
  setText("generation", s.generation);
  setText("population", s.population);
  setText("share", `${+(100 * s.liveShare).toPrecision(3)}%`);
  setText("rule", s.ruleName || s.rule);
  setText("title", s.seed ? `Seed ${s.seed}` : s.name);
  setText("fate", s.reached ? `On its way: generation ${s.reached}` : s.fate);
  setText("why", s.why && !s.busy ? s.why : s.objects);
  setText("zoom", s.scale > 0 ? `1:${s.scale < 10 ? 2 ** s.scale : `2^${s.scale}`}` : `${s.cellSize}:1`);
  setText("message", s.message);
  element("message").classList.toggle("error", s.isError);
}

function drawGraph(samples: Status["graph"]): void {
  const { canvas } = graph;
  const [width, height] = [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  graph.clearRect(0, 0, width, height);
  const span = samples.at(-1)?.[0] ?? 0;
  const highest = Math.max(1, ...samples.map(([, population]) => population));
  const caption = span === 0 ? "Population graph" : `up to ${highest.toLocaleString("en", { notation: highest < 1e9 ? "standard" : "scientific" })}`;
  graph.font = `${10 * devicePixelRatio}px system-ui, sans-serif`;
  graph.fillStyle = getComputedStyle(canvas).color;
  graph.fillText(caption, 6 * devicePixelRatio, height - 5 * devicePixelRatio);
  if (span === 0) return;
  const thickness = 1.5 * devicePixelRatio;
  graph.beginPath();
  for (const [generation, population] of samples) {
    graph.lineTo((generation / span) * width, thickness + (1 - population / highest) * (height - 2 * thickness));
  }
  graph.strokeStyle = graph.fillStyle = "#14b8a6";
  graph.lineWidth = thickness;
  graph.stroke();
  graph.lineTo(width, height);
  graph.lineTo(0, height);
  graph.globalAlpha = 0.15;
  graph.fill();
  graph.globalAlpha = 1;
}
