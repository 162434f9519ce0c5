// What the File panel shows of the latest file: an archive's patterns, the comments and warnings, and other ways to read it.

import { computed, useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { Form } from "../controls";
import { lastFile, openPattern } from "../files";
import { openPanel } from "../focus";
import { status } from "../frame";
import type { Details } from "../protocol.gen";
import { downloadText } from "../transfer";

export function Members(): VNode | null {
  const maxShown = 200;
  const query = useSignal("");
  const file = lastFile.value;
  if (!file?.members) return null;
  const matching = file.members.filter((member) => member.toLowerCase().includes(query.value));
  return (
    <div id="members" class="box">
      <label>
        The {file.members.length} patterns in {file.name}
        <input type="search" placeholder="Search" onInput={(event) => (query.value = event.currentTarget.value.toLowerCase())} />
      </label>
      <div class="scrolling">
        {matching.slice(0, maxShown).map((member) => (
          <button class="row" key={member} aria-pressed={member === file.how.member} onClick={() => openPattern(file.name, file.content, { member })}>{member}</button>
        ))}
        {matching.length > maxShown && <p class="note">Search for the other {matching.length - maxShown}.</p>}
      </div>
    </div>
  );
}

/** Changes when the board may have come from another file, and not as it runs. */
const source = computed(() => JSON.stringify([status.name, status.file, status.about, status.busy || status.version]));

export function About(): VNode | null {
  const details = useSignal<Details>({});
  useSignalEffect(() => {
    const asked = source.value;
    if (openPanel.value !== "file") return;
    downloadText("details").then((text) => asked === source.value && (details.value = JSON.parse(text) as Details), () => (details.value = {}));
  });
  const { authors = [], comments = [], warnings = [] } = details.value;
  if (!status.name && !status.file && authors.length + comments.length + warnings.length === 0) return null;
  return (
    <div id="about" class="box">
      <b>{status.name || status.file}</b>
      {status.name && status.file && <small>From {status.file}</small>}
      <div class="scrolling" tabindex={0} role="group" aria-label="Warnings and comments">
        {warnings.map((warning) => <p class="warning">{warning}</p>)}
        <p class="comments">{[...authors, ...comments].join("\n")}</p>
      </div>
    </div>
  );
}

const Choice = ({ label, name, choices }: { label: string; name: string; choices: Record<string, string> }): VNode => (
  <label>{label}
    <select name={name}><option value="">As the file suggests</option>{Object.entries(choices).map(([value, text]) => <option value={value}>{text}</option>)}</select>
  </label>
);

/** The labels give the flags, since a warning names those. */
export function Reading(): VNode | null {
  const file = lastFile.value;
  if (!file || (file.members && !file.how.member)) return null;
  const readAgain = ({ pairs, readAs, spacing, live }: Record<string, string>): void =>
    openPattern(file.name, file.content, { member: file.how.member, pairs, readAs, live, spacing: Number(spacing) });
  return (
    <details id="reading" key={file.content}>
      <summary>Read {file.name} another way</summary>
      <Form id="reading-form" submit={readAgain}>
        <Choice label="Order of a position (--pairs)" name="pairs" choices={{ "x,y": "x, then y", "row,col": "Row, then column" }} />
        <Choice label="Two columns are (--read-as)" name="readAs" choices={{ grid: "A grid", positions: "Positions", life106: "Life 1.06" }} />
        <label>Characters to a cell (--spacing) <input name="spacing" type="number" min="1" max="8" /></label>
        <label>A live cell's mark (--live) <input name="live" placeholder="#, dark or light" autocomplete="off" /></label>
        <button>Read again</button>
      </Form>
    </details>
  );
}
