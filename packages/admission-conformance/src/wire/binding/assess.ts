import { type JsonObject, show } from "@crossfoot/core";
import { digestOfBytes } from "../../check/canonical/digest.js";
import { dig } from "../../check/values.js";
import type { BindingAssessment } from "../../check/schema/index.js";
import { requireReceiptFor, requireRequestFor, requireSameEvidence } from "./admission.js";
import { attempt, type BindingFailure, Demands } from "./failure.js";
import { requireNarrowed, requireUnchanged } from "./narrowing.js";
import {
  actionBindingOf,
  BINDING_CONTRACT,
  CANONICALIZATION,
  type OperationProfile,
  PURCHASE_PROFILE,
} from "./profile.js";
import { byteReference, type ByteReference, requireReference, resolve } from "./references.js";
import { type Bytes, strictObject } from "./strict-json.js";

export interface BindingInput {
  /** The admission receipt, as it was received. */
  receipt: Bytes;
  /** The receiver's own copy of the admission request. One that came with the receipt would prove nothing. */
  request: Bytes;
  /** The files that the receipt cites, by their `urn:sha256:…` URIs. */
  artifacts: ReadonlyMap<string, Bytes>;
  /** Only `vate-request-binding-v1`, the default, can be met. */
  requiredContract?: string | undefined;
  /** VATE's purchase profile by default. */
  profile?: OperationProfile | undefined;
}

/** With these causes there was nothing to compare, so the status is `not_checked`. That is no pass either. */
const NOTHING_TO_CHECK = /^BINDING_NOT_DECLARED$|^UNSUPPORTED_BINDING_PROFILE$|_NOT_SUPPLIED$/;
const NEVER_CHECKED = [
  { name: "evidence.authentication", cause: "EVIDENCE_AUTHENTICATION_NOT_PERFORMED" },
  { name: "execution.actual_input", cause: "EXECUTION_OBSERVATION_NOT_SUPPLIED" },
];
const NOT_CHECKED = { status: "not_checked", pass: null } as const;
const PASSED = { status: "checked", pass: true } as const;
const ofReceipt: Demands = new Demands("receipt");

/**
 * Checks that a receipt is about exactly this request and operation, and that the operation it lets run is the original
 * or a narrowing of it. It stops at the first failure. It verifies no signature and no evidence.
 *
 * @example
 * const artifacts = new Map([request, original, effective].map((bytes) => [byteReference(bytes).uri, bytes]));
 * const { assessment, failure } = assessBinding({ receipt, request, artifacts });
 */
export function assessBinding(input: BindingInput): { assessment: BindingAssessment; failure?: BindingFailure } {
  const reached: string[] = [];
  const result = attempt(() => runChecks(input, (name) => reached.push(name)));
  const { failure } = result;
  const failed = failure && NOTHING_TO_CHECK.test(failure.cause) ? NOT_CHECKED : { ...PASSED, pass: false };
  const assessment: BindingAssessment = {
    contract: "vate-request-binding-assessment-v1",
    required_contract: input.requiredContract ?? BINDING_CONTRACT,
    receipt_digest: digestOfBytes(input.receipt),
    ...(failure ? failed : PASSED),
    binding_requirement_met: !failure,
    decision_allows_immediate_execution: !result.failure && result.value,
    checks: [
      ...reached.map((name) =>
        failure && name === reached.at(-1) ? { name, ...failed, cause: failure.cause } : { name, ...PASSED },
      ),
      ...NEVER_CHECKED.map((check) => ({ ...check, ...NOT_CHECKED })),
    ],
  };
  return { assessment, ...(failure && { failure }) };
}

