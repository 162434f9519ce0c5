// The chart and the table of one sweep or of several: final density against starting density, with standard errors.

import type { VNode } from "preact";
import { percent } from "../controls";
import type { ChartPoint } from "../protocol.gen";

export interface Curve { name: string; points: ChartPoint[]; ruleFile: string }
type OnPick = (point: ChartPoint, curve: Curve) => void;

const width = 360, legendRow = 14;
const plot = { left: 44, right: 342, top: 22, bottom: 222 };
/** These stand out on a light page and on a dark one. */
const colours = ["#0d9488", "#d97706", "#8b5cf6", "#e11d48", "#3b82f6", "#65a30d"];

/** Returns the least of 1, 2 and 5 times a power of ten that is at least n. */
function roundUp(n: number): number {
  const power = 10 ** Math.floor(Math.log10(n));
  return ([1, 2, 5].find((digit) => digit * power >= n) ?? 10) * power;
}

/** Its looks are all in attributes, so that it can be saved as a file. */
export function Chart({ curves, onPick }: { curves: Curve[]; onPick?: OnPick }): VNode {
  const highest = Math.max(1e-4, ...curves.flatMap(({ points }) => points.map((p) => p.final + p.error)));
  const step = roundUp(highest / 7);
  const steps = Math.ceil(highest / step);
  const x = (density: number): number => plot.left + density * (plot.right - plot.left);
  const y = (final: number): number => plot.bottom - (Math.max(0, final) / (steps * step)) * (plot.bottom - plot.top);
  const bar = (p: ChartPoint): string => `M${x(p.density) - 4} ${y(p.final - p.error)}h8m-4 0V${y(p.final + p.error)}m-4 0h8`;
  const legendTop = plot.bottom + 46;
  return (
    <svg class="chart" viewBox={`0 0 ${width} ${legendTop + legendRow * curves.length}`} role="group" aria-label="Final density against starting density"
      fill="currentColor" font-size="10" font-family="system-ui, sans-serif">
      {Array.from({ length: steps + 1 }, (_, i) => <>
        <line stroke="currentColor" opacity={0.15} x1={plot.left} x2={plot.right} y1={y(i * step)} y2={y(i * step)} />
        <text x={plot.left - 6} y={y(i * step) + 3} text-anchor="end">{percent(i * step)}</text>
      </>)}
      {[0, 0.25, 0.5, 0.75, 1].map((density) => <text x={x(density)} y={plot.bottom + 15} text-anchor="middle">{percent(density)}</text>)}
      <text x={4} y={11}>Final density: the mean, with bars of ± one standard error</text>
      <text x={x(0.5)} y={plot.bottom + 30} text-anchor="middle">Starting density</text>
      {curves.map((curve, i) => (
        <g stroke={colours[i % colours.length]} fill={colours[i % colours.length]}>
          <polyline fill="none" opacity={0.55} points={curve.points.map((p) => `${x(p.density)},${y(p.final)}`).join(" ")} />
          <path class="bars" fill="none" stroke-width={1.2} d={curve.points.filter(({ runs }) => runs > 1).map(bar).join("")} />
          {curve.points.map((p) => (
            <circle cx={x(p.density)} cy={y(p.final)} r={1.6} stroke="none" onClick={() => onPick?.(p, curve)}><title>{p.note}</title></circle>
          ))}
          <rect x={4} y={legendTop + legendRow * i} width={14} height={3} stroke="none" />
        </g>
      ))}
      {curves.map(({ name }, i) => <text x={24} y={legendTop + legendRow * i + 5}>{name}</text>)}
    </svg>
  );
}

/** With onPick, each starting density is a button. */
export const Table = ({ curve, onPick }: { curve: Curve; onPick?: OnPick }): VNode => (
  <table>
    <caption>{curve.name}</caption>
    <thead><tr><th>Start</th><th>Runs</th><th>Final density</th><th>Standard error</th></tr></thead>
    <tbody>
      {curve.points.map((p) => (
        <tr>
          <td>{onPick ? <button title="Set up its first run" onClick={() => onPick(p, curve)}>{percent(p.density)}</button> : percent(p.density)}</td>
          <td>{p.runs}</td>
          <td>{(100 * p.final).toFixed(3)}%</td>
          <td>{p.runs > 1 ? `${(100 * p.error).toFixed(3)}%` : "none"}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
