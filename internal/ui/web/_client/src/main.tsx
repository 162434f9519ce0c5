// The lab's page. Components show what the signals of frame.ts and lab.ts hold, and controls send commands.

import { render } from "preact";
import { Board } from "./board/board";
import { sendSize } from "./board/size";
import { Solid } from "./board/solid";
import { followLink, onDrop, onPaste } from "./files";
import { focusBoard } from "./focus";
import { Footer } from "./footer";
import { Header } from "./header";
import { Help } from "./help";
import { resumeBoard } from "./kept/boards";
import { resumeExperiment } from "./kept/results";
import { resumeRules } from "./kept/rules";
import { onKeyDown } from "./keyboard";
import { connect, request } from "./lab";
import { Panels } from "./panels/panels";
import { defaultTheme } from "./theme";
import { Tools } from "./tools";

render(<><Header /><Tools /><Board /><Solid /><Panels /><Footer /><Help /></>, document.body);

addEventListener("keydown", onKeyDown);
addEventListener("paste", onPaste);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", onDrop);
addEventListener("hashchange", () => void followLink());
// A button or a slider that the mouse has used gives up the focus, so that Space is still Go and the arrows move the pointer.
addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element && target.closest("button, [type=range]") === document.activeElement && !target.closest("dialog")) focusBoard();
});

/** Gives a lab what this browser has kept, and then follows any link. */
async function resume(isNew: boolean): Promise<void> {
  sendSize();
  const theme = defaultTheme();
  if (isNew && theme) await request({ do: "colours", live: theme.live, dead: theme.dead });
  if (isNew) await resumeRules();
  await resumeBoard(isNew);
  await followLink();
  await resumeExperiment(isNew);
}

connect(resume);
