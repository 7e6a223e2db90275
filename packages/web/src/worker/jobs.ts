import { checkText, type Finding, fixText, type KindId } from "crossfoot";
import { openFile } from "./open-file.js";
import { type Outcome, outcomeOf } from "./outcome.js";

export interface Source<Content = string | Uint8Array> {
  content: Content;
  file: string | undefined;
  as: KindId | undefined;
}

/** All that the page asks of the library. Inputs and outputs are plain data, since they cross threads. */
export const jobs = {
  open: openFile,
  check: async ({ content, ...options }: Source): Promise<Outcome> => outcomeOf(await checkText(content, options)),
  /** Mends the one finding, or without it all that can be. */
  async fix({ content, finding, ...options }: Source<string> & { finding?: Finding }): Promise<string> {
    const only = ({ rule, line, column }: Finding): boolean =>
      !finding || (rule === finding.rule && line === finding.line && column === finding.column);
    return (await fixText(content, { ...options, only })).content;
  },
};

export type Jobs = typeof jobs;

export interface Request {
  name: keyof Jobs;
  input: unknown;
}

export type Reply<Output> = { output: Output } | { failure: string };
