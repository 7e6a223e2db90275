// VATE's request binding v1: the checks, in their order, that tie a receipt to one request and one operation.
import { type JsonObject, show } from "@crossfoot/core";
import { digestOfBytes, profileHashOf } from "../../check/canonical/digest.js";
import { type EvidenceItem, listRepeatedNames, type UncheckedAdmission } from "../../check/decision.js";
import type { BindingAssessment, BindingDeclaration, BoundRequest, Operation } from "../../check/schema/index.js";
import { isInOrder, readStrictTime } from "../../check/time.js";
import { addIfNew, listItems } from "../../check/values.js";
import { findVocabularyFault } from "../../check/vocabulary.js";
import { bindingDeclarationShape, boundReceiptShape, boundRequestShape } from "../../generated/shapes.js";
import { attempt, type BindingFailure, type DocumentName, Expectations } from "./failure.js";
import {
  bindAction,
  CANONICALIZATION,
  requireNarrowed,
  requireOperation,
  requirePayloadWithin,
  requireUnchanged,
} from "./operation.js";
import { type Bytes, readStrictObject } from "./strict-json.js";

export interface BindingInput {
  /** The admission receipt, as it was received. */
  receipt: Bytes;
  /** The receiver's own copy of the admission request. One that came with the receipt would prove nothing. */
  request: Bytes;
  /** The files that the receipt cites, by their `urn:sha256:…` URIs. */
  artifacts: ReadonlyMap<string, Bytes>;
  /** Only `vate-request-binding-v1`, the default, can be met. */
  requiredContract?: string | undefined;
}

/** With these causes there was nothing to compare, so the status is `not_checked`. That is no pass either. */
const NOTHING_TO_CHECK = /^BINDING_NOT_DECLARED$|^UNSUPPORTED_BINDING_PROFILE$|_NOT_SUPPLIED$/;
const NEVER_CHECKED = [
  { name: "evidence.authentication", cause: "EVIDENCE_AUTHENTICATION_NOT_PERFORMED" },
  { name: "execution.actual_input", cause: "EXECUTION_OBSERVATION_NOT_SUPPLIED" },
];
const NOT_CHECKED = { status: "not_checked", pass: null } as const;
const PASSED = { status: "checked", pass: true } as const;
const BINDING_CONTRACT = "vate-request-binding-v1";
const SUPPORTED = {
  contract: BINDING_CONTRACT,
  preimage_profile: "vate-purchase-cap-request-v1",
  transformation_profile: "vate-max-amount-only-v1",
  canonicalization: CANONICALIZATION,
};
const A_WINDOW = "a timestamp that is not before issued_at, which must be one too";

const ofReceipt: Expectations = new Expectations("receipt");
const ofRequest: Expectations = new Expectations("request");

type ByteReference = BindingDeclaration["original_ref"];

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
    decision_allows_immediate_execution: result.value ?? false,
    checks: [
      ...reached.map((name) =>
        failure && name === reached.at(-1) ? { name, ...failed, cause: failure.cause } : { name, ...PASSED },
      ),
      ...NEVER_CHECKED.map((check) => ({ ...check, ...NOT_CHECKED })),
    ],
  };
  return { assessment, ...(failure && { failure }) };
}

/**
 * The reference that a receipt's `request_binding` gives for a file: the digest of its exact bytes.
 *
 * @example
 * byteReference("{}").uri; // "urn:sha256:44136fa3…"
 */
export function byteReference(bytes: Bytes): ByteReference {
  const digest = digestOfBytes(bytes);
  return { uri: `urn:sha256:${digest.value}`, media_type: "application/json", digest };
}

