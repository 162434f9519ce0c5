// Keeps this tab's board in the store as it changes, brings it back to a new lab, and keeps boards under names.
//
// A tab writes only to a record that it made. It may start from another's, and then its first change makes a new one.
//
// The tab is in one of these states:
//   resuming   (resumed !== connection): its lab has not been given the board yet, so nothing is written.
//   borrowing  (!isOwn): boardId is "", another tab's record, or one that was set aside. The next change makes a new record.
//   owning     (isOwn): each change overwrites the record boardId.
// Each connection starts by resuming. A change leads from borrowing to owning, and replaceBoard leads back.

import { computed, signal } from "@preact/signals";
import { frame, status } from "../frame";
import { offline, showMessage } from "../lab";
import type { Workspace } from "../protocol.gen";
import { tabMemory } from "../storage";
import { downloadText, upload } from "../transfer";
import { announceChange, changes, newId, notRead, tellLoss, withStore, type KeptBoard, type Store } from "./store";

const notKept = "This board could not be kept";
const notBack = "A kept board could not be brought back";

/** The record that this tab's board is in, or came from. */
export const boardId = signal(tabMemory.get("board"));
/** A duplicated tab gets a copy of tabMemory, so the right to write is put there only while the page is away. */
let isOwn = tabMemory.get("ownsBoard") === "yes";
tabMemory.set("ownsBoard", "");
addEventListener("pagehide", () => tabMemory.set("ownsBoard", isOwn ? "yes" : ""));
addEventListener("pageshow", () => tabMemory.set("ownsBoard", ""));

/** The same for the same board, in every lab. It lags behind a board that is running. */
export const boardChecksum = signal("");

let given = "";
/** The workspace as it was last taken from the lab, which outlasts a server even if the store does not work. */
let latest: string | undefined;
/** Counts the connections and their ends. What was asked of one lab says nothing of the next. */
let connection = 0;
offline.subscribe(() => connection++);
/** The connection whose lab has been given the board. Until then it has only an empty one, which must not be kept. */
let resumed = -1;

/** Gives a new lab this tab's board, or else the latest from a lab that started as it did. */
export async function resumeBoard(isNew: boolean): Promise<void> {
  const mine = ++connection;
  const isReconnecting = latest !== undefined;
  if (!isReconnecting) {
    given = (JSON.parse(await downloadText("workspace")) as Workspace).given;
    latest = await withStore(notRead, (store) => findWorkspace(store, isNew));
  }
  if (isNew && latest !== undefined) {
    try {
      await upload("the board", latest, { as: "workspace" });
      if (isReconnecting) showMessage("The server has started a new lab, and your board is back in it");
    } catch (error) {
      if (mine !== connection) return;
      tellLoss(notBack, error);
      isOwn = false;
    }
  }
  if (isNew || latest === undefined) latest = await downloadText("workspace");
  resumed = mine;
  void keepChanges();
}

async function findWorkspace(store: Store, mayBorrow: boolean): Promise<string | undefined> {
  const boards = await listBoards(store);
  const own = boards.find(({ id }) => id === boardId.value);
  const board = own ?? boards.find((other) => mayBorrow && other.name === "" && other.given === given);
  if (!board) return undefined;
  isOwn &&= board === own;
  given = board.given;
  setBoardId(board.id);
  return store.get("workspaces", board.id);
}

function setBoardId(id: string): void {
  boardId.value = id;
  tabMemory.set("board", id);
}

/** Returns the newest first. */
export const listBoards = async (store: Store): Promise<KeptBoard[]> => (await store.getAll("boards")).sort((a, b) => b.time - a.time);

async function write(id: string, name: string, workspace: string): Promise<boolean> {
  const { caption } = JSON.parse(workspace) as Workspace;
  const board = { id, name, time: Date.now(), caption, given };
  const written = await withStore(notKept, (store) => {
    const transaction = store.transaction(["boards", "workspaces"], "readwrite");
    return Promise.all([transaction.done, transaction.objectStore("workspaces").put(workspace, id), transaction.objectStore("boards").put(board)]);
  });
  if (written) announceChange();
  return written !== undefined;
}

