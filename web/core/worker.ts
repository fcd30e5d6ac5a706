// Runs heats. Each message is a job, and its answer is the finished job or why it failed.
import { job, must, type Program, startKernel } from "./kernel";

export interface Order {
  program: Program;
  job: Uint8Array;
}

let started: Promise<void> | undefined;

async function run(order: Order): Promise<Uint8Array> {
  await (started ??= startKernel(order.program));
  job().set(order.job);
  must("run_job");
  return job().slice();
}

addEventListener(
  "message",
  ({ data }: MessageEvent<Order>) => void run(data).then(postMessage, postMessage),
);