/** Returns whether the decision lets the operation run now. */
function runChecks(input: BindingInput, begin: (check: string) => unknown): boolean {
  const { requiredContract = BINDING_CONTRACT } = input;
  begin("receipt.json");
  const receipt: UncheckedAdmission = readStrictObject(input.receipt, ofReceipt);
  begin("binding.contract");
  const cited = requireDeclaration(receipt.request_binding, requiredContract);
  begin("receiver.admission_request");
  const [own, ownAt] = [byteReference(input.request), "/request_binding/admission_request_ref"];
  ofReceipt.equal("ADMISSION_REFERENCE_MISMATCH", ownAt, cited.admission_request_ref, "the receiver's request", own);
  begin("original.artifact");
  const originalFile = resolve(cited.original_ref, input, "original");
  begin("admission.artifact");
  const requestFile = resolve(cited.admission_request_ref, input, "request");
  begin("original.profile");
  const original = requireOperation(originalFile, "original");
  begin("original.admission_binding");
  const request = requireRequestFor(requestFile, original);
  begin("receipt.context");
  const outcome = requireReceiptFor(receipt, request);
  begin("receipt.evidence_references");
  requireSameEvidence(receipt, request);

  begin("effective.artifact");
  const [effectiveAt, actionAt] = ["/request_binding/effective_ref", "/request/action_binding"];
  const [reference, action] = [cited.effective_ref, receipt.request?.action_binding];
  if (outcome === "deny") {
    const grants = { [effectiveAt]: reference, "/attenuation": receipt.attenuation, [actionAt]: action };
    for (const [pointer, grant] of Object.entries(grants))
      ofReceipt.that(grant === undefined, "DENIED_EFFECTIVE_REQUEST", pointer, grant, "absent in a denial");
    return false;
  }
  ofReceipt.that(reference !== undefined, "EFFECTIVE_REFERENCE_NOT_SUPPLIED", effectiveAt, reference, "given");
  const effective = requireOperation(resolve(reference, input, "effective"), "effective");
  begin("attenuation.reconstruction");
  (outcome === "allow" ? requireUnchanged : requireNarrowed)(receipt, original, effective);
  begin("effective.action_binding");
  ofReceipt.equal("ACTION_BINDING_MISMATCH", actionAt, action, "the effective operation", bindAction(effective));
  begin("effective.payload_constraints");
  // The original's constraints are no tighter, so a payload within these is within those.
  requirePayloadWithin(effective);
  return receipt.attenuation?.require_new_permit !== true;
}

function requireDeclaration(given: unknown, requiredContract: string): BindingDeclaration {
  const at = "/request_binding";
  ofReceipt.that(given !== undefined, "BINDING_NOT_DECLARED", at, given, "given");
  const declaration = ofReceipt.shape(bindingDeclarationShape, given, at);
  if (requiredContract !== BINDING_CONTRACT) {
    const message = `the contract ${show(requiredContract)} is required, and Crossfoot knows only ${BINDING_CONTRACT}`;
    ofReceipt.fail("UNSUPPORTED_BINDING_PROFILE", { pointer: `${at}/contract`, message });
  }
  const { admission_request_ref, original_ref, effective_ref, ...profile } = declaration;
  ofReceipt.equal("UNSUPPORTED_BINDING_PROFILE", at, profile, "what is supported", SUPPORTED);
  for (const [key, reference] of Object.entries({ admission_request_ref, original_ref, effective_ref })) {
    if (!reference) continue;
    const uri = `urn:sha256:${reference.digest.value}`;
    ofReceipt.equal("SCHEMA_INVALID", `${at}/${key}/uri`, reference.uri, "its digest", uri);
  }
  return declaration;
}

/** The document that the receipt cites. No URI is fetched. */
function resolve({ uri, digest }: ByteReference, { artifacts }: BindingInput, source: DocumentName): JsonObject {
  const message = `no file with the digest ${digest.value} was supplied as the ${source}`;
  const bytes = artifacts.get(uri) ?? ofReceipt.fail("ARTIFACT_NOT_SUPPLIED", { pointer: "/request_binding", message });
  const [expect, actual] = [new Expectations(source), digestOfBytes(bytes).value];
  if (actual === digest.value) return readStrictObject(bytes, expect);
  return expect.fail("DIGEST_MISMATCH", { pointer: "", message: `its digest is ${actual}, not ${digest.value}` });
}

