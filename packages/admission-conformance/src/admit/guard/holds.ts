// Calls that wait for a person's approval. They reserve nothing, and are kept so that the person can find them.
import { epochMs } from "@crossfoot/core/formats";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { digestOf } from "../../check/canonical/digest.js";
import { canonicalJson } from "../../check/canonical/stringify.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import type { SignedReceipt } from "../receipts.js";
import type { State } from "../store/commit-queue.js";
import type { Operation, SideEffect } from "./operation.js";

/** A person's unsigned word on a call. The receipt repeats `method` and `by`. */
export interface Answer {
  approved: boolean;
  method: "elicitation" | "command";
  by?: string | undefined;
}

export interface Hold {
  /** The same for every try of the same call by the same actor. */
  id: string;
  actor: string;
  tool: string;
  /** As JSON text, which keeps every digit of a long number. */
  arguments: string;
  resource: string;
  amount?: SideEffect["amount"];
  askedAt: string;
  /** The signed receipt, if only `signApproval` of it can approve the call. */
  receipt?: string | undefined;
  answer?: Answer & { until: string };
}

export const HOLDS = "hold:";

const HOLD_MS = 24 * 60 * 60 * 1000;
const ANSWER_MS = 15 * 60 * 1000;

/** Long enough that an agent cannot find two calls with one id, and run the one on an approval of the other. */
export function identifyHold(actor: string, { payload }: Operation): string {
  return digestOf([actor, payload]).value.slice(0, 40);
}

/** JSON for a person to approve: whole, with every digit, and with escapes only for what could hide or reorder text. */
export function formatArguments(args: unknown): string {
  const readable = stringifyJson(parseExactJson(canonicalJson(args)));
  return readable.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (mark) => canonicalJson(mark).slice(1, -1));
}

export function readHold(id: string, state: State): Hold | undefined {
  const value = state.get(HOLDS + id);
  return value === undefined ? undefined : (JSON.parse(value) as Hold);
}

export function saveHold(hold: Hold, state: State, signed?: SignedReceipt<AdmissionReceipt>): void {
  const serialise = (): string => JSON.stringify({ ...hold, receipt: signed?.content });
  state.set(HOLDS + hold.id, serialise, epochMs(hold.askedAt) + HOLD_MS);
}

export function saveAnswer(hold: Hold, answer: Answer, state: State, now: number): void {
  const until = now + ANSWER_MS;
  const answered: Hold = { ...hold, answer: { ...answer, until: new Date(until).toISOString() } };
  state.set(HOLDS + hold.id, JSON.stringify(answered), until);
}

/** The answer that was left for this call, while it lasts. */
export function readAnswer(id: string, state: State, now: string): Answer | undefined {
  const answer = readHold(id, state)?.answer;
  return answer && epochMs(now) <= epochMs(answer.until) ? answer : undefined;
}
