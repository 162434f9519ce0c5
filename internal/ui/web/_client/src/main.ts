// The lab's page. Each module wires its own controls to the one connection.

import { setUpActions } from "./actions";
import { setUpBoard } from "./board";
import { fetchCatalog, setUpPatterns } from "./catalog";
import { setUpExperiments } from "./experiments";
import { setUpFiles } from "./files";
import { Lab } from "./lab";
import { setUpLook } from "./look";
import { setUpPanels } from "./panels";
import { setUpPointer } from "./pointer";
import { setUpRule } from "./rule";
import { setUpSettings } from "./settings";
import { setUpStatus } from "./status";

const lab = new Lab();
const catalog = await fetchCatalog();
for (const setUp of [setUpLook, setUpBoard, setUpPointer, setUpStatus, setUpActions, setUpPanels, setUpPatterns, setUpRule, setUpSettings, setUpFiles, setUpExperiments]) {
  setUp(lab, catalog);
}
lab.connect();
