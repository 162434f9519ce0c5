// The dialog that teaches: what Life is, the edges, the experiments, questions to try, and the keys.

import type { VNode } from "preact";
import { keyName } from "./actions";
import { Icon } from "./controls";
import { catalog, request, showAnyError } from "./lab";
import { bindings, type Sketch } from "./protocol.gen";
import { openPattern } from "./files";

/** Three rows of cells, with the middle one marked, and what becomes of that. */
const cases = [
  { cells: "O.." + "..O" + ".O.", title: "Birth", text: "A dead cell with exactly 3 live neighbours comes alive." },
  { cells: "O.." + ".OO" + "...", title: "Survival", text: "A live cell with 2 or 3 live neighbours stays alive." },
  { cells: "..." + ".O." + "..O", title: "Isolation", text: "A live cell with fewer than 2 dies." },
  { cells: "OO." + ".OO" + "O..", title: "Crowding", text: "A live cell with more than 3 dies." },
];

const examples = { Block: "A still life never changes.", Blinker: "An oscillator repeats.", Glider: "A spaceship travels.", "Gosper glider gun": "A gun makes spaceships." };

/** Each has the board that it starts from. */
const questions = [
  { text: "Five cells: how long until they settle? Guess, and then ask Identify.", name: "R-pentomino", rle: "b2o$2o$bo!" },
  { text: "A row of ten cells repeats. Which other rows do, and which vanish?", name: "A row of ten", rle: "10o!" },
  { text: "When is a glider back where it started, on a torus of 12x8?", name: "A glider on a torus", rle: "x = 3, y = 3, rule = B3/S23:T12,8\nbo$2bo$3o!" },
  { text: "In three dimensions, which way does Bays' glider fly? Drag the solid to turn it.", name: "Bays' glider", rle: "3D size=16 pos=7,7,6\nx=3 y=2 z=4 rule=3D4,5/5\n$boo/boo$o/boo$o/$boo!" },
  { text: "HighLife also has births at 6. What does this do there, and what in Life?", name: "Replicator", rle: "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!" },
];

const close = (): void => document.querySelector("dialog")?.close();

async function tryQuestion(name: string, rle: string): Promise<void> {
  close();
  await request({ do: "stop" });
  openPattern(name, `#N ${name}\n${rle}`);
}

const Neighbourhood = ({ cells }: { cells: string }): VNode => (
  <svg viewBox="-1 -1 31 31" aria-hidden="true">
    {Array.from(cells, (mark, i) => <rect x={10 * (i % 3)} y={10 * Math.floor(i / 3)} width={9} height={9} rx={1} class={mark === "O" ? "live" : "dead"} />)}
    <rect x={10} y={10} width={9} height={9} rx={1} class="marked" />
  </svg>
);

function Example({ sketch: { width, height, path } }: { sketch: Sketch }): VNode {
  const side = Math.max(width, height, 48);
  return <svg viewBox={`${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`} aria-hidden="true"><path class="live" d={path} /></svg>;
}

export const Help = (): VNode => (
  <dialog id="help" aria-labelledby="help-name" onClick={({ target, currentTarget }) => target === currentTarget && close()}>
    <button id="close-help" aria-label="Close the help" onClick={close}><Icon name="close" /></button>
    <article tabindex={0}>
      <h2 id="help-name">The Game of Life</h2>
      <p>
        Life, which John Conway invented in 1970, is played on a grid of cells, each alive or dead. In every <b>generation</b>, all the cells
        look at their eight neighbours and change at once. You choose only how it starts.
      </p>
      <ul class="figures">{cases.map(({ cells, title, text }) => <li><Neighbourhood cells={cells} /><p><b>{title}.</b> {text}</p></li>)}</ul>
      <p>That is written B3/S23, and <b>Rule</b> has others. Choose <b>Why?</b> and point at any cell to see which case it is. Out of those four come these:</p>
      <ul class="figures">
        {Object.entries(examples).map(([name, text]) => {
          const sketch = catalog.patterns.find((pattern) => pattern.name === name)?.sketch;
          return <li>{sketch && <Example sketch={sketch} />}<p><b>{name}.</b> {text}</p></li>;
        })}
      </ul>
      <h3>The edges</h3>
      <p>
        The first board <b>wraps round</b>: what leaves on one side comes back on the other, as on a torus. Past <b>dead</b> edges nothing lives.
        The <b>open plane</b> has no edge, and is where published results hold: elsewhere a gun is hit by its own gliders. Choose under <b>Board</b>.
      </p>
      <h3>The experiments</h3>
      <p>
        <b>Identify</b> says what becomes of the board. A <b>sweep</b> runs random boards at each density, and charts what is left. A <b>census</b> counts
        the objects that random soups leave. The <b>searches</b> find a pattern to order, and <b>Check output</b> judges your own Life program. Each result stays in the notebook, and the same <b>seed</b> always gives the same result.
      </p>
      <h3>Questions to try</h3>
      <ul id="questions">
        {questions.map(({ text, name, rle }) => <li><span>{text}</span><button onClick={() => showAnyError(tryQuestion(name, rle))}>Try it</button></li>)}
        <li>Does a fuller start leave more behind? Run a sweep, and then another with four neighbours.</li>
      </ul>
      <h3>Your work</h3>
      <p>This browser keeps your board, rules and results as you go. Under <b>File</b> you can name a board, or download it to use elsewhere.</p>
      <h3>Mouse, fingers and keys</h3>
      <p>The wheel or a pinch zooms. To pan, drag with the right button, Shift or two fingers. Arrows move the pointer, Enter clicks, and Shift with an arrow pans.</p>
      <div id="key-list">
        {[...new Set(bindings.map(({ group }) => group))].map((heading) => (
          <ul aria-label={heading}>{bindings.map(({ group, keys: [key], help }) => group === heading && key && <li><kbd>{keyName(key)}</kbd>{help}</li>)}</ul>
        ))}
      </div>
    </article>
  </dialog>
);
