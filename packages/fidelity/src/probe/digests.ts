import { isObject } from "@crossfoot/core";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Judgement, ProbeFigures, ReviewPlan } from "../schema/index.js";
import type { Run } from "./cases.js";

const inOrder = (a: string, b: string): number => (a < b ? -1 : 1);

/** The order of keys makes no difference. */
export function digestOf(values: Iterable<unknown>): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => inOrder(a, b))) : value;
  const hash = sha256.create();
  for (const value of values) hash.update(utf8ToBytes(`${JSON.stringify(value, sorted)}\n`));
  return bytesToHex(hash.digest());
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
    transcripts: digestOf([header, ...exchanges.toSorted((a, b) => inOrder(a.id, b.id))]),
    verdicts: digestOf(judgements.toSorted((a, b) => inOrder(a.caseId, b.caseId))),
  };
}
