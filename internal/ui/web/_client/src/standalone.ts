// The transport of a page that has no server. The lab is in one Web Worker. Each experiment gets
// another, with a copy of the board: so it has a core of its own, and its memory is freed when it ends.

import type { Catalog, Command, Notice, Outcome } from "./protocol.gen";
import { asUpload, type Listener, type Transport } from "./transport";
import { loadProgram, SessionWorker, type Program } from "./worker";

export const isStandalone = document.getElementById("lab-wasm") !== null;

/** In milliseconds: how long an experiment has to stop by itself, and the pause before a lab that has ended is replaced. */
const cancelTime = 1500, restartDelay = 1000;

export async function standalone(): Promise<Transport> {
  const program = await loadProgram();
  let lab = new SessionWorker(program);
  let experiment: Experiment | undefined;
  /** Set only while the lab is there. */
  let connected: Listener | undefined;

  function connect(listener: Listener): void {
    lab.listen((notice) => {
      if (notice.lab !== undefined) {
        connected = listener;
        listener.onConnect(true);
      }
      listener.onNotice(notice);
      if (notice.refusal === undefined) return;
      connected = undefined;
      lab.terminate();
      listener.onDisconnect(notice.refusal);
      setTimeout(() => {
        lab = new SessionWorker(program);
        connect(listener);
      }, restartDelay);
    }, listener.onFrame);
  }

  return {
    catalog: async (all) => JSON.parse(await (await lab.call({ call: "catalog", all })).text()) as Catalog,
    connect,
    send(command) {
      if (!connected) return false;
      if (command.do === "experiment") {
        if (!experiment || experiment.hasEnded) experiment = new Experiment(program, lab, connected.onNotice);
        experiment.send(command);
        return true;
      }
      if (command.do === "cancel") experiment?.cancel();
      lab.send(command);
      return true;
    },
    upload: (name, content) => lab.upload(name, content),
    download: (query) => lab.call({ call: "download", ...query }),
  };
}

/** The worker of one experiment. */
class Experiment {
  hasEnded = false;
  private readonly worker: SessionWorker;
  private readonly hasBoard: Promise<unknown>;
  private outcome?: Outcome;
  /** The ids of the commands that it has not answered. */
  private readonly unanswered = new Set<number | undefined>();

  constructor(program: Program, lab: SessionWorker, private readonly onNotice: Listener["onNotice"]) {
    this.worker = new SessionWorker(program);
    this.worker.listen((notice) => this.relay(notice));
    this.hasBoard = lab.call({ call: "download", format: "workspace" })
      .then((workspace) => this.worker.upload("the board", asUpload(workspace, { as: "workspace" })));
  }

  /** Every command gets an id, since an error would otherwise go in a frame that nobody sees. */
  send(command: Command & { id?: number }): void {
    const id = command.id ?? -1;
    this.unanswered.add(id);
    this.hasBoard.then(() => this.worker.send({ ...command, id }), (error: unknown) => this.end({ error: (error as Error).message }));
  }

  /** A solver cannot always stop when it is asked to. The experiment then keeps what it last reported. */
  cancel(): void {
    if (this.hasEnded) return;
    this.send({ do: "cancel" });
    setTimeout(() => this.end({ lines: [...(this.outcome?.lines ?? []), "Cancelled before the end."] }), cancelTime);
  }

  private relay(notice: Notice): void {
    if (notice.lab !== undefined) return;
    this.unanswered.delete(notice.reply);
    this.outcome = notice.experiment ?? this.outcome;
    if (notice.refusal === undefined) this.onNotice(notice);
    else this.end({ error: notice.refusal });
    const isRefused = notice.error !== undefined && !this.outcome;
    if (isRefused || this.outcome?.running === false) this.end({});
  }

  /** Frees the worker. If the experiment has not finished, its last outcome gets the given fields. */
  private end(fields: Partial<Outcome>): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.worker.terminate();
    for (const reply of this.unanswered) this.onNotice({ reply, error: fields.error });
    if (this.outcome?.running) this.onNotice({ experiment: { ...this.outcome, ...fields, running: false } });
  }
}