/** The request is well formed and asks for exactly the original operation. */
export function requireRequestFor(given: unknown, original: Operation): BoundRequest {
  const request = ofRequest.shape(boundRequestShape, given);
  const { issued_at: start, expires_at: end, evidence_refs: references } = request;
  ofRequest.that(isInOrder(start, end, readStrictTime), "INVALID_REQUEST_WINDOW", "/expires_at", end, A_WINDOW);
  const seen = new Set<string>();
  for (const [index, reference] of references.entries()) {
    const pointer = `/evidence_refs/${index}`;
    const fault = findVocabularyFault(reference, pointer);
    if (fault) ofRequest.fail("SCHEMA_INVALID", fault);
    if (addIfNew(seen, identifyEvidence(reference))) continue;
    ofRequest.fail("DUPLICATE_EVIDENCE_REFERENCE", { pointer, message: "an earlier reference has this type and uri" });
  }
  ofRequest.equal("INPUT_HASH_MISMATCH", "/input_hash", request.input_hash, "the operation", profileHashOf(original));
  const { operation_id: transaction_id, action, target, constraints } = original;
  const asked = { ...request, transaction_id, action, target, audience: target.audience, constraints };
  ofRequest.equal("ADMISSION_REQUEST_MISMATCH", "", request, "the operation", asked);
  return request;
}

/** The receipt answers this request. Returns its outcome. */
function requireReceiptFor(given: UncheckedAdmission, request: BoundRequest): "allow" | "attenuate" | "deny" {
  const { decision, request: repeated } = ofReceipt.shape(boundReceiptShape, given);
  const constraints = { pointer: "/request/constraints", said: repeated.constraints, asked: request.constraints };
  for (const { pointer, said, asked } of [constraints, ...listRepeatedNames(given, request)]) {
    const cause = pointer.startsWith("/subject") ? "RECEIPT_SUBJECT_MISMATCH" : "RECEIPT_REQUEST_MISMATCH";
    ofReceipt.equal(cause, pointer, said, "the request", asked);
  }
  const { issued_at: start, expires_at: end } = given;
  ofReceipt.that(isInOrder(start, end, readStrictTime), "INVALID_RECEIPT_WINDOW", "/expires_at", end, A_WINDOW);
  if (decision.outcome === "deny") return decision.outcome;
  const [cause, wanted] = ["RECEIPT_WINDOW_EXCEEDS_REQUEST", "within the request's period"];
  ofReceipt.that(isInOrder(request.issued_at, start, readStrictTime), cause, "/issued_at", start, wanted);
  ofReceipt.that(isInOrder(end, request.expires_at, readStrictTime), cause, "/expires_at", end, wanted);
  return decision.outcome;
}

/** The receipt has one evidence item for each of the request's references, in any order. */
function requireSameEvidence({ evidence }: UncheckedAdmission, request: BoundRequest): void {
  const cause = "RECEIPT_EVIDENCE_MISMATCH";
  const open = new Map(request.evidence_refs.map((reference) => [identifyEvidence(reference), reference]));
  const items = listItems<EvidenceItem & { media_type: string }>(evidence);
  const wanted = "one item for each of the request's references";
  ofReceipt.that(items.length === open.size, cause, "/evidence", evidence, wanted);
  for (const [index, item] of items.entries()) {
    const [at, reference] = [`/evidence/${index}`, item && open.get(identifyEvidence(item))];
    const message = "the request has no reference of this type and uri, or it was used by an earlier item";
    if (!item || !reference) ofReceipt.fail(cause, { pointer: at, message });
    open.delete(identifyEvidence(item));
    for (const key of ["digest", "protocol_hint", "media_type"] as const) {
      if (key !== "media_type" || key in item)
        ofReceipt.equal(cause, `${at}/${key}`, item[key], "the request", reference[key]);
    }
  }
}

function identifyEvidence({ type, uri }: { type?: unknown; uri?: unknown }): string {
  return JSON.stringify([type, uri]);
}
