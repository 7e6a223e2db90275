import { fix } from "./fix.js";
import { openFile } from "./open-file.js";
import { survey } from "./survey.js";
import { verifyFiles } from "./verify.js";

/** All that the page asks of the library. Inputs and outputs are plain data, since they cross threads. */
export const jobs = { survey, openFile, verify: verifyFiles, fix };

export type Jobs = typeof jobs;

export interface Request {
  name: keyof Jobs;
  input: unknown;
}

export type Reply<Output> = { output: Output } | { failure: string };