/** Returns whether the decision lets the operation run now. */
function runChecks(input: BindingInput, begin: (check: string) => unknown): boolean {
  const { artifacts, requiredContract = BINDING_CONTRACT, profile = PURCHASE_PROFILE } = input;
  begin("receipt.json");
  const receipt = strictObject(input.receipt, ofReceipt);
  begin("binding.contract");
  const cited = declaredReferences(receipt, requiredContract, profile);
  begin("receiver.admission_request");
  const [at, own] = ["/request_binding/admission_request_ref", byteReference(input.request)];
  ofReceipt.equal("ADMISSION_REFERENCE_MISMATCH", at, cited.request, "that of the receiver's request", own);
  begin("original.artifact");
  const original = resolve(cited.original, "/request_binding/original_ref", artifacts, "original");
  begin("admission.artifact");
  const request = resolve(cited.request, at, artifacts, "request");
  begin("original.profile");
  requireOperation(original, profile, "original");
  begin("original.admission_binding");
  requireRequestFor(request, original);
  begin("receipt.context");
  const outcome = requireReceiptFor(receipt, request);
  begin("receipt.evidence_references");
  requireSameEvidence(receipt, request);

  begin("effective.artifact");
  const [effectiveAt, actionAt] = ["/request_binding/effective_ref", "/request/action_binding"];
  const action = dig(receipt, "request", "action_binding");
  if (outcome === "deny") {
    const grants = { [effectiveAt]: cited.effective, "/attenuation": receipt.attenuation, [actionAt]: action };
    for (const [pointer, grant] of Object.entries(grants))
      ofReceipt.that(grant === undefined, "DENIED_EFFECTIVE_REQUEST", pointer, grant, "absent in a denial");
    return false;
  }
  const reference = cited.effective;
  ofReceipt.that(reference !== undefined, "EFFECTIVE_REFERENCE_NOT_SUPPLIED", effectiveAt, reference, "given");
  const effective = resolve(reference, effectiveAt, artifacts, "effective");
  requireOperation(effective, profile, "effective");
  begin("attenuation.reconstruction");
  (outcome === "allow" ? requireUnchanged : requireNarrowed)(receipt, original, effective);
  begin("effective.action_binding");
  ofReceipt.equal("ACTION_BINDING_MISMATCH", actionAt, action, "the effective operation's", actionBindingOf(effective));
  begin("effective.payload_constraints");
  // The original's constraints are no tighter, so a payload within these is within those.
  const excess = profile.payloadFault(effective);
  if (excess) new Demands("effective").fail("PAYLOAD_EXCEEDS_CONSTRAINTS", excess);
  return dig(receipt, "attenuation", "require_new_permit") !== true;
}

function declaredReferences(
  { request_binding: declaration }: JsonObject,
  requiredContract: string,
  { preimage, transformation }: OperationProfile,
): { request: ByteReference; original: ByteReference; effective: ByteReference | undefined } {
  const at = "/request_binding";
  ofReceipt.that(declaration !== undefined, "BINDING_NOT_DECLARED", at, declaration, "given");
  const supported = {
    contract: BINDING_CONTRACT,
    preimage_profile: preimage,
    transformation_profile: transformation,
    canonicalization: CANONICALIZATION,
  };
  const required = [...Object.keys(supported), "admission_request_ref", "original_ref"];
  const binding = ofReceipt.closed(at, declaration, required, ["effective_ref"]);
  if (requiredContract !== BINDING_CONTRACT) {
    const message = `the contract ${show(requiredContract)} is required, and Crossfoot knows only ${BINDING_CONTRACT}`;
    ofReceipt.fail("UNSUPPORTED_BINDING_PROFILE", { pointer: `${at}/contract`, message });
  }
  for (const [key, name] of Object.entries(supported))
    ofReceipt.equal("UNSUPPORTED_BINDING_PROFILE", `${at}/${key}`, binding[key], "the one that is supported", name);
  const read = (key: string): ByteReference => requireReference(ofReceipt, `${at}/${key}`, binding[key]);
  return {
    request: read("admission_request_ref"),
    original: read("original_ref"),
    effective: "effective_ref" in binding ? read("effective_ref") : undefined,
  };
}

function requireOperation(operation: JsonObject, profile: OperationProfile, source: "original" | "effective"): void {
  const fault = profile.shapeFault(operation);
  if (fault) new Demands(source).fail(fault.cause, fault);
}
