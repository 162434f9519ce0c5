// The lists of the boards and the rules that this browser keeps.

import type { VNode } from "preact";
import { dateText, DeleteButton, Form } from "../controls";
import { status } from "../frame";
import { boardId, deleteKept, keepAs, listBoards, openKept } from "../kept/boards";
import { useKept } from "../kept/list";
import { deleteRule } from "../kept/rules";
import type { KeptBoard } from "../kept/store";
import { send, showAnyError } from "../lab";

const BoardRow = ({ board }: { board: KeptBoard }): VNode => (
  <li>
    <button class="row" onClick={() => showAnyError(openKept(board))}>
      <b>{board.name || dateText(board.time)}</b>
      <code>{board.name && dateText(board.time)}</code>
      <small>{board.caption}</small>
    </button>
    <DeleteButton what={board.name || "this board"} onDelete={() => void deleteKept(board)} />
  </li>
);

export function KeptBoards(): VNode {
  const boards = useKept("file", listBoards);
  const earlier = boards.filter(({ id, name }) => name === "" && id !== boardId.value);
  return <>
    <Form id="keep-form" submit={({ name = "" }) => keepAs(name.trim())}>
      <label>Keep a copy in this browser <input name="name" placeholder="A name for it" maxlength={100} autocomplete="off" /></label>
      <button>Keep</button>
    </Form>
    <ul id="named-boards" class="kept">{boards.map((board) => board.name && <BoardRow key={board.id} board={board} />)}</ul>
    <details id="earlier-boards" hidden={earlier.length === 0}>
      <summary>Earlier boards, and other tabs' ({earlier.length})</summary>
      <ul class="kept">{earlier.map((board) => <BoardRow key={board.id} board={board} />)}</ul>
    </details>
  </>;
}

export const KeptRules = (): VNode => (
  <ul id="kept-rules" class="kept">
    {useKept("rule", (store) => store.getAll("rules")).map(({ name, fileName }) => (
      <li key={name}>
        <button class="row" aria-pressed={name === status.rule} onClick={() => send({ do: "rule", rule: name })}><b>{name}</b><small>From {fileName}</small></button>
        <DeleteButton what={name} onDelete={() => void deleteRule(name)} />
      </li>
    ))}
  </ul>
);
