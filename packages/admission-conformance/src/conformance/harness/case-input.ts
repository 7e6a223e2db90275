// Gathers a case's input by naming what may go in, so that a new kind of expectation stays out. It is not yet blinded.
import { isArray, isObject, type JsonObject, pointerKeys } from "@crossfoot/core";
import { parseSpelledJson } from "@crossfoot/core/json";
import { canonicalJson } from "../../check/canonical/stringify.js";
import type { EvidenceItem, UncheckedAdmission, UncheckedRequest } from "../../check/decision.js";
import { dig, isText, listItems } from "../../check/values.js";
import { type CorpusCase, PROOF_INPUTS } from "../corpus/case.js";
import { followPath } from "../corpus/field-path.js";
import { listBoundFiles, readCitedDigest } from "../corpus/request-binding.js";
import type { CaseInput } from "./protocol.js";

/** A fixture's other fields may state its verdict, so only these are passed on. */
const CONTEXT_FIELDS = [
  "source",
  "source_issued_at",
  "checked_at",
  "binding",
  "replay_key",
  "nonce",
  "state",
  "first_seen_at",
];
/** The binding cases do not cite their policy as a file, but each request has its digest, and VATE keeps it here. */
const POLICIES = "reference/request-binding/examples";

export function gatherInput(corpusCase: CorpusCase): CaseInput {
  const read = (name: string): unknown => corpusCase.named(name)?.value;
  const { inputs, admission, post } = corpusCase;
  if (inputs.length > 0)
    return { sut_inputs: inputs.map((input) => ({ ...input, document: read(input.artifact) ?? null })) };
  if (corpusCase.requiresBinding) return gatherBoundRequest(corpusCase);
  if (corpusCase.isLinkage) return { admission_receipt: admission, post_execution_receipt: post };
  const request = applyMutation(read("admission_request") ?? read("base_artifact"), corpusCase.artifacts.mutation) as
    UncheckedRequest | undefined;
  const checks = gatherChecks(corpusCase);
  const isBare = request === undefined && Object.values(checks).flat().length === 0;
  const parts = Object.entries({
    request,
    now: request?.issued_at,
    evidence: gatherEvidence(corpusCase, request),
    policy: read("policy_snapshot"),
    ...checks,
    digests: gatherDigests(corpusCase),
    recorded: isBare ? describeRecorded(admission ?? {}) : undefined,
  });
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined && !(isArray(part) && part.length === 0)));
}

function gatherBoundRequest(corpusCase: CorpusCase): CaseInput {
  const { request, admission, tree } = corpusCase;
  const digests = listItems<EvidenceItem>(request?.evidence_refs).map((reference) => reference?.digest?.value);
  const files = tree.list(POLICIES, "deep").map((path) => tree.open(path));
  const policy = files.find((file) => file.object && digests.includes(file.digest.value))?.value;
  // Two cases differ in nothing but this argument to the verifier, and only their receipts record it.
  const require_new_permit = admission?.attenuation?.require_new_permit === true;
  const operation = readOperation(corpusCase, "original");
  return { request, now: request?.issued_at, operation, policy, require_new_permit };
}

/** Undefined if the case's receipt cites none, as a denial cites no effective operation. */
export function readOperation(corpusCase: CorpusCase, which: "original" | "effective"): unknown {
  const digest = readCitedDigest(corpusCase.admission, which);
  return listBoundFiles(corpusCase).files.find(({ rawDigest }) => rawDigest?.value === digest)?.value;
}

