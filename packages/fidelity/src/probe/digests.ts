import { isObject } from "@crossfoot/core";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Judgement, ProbeFigures, ReviewPlan } from "../check/schema/index.js";
import type { Run } from "./cases.js";

const inOrder = (a: string, b: string): number => (a < b ? -1 : 1);

function digestOfLines(lines: readonly string[]): string {
  const hash = sha256.create();
  for (const line of lines) hash.update(utf8ToBytes(`${line}\n`));
  return bytesToHex(hash.digest());
}

/** The order of keys makes no difference. */
export function digestOf(values: readonly unknown[]): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => inOrder(a, b))) : value;
  return digestOfLines(values.map((value) => (JSON.stringify(value, sorted) as string | undefined) ?? ""));
}

/** Lines are written as they end, so their order makes no difference. */
function digestOfJournal(entries: readonly object[]): string {
  return digestOfLines(entries.map((entry) => JSON.stringify(entry)).sort());
}

/** A tool's risk is left out: it is for the gate, and changes nothing that the agent was asked. */
export function planDigest(plan: ReviewPlan): string {
  const tools = plan.tools?.map((tool) => ({ ...tool, risk: undefined }));
  return digestOf([{ ...plan, formatVersion: undefined, tools }]);
}

/** They bind a result to its evidence, even where a changed verdict would move no figure. They are no signature. */
export function digestsOf({ header, exchanges }: Run, judgements: readonly Judgement[]): ProbeFigures["digests"] {
  return {
    plan: planDigest(header.plan),
    transcripts: digestOfJournal([header, ...exchanges]),
    verdicts: digestOfJournal(judgements),
  };
}
