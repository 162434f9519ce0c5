// The toolbar beside the board.

import type { VNode } from "preact";
import { ActionButton, Icon } from "./controls";
import { status } from "./frame";

const toolLabels = { draw: "Add cells", erase: "Erase", blinker: "Add blinker", glider: "Add glider", move: "Pan", select: "Select", ask: "Why?" };
const chosenTool = (): string | undefined => (status.tool === "stamp" ? status.held?.toLowerCase() : status.tool || "draw");

export const Tools = (): VNode => (
  <div id="tools" role="group" aria-label="Tools">
    {(Object.keys(toolLabels) as (keyof typeof toolLabels)[]).map((tool) => (
      <ActionButton action={tool} aria-pressed={tool === chosenTool()}><Icon name={tool} />{toolLabels[tool]}</ActionButton>
    ))}
    <ActionButton action="names" aria-pressed={status.labelling}><Icon name="names" />Names</ActionButton>
    <hr />
    <ActionButton action="undo" id="undo" disabled={!status.canUndo && !status.canUndoReset}><Icon name="undo" />Undo</ActionButton>
    <ActionButton action="redo" id="redo" disabled={!status.canRedo}><Icon name="redo" />Redo</ActionButton>
    <ActionButton action="paste" id="paste" disabled={!status.canPaste}><Icon name="paste" />Paste</ActionButton>
    <ActionButton action="clear"><Icon name="clear" />Clear</ActionButton>
  </div>
);
