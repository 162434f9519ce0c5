// The figures of a periodic pattern, and the map of its cells' periods.

import type { VNode } from "preact";
import type { Outcome, PeriodMap } from "../protocol.gen";

/** Draws the cells over their key. */
export function Periods({ map: { width, height, layers } }: { map: PeriodMap }): VNode {
  const side = 280, line = 18;
  const scale = Math.min(side / Math.max(width, height), 16);
  const top = height * scale + 12;
  return (
    <svg class="periods" role="img" aria-label={`Each cell's period. ${layers.map(({ label }) => label).join("; ")}`}
      viewBox={`0 0 ${side} ${top + line * layers.length}`} font-size="12" font-family="system-ui, sans-serif">
      {layers.map(({ label, color, path }, i) => <>
        <path fill={color} transform={`translate(${(side - width * scale) / 2}) scale(${scale})`} d={path} />
        <rect fill={color} y={top + line * i} width="12" height="12" />
        <text x={line} y={top + line * i + 11} fill="currentColor">{label}</text>
      </>)}
    </svg>
  );
}

export const Figures = ({ outcome: { figures } }: { outcome: Outcome }): VNode | undefined => figures && (
  <table class="figures">
    <tbody>{figures.map(({ name, value }) => <tr><th scope="row">{name}</th><td>{value}</td></tr>)}</tbody>
  </table>
);
