// A sweep's chart: final density against starting density, with error bars.

import type { VNode } from "preact";
import { percent } from "../controls";
import { request, showAnyError } from "../lab";
import type { ChartPoint } from "../protocol.gen";

const [width, height] = [320, 210];
const plot = { left: 42, right: 304, top: 20, bottom: 174 };

/** Returns the least of 1, 2 and 5 times a power of ten that is at least n. */
function roundUp(n: number): number {
  const power = 10 ** Math.floor(Math.log10(n));
  return ([1, 2, 5].find((digit) => digit * power >= n) ?? 10) * power;
}

/** Sets up the board as a point's first run began. */
async function replay({ rule, density, seed }: ChartPoint): Promise<void> {
  await request({ do: "rule", rule });
  await request({ do: "density", density });
  await request({ do: "setup", seed });
}

export function Chart({ points }: { points: ChartPoint[] }): VNode {
  const highest = Math.max(1e-4, ...points.map((p) => p.final + p.error));
  const step = roundUp(highest / 5);
  const steps = Math.ceil(highest / step);
  const x = (density: number): number => plot.left + density * (plot.right - plot.left);
  const y = (final: number): number => plot.bottom - (Math.max(0, final) / (steps * step)) * (plot.bottom - plot.top);
  return (
    <svg viewBox={`0 0 ${width} ${height}`} role="group" aria-label="Final density against starting density">
      {Array.from({ length: steps + 1 }, (_, i) => <>
        <line class="rule" x1={plot.left} x2={plot.right} y1={y(i * step)} y2={y(i * step)} />
        <text x={plot.left - 6} y={y(i * step) + 3} text-anchor="end">{percent(i * step)}</text>
      </>)}
      {[0, 0.25, 0.5, 0.75, 1].map((density) => <text x={x(density)} y={plot.bottom + 15} text-anchor="middle">{percent(density)}</text>)}
      <text x={0} y={9}>Final density</text>
      <text x={x(0.5)} y={height - 4} text-anchor="middle">Starting density</text>
      <polyline points={points.map((p) => `${x(p.density)},${y(p.final)}`).join(" ")} />
      {points.map((p) => <>
        <line class="bar" x1={x(p.density)} x2={x(p.density)} y1={y(p.final - p.error)} y2={y(p.final + p.error)} />
        <circle cx={x(p.density)} cy={y(p.final)} r={3} tabindex={0} role="button" onClick={() => showAnyError(replay(p))}
          onKeyDown={({ key }) => (key === "Enter" || key === " ") && showAnyError(replay(p))}><title>{p.note}</title></circle>
      </>)}
    </svg>
  );
}
