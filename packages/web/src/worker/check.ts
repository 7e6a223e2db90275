import { piecesOf, recordsOf } from "@crossfoot/core/read";
import { checkText, type Finding, fixText, type KindId } from "crossfoot";
import { MOST_RECORDS, TOO_LARGE } from "../limits.js";
import { type Outcome, outcomeOf } from "./outcome.js";
import { type Evidence, verify } from "./verify.js";

export interface Source<Content = string | Uint8Array> {
  content: Content;
  file: string | undefined;
  as: KindId | undefined;
}

export async function check({ content, evidence, ...options }: Source & { evidence: Evidence }): Promise<Outcome> {
  if (await hasTooManyRecords(content, options.file)) throw new Error(`the text ${TOO_LARGE}`);
  const results = await checkText(content, options);
  return outcomeOf(results, await verify({ content, file: options.file }, results, evidence));
}

/** Mends the one finding, or without it all that can be. */
export async function fix({ content, finding, ...options }: Source<string> & { finding?: Finding }): Promise<string> {
  const only = ({ rule, line, column }: Finding): boolean =>
    !finding || (rule === finding.rule && line === finding.line && column === finding.column);
  return (await fixText(content, { ...options, only })).content;
}

/** A worker that runs out of memory takes the tab with it. */
async function hasTooManyRecords(content: Source["content"], file: string | undefined): Promise<boolean> {
  if (content.length <= MOST_RECORDS) return false;
  let count = 0;
  for (const piece of piecesOf(content, file)) {
    const records = (await recordsOf(piece))[Symbol.iterator]();
    while (!records.next().done) if (++count > MOST_RECORDS) return true;
  }
  return false;
}
