import { type Finding, show } from "@crossfoot/core";
import { shouldExecute } from "../check/decision.js";
import { dig } from "../check/values.js";
import { OPERATION_PROFILE } from "../admit/guard/operation.js";
import { repeatedExecution, unadmittedExecution } from "../check/rules/receipts.js";
import type { AdmissionReceipt } from "../check/schema/index.js";
import { linkReceipts } from "../wire/link.js";
import type { Admitted, Collection, Executed } from "./collect.js";
import { faultIn, grouped } from "./entries.js";

/** An admission, with what was reported of its execution. */
export interface Chain {
  admission: Admitted;
  /** `not admitted`: denied or held. `called off`: the verifier stopped it before it started. `open`: no receipt says. */
  state: "not admitted" | "executed" | "called off" | "open";
}

/** Pairs each execution with its admission, and finds what ran twice or without one. */
export function chainsOf(collection: Collection, isPair: boolean): { chains: Chain[]; findings: Finding[] } {
  const [admissions, executions] = [distinct(collection.admissions), distinct(collection.executions)];
  const findings: Finding[] = [];
  const byDigest = new Map(admissions.map((one) => [one.digest, one]));
  const byId = new Map(admissions.map((one) => [one.value.receipt_id, one]));
  const runs = new Map<Admitted, Executed>();
  for (const execution of executions) {
    const { receipt_id: id, digest } = execution.value.admission;
    const admission = byDigest.get(digest.value) ?? byId.get(id) ?? (isPair ? admissions[0] : undefined);
    if (!admission) {
      const message = `this execution cites the admission ${show(id)}, which is not among the files`;
      findings.push(faultIn(execution, unadmittedExecution, { pointer: "/admission/receipt_id", message }));
      continue;
    }
    findings.push(...linkReceipts(admission.value, execution.value).findings.map(execution.place));
    const earlier = runs.get(admission);
    if (earlier) {
      const message = `the admission ${show(id)} was executed twice: ${earlier.file.path} reports it too`;
      findings.push(faultIn(execution, repeatedExecution, { pointer: "/admission/receipt_id", message }));
    }
    if (!earlier || isCalledOff(admission.value, earlier)) runs.set(admission, execution);
  }
  const chains = admissions.map((admission) => ({ admission, state: stateOf(admission.value, runs.get(admission)) }));
  return { chains, findings: [...findings, ...repeatedAdmissions(chains)] };
}

/** Whether it used up its request and its budgets. */
export function isSpent({ state }: Chain): boolean {
  return state === "executed" || state === "open";
}

export function isGuarded({ request }: AdmissionReceipt): boolean {
  return dig(request, "action_binding", "preimage_profile") === OPERATION_PROFILE;
}

function distinct<T extends { digest: string }>(entries: readonly T[]): T[] {
  return [...grouped(entries, ({ digest }) => digest).values()].map(([first]) => first);
}

function stateOf(admission: AdmissionReceipt, execution: Executed | undefined): Chain["state"] {
  if (!shouldExecute(admission)) return "not admitted";
  if (!execution) return "open";
  return isCalledOff(admission, execution) ? "called off" : "executed";
}

/** Only the verifier's word counts, since only the verifier gives a budget back. */
function isCalledOff(admission: AdmissionReceipt, { value: { issuer, result } }: Executed): boolean {
  return issuer.id === admission.verifier.id && result.outcome === "cancelled" && result.side_effects.length === 0;
}

function repeatedAdmissions(chains: readonly Chain[]): Finding[] {
  const spent = chains.filter(isSpent).map(({ admission }) => admission);
  const requests = grouped(spent, ({ value }) => {
    const { verifier, subject, request } = value;
    // A guard runs a transaction once. A plain verifier promises that only of a request.
    const what = isGuarded(value) ? [request.transaction_id] : [request.request_id, request.input_hash];
    return JSON.stringify([verifier.id, subject.actor, ...what]);
  });
  return [...requests.values()].flatMap(([first, ...later]) =>
    later.map((again) => {
      const message = `this request was admitted twice: ${first.file.path} admits it too`;
      return faultIn(again, repeatedExecution, { pointer: "/request", message });
    }),
  );
}
