// A result as a file: a table, a picture or a page. Sweeps that share its chart go with it.

import { render, type VNode } from "preact";
import { dateText } from "../controls";
import type { Result } from "../kept/store";
import type { Card } from "../protocol.gen";
import { saveFile } from "../transfer";
import { Chart, Table } from "./chart";
import { Figures, Periods } from "./figures";
import { curveOf, natureOf, settingsOf, titleOf } from "./kinds";

export type Shared = [Result, ...Result[]];

function save([{ outcome }]: Shared, text: string, extension: string, type: string): void {
  saveFile(new Blob([text], { type }), [outcome.kind, outcome.recipe?.fields.seed].join(" ").trim(), extension);
}

/** Text that a spreadsheet would take for a formula gets an apostrophe. */
function csvCell(text: string): string {
  const plain = /^[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",\r\n]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
}

function rowsOf({ outcome: { table, points, cards = [], lines = [], figures = [] } }: Result): string[][] {
  if (table) return table;
  if (points) return [["rule", "density", "runs", "final_density", "stderr"], ...points.map((p) => [p.rule, p.density, p.runs, p.final, p.runs > 1 ? p.error : ""].map(String))];
  const finds = cards.map(({ title, kind = "", period = "", note, rle }) => [title, kind, String(period), note, rle]);
  return [["name", "kind", "period", "note", "rle"], ...finds, ...lines.map((line) => ["", "", "", line, ""]), ...figures.map(({ name, value }) => [name, "", "", value, ""])];
}

export function saveCSV(results: Shared): void {
  const tables = results.map(rowsOf);
  // A sweep that was cut off has fewer columns, and then gets its own header.
  const rows = tables.flatMap((table, i) => (table[0]?.length === tables[i - 1]?.[0]?.length ? table.slice(1) : table));
  save(results, rows.map((row) => `${row.map(csvCell).join()}\r\n`).join(""), "csv", "text/csv");
}

/** Draws patterns in rows, each over its name, under some lines of text. */
function Gallery({ cards, lines }: { cards: Card[]; lines: string[] }): VNode {
  const width = 780, lineHeight = 18, columns = Math.max(1, Math.min(cards.length, 6)), column = width / Math.max(columns, 2);
  const wrapped = lines.flatMap((line) => line.match(/\S.{0,110}(?=\s|$)|\S+/g) ?? []);
  const top = 16 + lineHeight * wrapped.length, side = column - 40, row = side + 60;
  return (
    <svg viewBox={`0 0 ${width} ${top + row * Math.ceil(cards.length / columns)}`} font-size="12" font-family="system-ui, sans-serif">
      {wrapped.map((line, i) => <text x={12} y={lineHeight * (i + 1)}>{line}</text>)}
      {cards.map((card, i) => (
        <g transform={`translate(${column * (i % columns + 0.5)} ${top + row * Math.floor(i / columns)})`} text-anchor="middle" font-size="10">
          <svg x={-side / 2} width={side} height={side} viewBox={`0 0 ${card.sketch.width} ${card.sketch.height}`}><path fill="#0f766e" d={card.sketch.path} /></svg>
          {[card.title.slice(0, 22), card.note, natureOf(card)].map((text, j) => <text y={side + 14 * (j + 1)}>{text}</text>)}
        </g>
      ))}
    </svg>
  );
}

function Picture({ results, lines }: { results: Shared; lines: string[] }): VNode {
  const [{ outcome: { points, cards = [], periodMap } }] = results;
  if (periodMap) return <Periods map={periodMap} />;
  return points ? <Chart curves={results.map(curveOf)} /> : <Gallery cards={cards} lines={lines} />;
}

function rendered(content: VNode): Element {
  const holder = document.createElement("div");
  render(content, holder);
  return holder.firstElementChild ?? holder;
}

export function savePicture(results: Shared): void {
  const [{ outcome }] = results;
  const picture = rendered(<Picture results={results} lines={[`${titleOf(outcome)}: ${settingsOf(outcome)}`, ...(outcome.lines ?? [])]} />);
  picture.prepend(rendered(<svg><rect width="100%" height="100%" fill="white" /></svg>));
  save(results, new XMLSerializer().serializeToString(picture), "svg", "image/svg+xml");
}

const Report = ({ results }: { results: Shared }): VNode => (
  <main>
    <h1>{titleOf(results[0].outcome)}</h1>
    {results.map(({ outcome, time }) => <>
      <h2>{settingsOf(outcome)}</h2>
      {[outcome.error, ...(outcome.lines ?? []), outcome.running && "It had not finished."].map((line) => line && <p>{line}</p>)}
      <Figures outcome={outcome} />
      <p>Run on {dateText(time)}. To repeat it: <code>{outcome.recipe?.command}</code></p>
      {outcome.recipe?.ruleFile && !outcome.recipe.usesBoard && <details><summary>{outcome.recipe.fields.rule}.rule</summary><pre>{outcome.recipe.ruleFile}</pre></details>}
      {outcome.recipe?.file && <details><summary>board.rle</summary><pre>{outcome.recipe.file}</pre></details>}
    </>)}
    <Picture results={results} lines={[]} />
    {results.map((result) => result.outcome.points && <Table curve={curveOf(result)} />)}
  </main>
);

const pageStyle = "body{max-width:780px;margin:2em auto;padding:0 1em;font:15px/1.5 system-ui,sans-serif}h2{font-size:1em}" +
  "table{margin:2em auto}td,th{padding:0 1em;text-align:right}.chart,.periods{display:block;max-width:560px;margin:auto}";

export function savePage(results: Shared): void {
  const parts = [<title>{titleOf(results[0].outcome)}</title>, <Report results={results} />].map((part) => rendered(part).outerHTML);
  save(results, `<!doctype html><html lang="en"><meta charset="utf-8"><style>${pageStyle}</style>${parts.join("")}</html>\n`, "html", "text/html");
}
