// A sweep's chart: final density against starting density, with error bars.

import { svg } from "./dom";

export interface ChartPoint {
  density: number;
  final: number;
  error: number;
  note: string;
  rule: string;
  seed: string;
}

const [width, height, left, right, top, bottom] = [320, 210, 42, 304, 20, 174];

/** The least of 1, 2 and 5 times a power of ten that is at least a number. */
function roundUp(n: number): number {
  const power = 10 ** Math.floor(Math.log10(n));
  return ([1, 2, 5].find((digit) => digit * power >= n) ?? 10) * power;
}

const percent = (share: number): string => `${+(100 * share).toPrecision(3)}%`;

export function drawChart(points: ChartPoint[], pick: (point: ChartPoint) => void): SVGElement {
  const highest = Math.max(1e-4, ...points.map((p) => p.final + p.error));
  const tick = roundUp(highest / 5);
  const ticks = Math.ceil(highest / tick);
  const x = (density: number): number => left + density * (right - left);
  const y = (final: number): number => bottom - (Math.max(0, final) / (ticks * tick)) * (bottom - top);

  const chart = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Final density against starting density" });
  for (let i = 0; i <= ticks; i++) {
    chart.append(
      svg("line", { class: "rule", x1: left, x2: right, y1: y(i * tick), y2: y(i * tick) }),
      svg("text", { x: left - 6, y: y(i * tick) + 3, "text-anchor": "end" }, percent(i * tick)),
    );
  }
  for (const density of [0, 0.25, 0.5, 0.75, 1]) chart.append(svg("text", { x: x(density), y: bottom + 15, "text-anchor": "middle" }, percent(density)));
  chart.append(
    svg("text", { x: 0, y: 9 }, "Final density"),
    svg("text", { x: x(0.5), y: height - 4, "text-anchor": "middle" }, "Starting density"),
    svg("polyline", { points: points.map((p) => `${x(p.density)},${y(p.final)}`).join(" ") }),
  );
  for (const p of points) {
    const dot = svg("circle", { cx: x(p.density), cy: y(p.final), r: 3, tabindex: 0, role: "button" }, svg("title", {}, p.note));
    dot.addEventListener("pointerdown", () => pick(p));
    dot.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === " ") pick(p);
    });
    chart.append(svg("line", { class: "bar", x1: x(p.density), x2: x(p.density), y1: y(p.final - p.error), y2: y(p.final + p.error) }), dot);
  }
  return chart;
}
