import { errorMessage } from "@crossfoot/core";
import { convertToUtf8, fix, openFile } from "./editing.js";
import { survey, unpack } from "./files.js";
import { verifyFiles } from "./verify.js";

/** All that the page asks of the library. Inputs and outputs are plain data, since they cross threads. */
const jobs = { unpack, survey, openFile, convertToUtf8, verify: verifyFiles, fix };

export type Jobs = typeof jobs;

export interface Request {
  name: keyof Jobs;
  input: unknown;
}

export type Reply<Output> = { output: Output } | { failure: string };

async function answer({ name, input }: Request): Promise<Reply<unknown>> {
  try {
    return { output: await (jobs[name] as (input: unknown) => unknown)(input) };
  } catch (error) {
    return { failure: errorMessage(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => postMessage(reply));
});
