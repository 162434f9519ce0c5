// One result in the notebook. A click on a pattern or a point in it puts that on the board.

import { useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Card, dateText, DeleteButton } from "../controls";
import { openPattern } from "../files";
import { status } from "../frame";
import { boardChecksum, replaceBoard, replaceWithResult } from "../kept/boards";
import { canRunAgain, deleteResult, idOf, notebook, runAgain, shareChart, startExperiment } from "../kept/results";
import type { Result } from "../kept/store";
import { outcome as latest, request, send, showAnyError, showMessage } from "../lab";
import type { Card as Find, ChartPoint, Outcome } from "../protocol.gen";
import { saveAs, upload, writeClipboard } from "../transfer";
import { Chart, Table, type Curve } from "./chart";
import { Figures, Periods } from "./figures";
import { curveOf, natureOf, settingsOf, titleOf } from "./kinds";
import { saveCSV, savePage, savePicture, type Shared } from "./save";

/** Sets up the board as a point's first run began, under the rule as it was then. */
function replay({ rule, density, seed }: ChartPoint, { ruleFile }: Curve): void {
  showAnyError(replaceWithResult(() => upload("the run", ruleFile, { as: "run", fields: { rule, density: String(density), seed } })));
}

const openFind = ({ title, rle }: Find): void => showAnyError(replaceWithResult(() => upload(title, rle, {})));

/** The cards' keys keep them the same elements while results come in, so that a click on one is not lost. */
function Finds({ cards }: { cards: Find[] }): VNode {
  const few = 9;
  const query = useSignal("");
  const nature = useSignal("");
  const showsAll = useSignal(false);
  const natures = [...new Set(cards.flatMap((card) => [card.kind ?? "", natureOf(card)]))].filter(Boolean).sort(new Intl.Collator("en", { numeric: true }).compare);
  const matching = cards.filter((card) => card.title.toLowerCase().includes(query.value) && ["", card.kind, natureOf(card)].includes(nature.value));
  return <>
    <div class="pair filter" hidden={cards.length <= few}>
      <input type="search" aria-label="Filter by name" placeholder="Name" onInput={(event) => (query.value = event.currentTarget.value.toLowerCase())} />
      <select aria-label="Filter by kind and period" onChange={(event) => (nature.value = event.currentTarget.value)}>
        <option value="">Every kind</option>
        {natures.map((text) => <option key={text}>{text}</option>)}
      </select>
    </div>
    <div class={cards.length === 1 ? "cards single" : "cards"}>
      {matching.slice(0, showsAll.value ? undefined : few).map((card) => (
        <Card key={card.rle} sketch={card.sketch} title={card.title} note={`${card.note}\n${natureOf(card)}`} onClick={() => openFind(card)} />
      ))}
    </div>
    {matching.length === 0 && <p class="note">None matches.</p>}
    {matching.length > few && <button class="more" onClick={() => (showsAll.value = !showsAll.value)}>{showsAll.value ? "Show fewer" : `Show all ${matching.length}`}</button>}
  </>;
}

const Progress = ({ kind, share, place }: Outcome): VNode => (
  <div id="running">
    {place ? <span role="status">Waiting: number {place} in the queue</span> : <progress aria-label="Progress" value={share > 0 && kind !== "densest" ? share : undefined} />}
    <button id="cancel" onClick={() => send({ do: "cancel" })}>Cancel</button>
  </div>
);

async function identifyOnThePlane(file?: string): Promise<void> {
  if (file !== undefined) await replaceBoard(() => upload("the board", file, {}));
  await request({ do: "board", edges: "open" });
  await startExperiment("identify", {});
}

/** Says when the board is no longer the one that a result is about, and offers that one. */
function AboutTheBoard({ outcome: { kind, recipe } }: { outcome: Outcome }): VNode | null {
  const isPresent = useComputed(() => recipe?.fields.board === boardChecksum.value && !status.busy).value;
  if (!recipe?.usesBoard) return null;
  const { file, hasEdges } = recipe;
  return <>
    {!isPresent && <p class="note outdated">This is about an earlier board.</p>}
    <div class="actions">
      {kind === "identify" && hasEdges && (isPresent || file) &&
        <button class="plane" onClick={() => showAnyError(identifyOnThePlane(isPresent ? undefined : file))}>Try the open plane</button>}
      {!isPresent && file && <button onClick={() => openPattern("that board", file)}>Bring it back</button>}
      {file && <button onClick={() => saveAs(new Blob([file]), "board.rle")}>Save board.rle</button>}
    </div>
  </>;
}

