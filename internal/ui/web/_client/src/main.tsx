// The lab's page. Components show what the signals of frame.ts and lab.ts hold, and controls send commands.

import { render } from "preact";
import { Board } from "./board/board";
import { sendSize } from "./board/size";
import { followLink, onDrop, onPaste } from "./files";
import { Footer } from "./footer";
import { Header } from "./header";
import { Help } from "./help";
import { onKeyDown } from "./keyboard";
import { connect } from "./lab";
import { Panels } from "./panels/panels";
import { defaultTheme, setTheme } from "./theme";
import { Tools } from "./tools";

render(<><Header /><Tools /><Board /><Panels /><Footer /><Help /></>, document.body);

addEventListener("keydown", onKeyDown);
addEventListener("paste", onPaste);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", onDrop);
addEventListener("hashchange", followLink);
// A button that the mouse clicked gives up the focus, so that Space is still Go.
addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});

connect((isNew) => {
  if (isNew) setTheme(defaultTheme());
  sendSize();
  followLink();
});
