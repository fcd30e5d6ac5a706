// A meet is one contest in the module's memory, from its entrants to its outcome.
import { dsvFormat } from "d3-dsv";
import workerScript from "worker.txt";

import type { Replies } from "./calls";
import { ask, call, job, must, program } from "./kernel";
import type { Order } from "./worker";

export async function withMeet<Result>(
  use: (meet: number) => Result | Promise<Result>,
): Promise<Result> {
  const meet = must("create_meet");
  try {
    return await use(meet);
  } finally {
    call("destroy_meet", meet);
  }
}

export function randomSeed(): string {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return String(BigInt.asUintN(53, bits));
}

export function readNames(meet: number, typed: string): Replies["read_table"] {
  const list = typed.normalize("NFC").replace(/\r\n?/g, "\n");
  const dialect = must("begin_table", list);
  const separator = String.fromCharCode(Math.abs(dialect));
  const addRow = (cells: string[]) => {
    for (const cell of cells) if (cells.length > 1 || cell) call("add_cell", cell);
    call("end_row");
  };
  if (dialect > 0) dsvFormat(separator).parseRows(list, addRow);
  else for (const line of list.split("\n")) addRow(line.split(separator));
  return ask("read_table", meet);
}

export interface Watcher {
  signal: AbortSignal;
  report(done: number, heats: number): void;
}

const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

function runHeats(meet: number, heats: number, watcher: Watcher): Promise<void> {
  const count = Math.min(heats, navigator.hardwareConcurrency);
  const workers = Array.from({ length: count }, () => new Worker(workerUrl));
  let [dealt, done] = [0, 0];
  return new Promise<void>((resolve, reject) => {
    const deal = (worker: Worker) => {
      const heat = dealt++;
      worker.onmessage = ({ data }: MessageEvent<Uint8Array | Error>) => {
        if (data instanceof Error) {
          reject(data);
          return;
        }
        job().set(data);
        must("record_job", meet, heat);
        watcher.report(++done, heats);
        if (dealt < heats) deal(worker);
        else if (done === heats) resolve();
      };
      worker.onerror = () => reject(new Error("this browser could not run the heats"));
      call("prepare_job", meet, heat);
      worker.postMessage({ program, job: job().slice() } satisfies Order);
    };
    watcher.signal.onabort = () => reject(new Error("the heats were stopped"));
    watcher.report(0, heats);
    workers.forEach(deal);
  }).finally(() => {
    for (const worker of workers) {
      worker.onmessage = null;
      worker.terminate();
    }
  });
}

// Decides the result, before anything is shown.
export async function runContest(meet: number, watcher: Watcher): Promise<void> {
  const heats = must("begin_contest", meet) - 1;
  if (heats > 0) await runHeats(meet, heats, watcher);
  call("prepare_job", meet, heats);
  must("run_job");
  must("record_job", meet, heats);
}