function gatherChecks(corpusCase: CorpusCase): CaseInput {
  const read = (reference: string): unknown => corpusCase.cited(reference).value ?? null;
  const { trust_checks = [], jose_checks = [] } = corpusCase.definition;
  const { attenuation_checks = [], al2_context_checks = [] } = corpusCase.definition;
  return {
    trust_queries: trust_checks.map(({ trust_bundle, issuer_id, kid, evidence_type, alg, checked_at }) => {
      return { trust_bundle: read(trust_bundle), issuer_id, kid, evidence_type, alg, checked_at };
    }),
    proofs: jose_checks.map((check) => {
      const [proof, payload, trust_bundle] = PROOF_INPUTS.map((input) => read(check[input]));
      return { proof, payload, trust_bundle, typ: check.expected_typ, checked_at: check.checked_at };
    }),
    attenuations: attenuation_checks.map(({ artifact, source_path: path }) =>
      path ? (followPath(read(artifact), path).value ?? null) : read(artifact),
    ),
    contexts: al2_context_checks.map(({ kind, artifact, max_age_seconds }) => {
      const fixture = corpusCase.cited(artifact).object ?? {};
      return {
        ...Object.fromEntries(CONTEXT_FIELDS.map((field) => [field, fixture[field]])),
        kind,
        max_age_seconds: fixture.max_age_seconds ?? max_age_seconds,
        required: fixture.expected,
        presented: fixture.actual,
      };
    }),
  };
}

function gatherDigests(corpusCase: CorpusCase): CaseInput["digests"] {
  const follow = (record: string, path: string): unknown => followPath(corpusCase.cited(record).value, path).value;
  const pair = (of: string, artifact: string, cited: unknown): NonNullable<CaseInput["digests"]>[number] => ({
    of,
    document: corpusCase.cited(artifact).value,
    cited: cited ?? null,
  });
  const digests = [
    ...corpusCase.mapChecks("integrity_checks", (check) => pair("evidence", check.artifact, check.expected_digest)),
    ...corpusCase.mapChecks("policy_snapshot_checks", (check) => {
      const { artifact = "admission_receipt", path = "policy.policy_snapshot" } = check.reference_paths?.[0] ?? {};
      return pair("policy", check.artifact, follow(artifact, `${path}.digest`));
    }),
    ...corpusCase.mapChecks("artifact_reference_checks", ({ artifact: cited, reference_paths: paths = [] }) =>
      paths.map(({ artifact, path }) =>
        pair(path.startsWith("evidence") ? "evidence" : path, cited, follow(artifact, path)),
      ),
    ),
  ].filter(({ document }) => maySend(corpusCase, document));
  return [...new Map(digests.map((one) => [canonicalJson(one), one])).values()];
}

function gatherEvidence(corpusCase: CorpusCase, request: UncheckedRequest | undefined): CaseInput["evidence"] {
  return listItems<EvidenceItem>(request?.evidence_refs).flatMap((reference) => {
    const uri = reference?.uri;
    if (!isText(uri) || !Object.values(corpusCase.artifacts).includes(uri)) return [];
    const document = corpusCase.tree.open(uri).value;
    return maySend(corpusCase, document) ? { uri, document } : [];
  });
}

/** Some cases cite their own working papers, which discuss the answer. */
function maySend({ id, expected }: CorpusCase, document: unknown): boolean {
  const text = document === undefined ? undefined : canonicalJson(document);
  return text !== undefined && ![id, ...expected.reasonCodes].some((word) => text.includes(`"${word}"`));
}

function describeRecorded({ request, subject, evidence, issued_at }: UncheckedAdmission): JsonObject {
  const evidence_types = listItems<EvidenceItem>(evidence).map((item) => item?.type ?? null);
  return { action: request?.action, subject, evidence_types, checked_at: issued_at };
}

/** Applies a case's one JSON Patch operation to a copy. */
function applyMutation(document: unknown, mutation: unknown): unknown {
  if (document === undefined || !isObject(mutation) || !isText(mutation.path)) return document;
  const copy = parseSpelledJson(canonicalJson(document));
  const keys = pointerKeys(mutation.path);
  const last = keys.pop() ?? "";
  const parent = keys.reduce((value, key) => (isArray(value) ? value[Number(key)] : dig(value, key)), copy);
  const value = ("to" in mutation ? mutation.to : mutation.value) ?? null;
  if (Array.isArray(parent)) {
    const index = last === "-" ? parent.length : Number(last);
    parent.splice(index, Number(mutation.op !== "add"), ...(mutation.op === "remove" ? [] : [value]));
  } else if (isObject(parent)) {
    if (mutation.op === "remove") Reflect.deleteProperty(parent, last);
    else Object.defineProperty(parent, last, { value, enumerable: true, writable: true, configurable: true });
  }
  return copy;
}
