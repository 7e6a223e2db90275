import { check, fix } from "./check.js";
import { openFile } from "./open-file.js";
import { sortFiles } from "./sort-files.js";

/** All that the page asks of the library. Inputs and outputs are plain data, since they cross threads. */
export const jobs = { sortFiles, openFile, check, fix };

export type Jobs = typeof jobs;

export interface Request {
  name: keyof Jobs;
  input: unknown;
}

export type Reply<Output> = { output: Output } | { failure: string };