/** Changes whenever something that is kept does. */
const keptFields = computed(() => JSON.stringify([status.version, status.size, status.density, status.speed, status.colours, status.labelling, status.state]));
keptFields.subscribe(() => void keepChanges());
let isKeeping = false;

/** Writes at once, and again until it has caught up. It rests for longer than it works, and longest while the board runs. */
async function keepChanges(): Promise<void> {
  const minRest = 50, runningRest = 3000;
  if (isKeeping) return;
  isKeeping = true;
  for (let seen = ""; seen !== `${connection}${keptFields.peek()}` && resumed === connection;) {
    seen = `${connection}${keptFields.peek()}`;
    const began = performance.now();
    await keepNow();
    const took = performance.now() - began;
    do await new Promise((resolve) => setTimeout(resolve, minRest + took));
    while (frame.peek()?.status.busy && performance.now() - began < runningRest + 20 * took);
  }
  isKeeping = false;
}

/** Also brings boardChecksum up to date. */
export async function keepNow(): Promise<void> {
  const mine = connection;
  if (resumed !== mine) return;
  try {
    const workspace = await downloadText("workspace");
    if (mine !== connection) return;
    boardChecksum.value = (JSON.parse(workspace) as Workspace).checksum ?? "";
    if (workspace === latest) return;
    latest = workspace;
    await writeOwn(workspace);
  } catch (error) {
    boardChecksum.value = newId();
    if (mine === connection && !(error instanceof TypeError)) tellLoss(notKept, error); // a TypeError is a lost connection
  }
}

async function writeOwn(workspace: string): Promise<void> {
  if (!isOwn) setBoardId(newId());
  isOwn = true;
  await write(boardId.value, "", workspace);
}

/** Writes the board again if another tab has deleted its record. */
async function keepIfDeleted(): Promise<void> {
  const id = boardId.peek();
  if (id === "" || resumed !== connection) return;
  const count = await withStore(notRead, (store) => store.count("boards", id));
  if (count === 0 && id === boardId.peek() && latest !== undefined) await writeOwn(latest);
}
changes.subscribe(() => void keepIfDeleted());

/** Returns the file of the board as it was last edited, or undefined for a lab's first, empty one. */
const latestStart = (): string | undefined => (JSON.parse(latest ?? "{}") as Partial<Workspace>).start;
/** The latestStart that a result last put on the board. */
let resultStart: string | undefined;

/** Leaves the present board in its record, so that what replaces it gets another. One that a result still holds is not left. */
export async function replaceBoard(replace: () => Promise<unknown>): Promise<void> {
  await keepNow();
  const [id, wasOwn, start] = [boardId.value, isOwn, latestStart()];
  if (start !== undefined && start !== resultStart) isOwn = false;
  try {
    await replace();
  } catch (error) {
    if (id === boardId.value) isOwn = wasOwn;
    throw error;
  }
}

/** Is replaceBoard for a result's pattern or point, so that a look through many of them does not fill the list of earlier boards. */
export async function replaceWithResult(replace: () => Promise<unknown>): Promise<void> {
  await replaceBoard(replace);
  await keepNow();
  resultStart = latestStart();
}

export async function keepAs(name: string): Promise<void> {
  if (name === "") throw new Error("Give the board a name.");
  if (await write(newId(), name, await downloadText("workspace"))) showMessage(`Kept as ${name}`);
}

export async function openKept({ id, name }: KeptBoard): Promise<void> {
  await withStore(notBack, async (store) => {
    const workspace = (await store.get("workspaces", id)) ?? "";
    await replaceBoard(() => upload("the board", workspace, { as: "workspace" }));
    showMessage(`Opened ${name || "an earlier board"}; Undo brings back the board that it replaced`);
  });
}

export async function deleteKept({ id }: KeptBoard): Promise<void> {
  await withStore("The board could not be deleted", (store) => Promise.all([store.delete("boards", id), store.delete("workspaces", id)]));
  announceChange();
}