/** Offers the file that the command needs beside it. */
function RuleFile({ outcome: { recipe } }: { outcome: Outcome }): VNode | null {
  if (!recipe?.ruleFile || recipe.usesBoard) return null;
  const { ruleFile, fields: { rule = "" } } = recipe;
  return (
    <div class="actions">
      <span class="note">The command needs</span>
      <button data-save="rule" onClick={() => saveAs(new Blob([ruleFile]), `${rule}.rule`)}>{rule}.rule</button>
    </div>
  );
}

export function Entry({ result }: { result: Result }): VNode {
  const { id, time, outcome } = result;
  const { running, error, lines, cards, points, recipe } = outcome;
  const isLive = useComputed(() => idOf(latest.value) === id).value;
  const sharedIds = result.shared ?? [];
  const sweeps = points ? notebook.value.filter((other) => other.id !== id && other.outcome.points) : [];
  const shared: Shared = [result, ...sweeps.filter((other) => sharedIds.includes(other.id))];
  const article = useRef<HTMLElement>(null);
  useEffect(() => { // one that has just been started may be out of sight, on a small screen
    if (Date.now() - time < 1000) article.current?.firstElementChild?.scrollIntoView({ block: matchMedia("(min-height: 700px) and (min-width: 901px)").matches ? "nearest" : "start" });
  }, []);
  const copyCommand = (): void => showAnyError(writeClipboard(recipe?.command ?? "").then(() => showMessage("Copied the command")));
  return (
    <article ref={article} class="entry" data-running={running}>
      <div class="heading">
        <h3>{titleOf(outcome)}</h3>
        <time>{dateText(time)}</time>
        {!(running && isLive) && <DeleteButton what="this result" onDelete={() => void deleteResult(id)} />}
      </div>
      <p class="note settings">{settingsOf(outcome)}</p>
      {running && isLive && <Progress {...outcome} />}
      {running && !isLive && <p class="note">It has not finished: its lab has closed, or it is running in another tab.</p>}
      {running && !isLive && canRunAgain(outcome) && <button onClick={() => showAnyError(runAgain(outcome))}>Run it again</button>}
      <p class="error" role="alert">{error}</p>
      {points && <Chart curves={shared.map(curveOf)} onPick={replay} />}
      <div class="lines">{lines?.map((line) => <p>{line}</p>)}</div>
      <Figures outcome={outcome} />
      {outcome.periodMap && <Periods map={outcome.periodMap} />}
      {cards && <Finds cards={cards} />}
      <AboutTheBoard outcome={outcome} />
      {points && <details><summary>Table, with standard errors</summary>{shared.map((one) => <Table curve={curveOf(one)} onPick={replay} />)}</details>}
      {sweeps.length > 0 && (
        <details class="sharing">
          <summary>Add other sweeps to this chart</summary>
          {sweeps.map((other) => (
            <label key={other.id}><input type="checkbox" checked={sharedIds.includes(other.id)} onChange={(event) => shareChart(result, other.id, event.currentTarget.checked)} />{settingsOf(other.outcome)}</label>
          ))}
        </details>
      )}
      <button class="command" title="Copy the command that repeats this" onClick={copyCommand}><code>{recipe?.command}</code></button>
      <RuleFile outcome={outcome} />
      <div class="actions" role="group" aria-label="Save">
        <span class="note">Save as</span>
        <button data-save="csv" onClick={() => saveCSV(shared)}>CSV</button>
        <button data-save="picture" onClick={() => savePicture(shared)}>Picture</button>
        <button data-save="page" onClick={() => savePage(shared)}>Page</button>
      </div>
    </article>
  );
}
