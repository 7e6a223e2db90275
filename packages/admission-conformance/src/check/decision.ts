// What an admission receipt decided, read so that a malformed one gives an answer too.
import { isArray, isObject } from "@crossfoot/core";
import type { AdmissionReceipt, AdmissionRequest, PostExecutionReceipt } from "./schema/index.js";
import type { Unchecked } from "./values.js";

/** Fields that VATE's examples and Crossfoot's verifier write, and that the receipt's schema leaves open. */
interface OpenFields {
  request: { audience: string; target_audience: string; target_resource: string };
  proof: { jws: string };
  executors: string[];
  budgets: object[];
  /** From a gateway whose client has no key. `approval` then says which person agreed. */
  signed_for_client: boolean;
  approval: { by: string };
  /** The same in every try of a call that needs a person's approval. */
  hold_id: string;
  /** The rule of a proxy that denied the call. */
  decision: { rule: string };
}

/** What Crossfoot's guard adds to a post-execution receipt. */
interface Settlement {
  reservation: "settled" | "released" | "held";
  settled_by: { name: string };
}

export type UncheckedAdmission = Unchecked<AdmissionReceipt & OpenFields>;
export type UncheckedExecution = Unchecked<PostExecutionReceipt & Settlement>;
export type UncheckedRequest = Unchecked<AdmissionRequest>;
export type EvidenceItem = AdmissionReceipt["evidence"][number];
type Constraints = NonNullable<AdmissionReceipt["attenuation"]>["effective_constraints"];

const OF_REQUEST = ["request_id", "transaction_id", "action", "input_hash"] as const;
const OF_SUBJECT = ["principal", "actor", "runtime"] as const;

/** An admission receipt's outcome, or `missing`. */
export function readOutcome(receipt: UncheckedAdmission | undefined): string {
  const outcome = receipt?.decision?.outcome;
  return typeof outcome === "string" ? outcome : "missing";
}

export function readReasonCodes(receipt: UncheckedAdmission | undefined): string[] {
  const codes = receipt?.decision?.reason_codes;
  return isArray(codes) ? codes.filter((code) => typeof code === "string") : [];
}

/** Whether an admission receipt lets the action go ahead: an allow, or an attenuation that needs no new permit. */
export function shouldExecute(receipt: UncheckedAdmission | undefined): boolean {
  const [outcome, attenuation] = [readOutcome(receipt), receipt?.attenuation];
  if (outcome !== "attenuate") return outcome === "allow";
  return isObject(attenuation) && attenuation.require_new_permit !== true;
}

/** The names and ids that a receipt repeats of its request, each by its pointer in the receipt. */
export function listRepeatedNames(
  receipt: UncheckedAdmission | undefined,
  request: Pick<UncheckedRequest, (typeof OF_REQUEST | typeof OF_SUBJECT)[number]> | undefined,
): { pointer: string; said: unknown; asked: unknown }[] {
  return [
    ...OF_REQUEST.map((key) => ({ pointer: `/request/${key}`, said: receipt?.request?.[key], asked: request?.[key] })),
    ...OF_SUBJECT.map((key) => ({ pointer: `/subject/${key}`, said: receipt?.subject?.[key], asked: request?.[key] })),
  ];
}

/** The request hash that an execution must cite. */
export function readAdmittedHash(receipt: UncheckedAdmission): unknown {
  return readOutcome(receipt) === "attenuate"
    ? receipt.attenuation?.effective_request_hash
    : receipt.request?.input_hash;
}

/** The constraints that bind an execution: the attenuation's, or else the request's. */
export function readAdmittedConstraints({ attenuation, request }: UncheckedAdmission): Unchecked<Constraints> {
  const effective = attenuation?.effective_constraints;
  return (isObject(effective) ? effective : request?.constraints) ?? {};
}

/** The resource that an execution may touch, if the receipt records one. */
export function readAdmittedResource(receipt: UncheckedAdmission): unknown {
  return readAdmittedConstraints(receipt).target_resource ?? receipt.request?.target_resource;
}
