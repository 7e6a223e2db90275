import { isArray, isObject, type JsonObject, pointerKeys } from "@crossfoot/core";
import { parseExactJson } from "../../check/canonical/parse.js";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { dig, isText } from "../../check/values.js";
import type { CorpusCase } from "../corpus/case.js";
import { fieldAt } from "../field-path.js";
import { bindingInput } from "./binding-case.js";
import type { CaseInput } from "./protocol.js";

type Digests = NonNullable<CaseInput["digests"]>;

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

/** Gathers a case's input by naming what may go in, so that a new kind of expectation stays out. It is not yet blinded. */
export function inputOf(corpusCase: CorpusCase): CaseInput {
  const named = (name: string): unknown => corpusCase.named(name)?.value;
  const declared = corpusCase.inputs.map(({ artifact, role, mediaType, file }) => ({
    artifact,
    role,
    media_type: mediaType,
    document: file?.value ?? null,
  }));
  if (declared.length > 0) return { sut_inputs: declared };
  if (corpusCase.requiresBinding) return bindingInput(corpusCase);
  if (corpusCase.category === "linkage") {
    return { admission_receipt: named("admission_receipt"), post_execution_receipt: named("post_execution_receipt") };
  }
  const request = mutated(named("admission_request") ?? named("base_artifact"), corpusCase.artifacts.mutation);
  const parts: CaseInput = {
    request,
    now: dig(request, "issued_at"),
    evidence: evidenceOf(corpusCase, request),
    policy: named("policy_snapshot"),
    ...gatesOf(corpusCase),
  };
  const { trust_queries = [], proofs = [], attenuations = [], contexts = [] } = parts;
  const bare = request === undefined && [trust_queries, proofs, attenuations, contexts].flat().length === 0;
  const entries = Object.entries({
    ...parts,
    digests: digestsOf(corpusCase),
    recorded: bare ? recordedIn(named("admission_receipt")) : undefined,
  });
  return Object.fromEntries(entries.filter(([, part]) => part !== undefined && !(isArray(part) && part.length === 0)));
}

function gatesOf(corpusCase: CorpusCase): CaseInput {
  const cited = (reference: unknown): unknown => corpusCase.cited(reference)?.value ?? null;
  const each = <T>(block: string, make: (check: JsonObject) => T): T[] =>
    corpusCase.block(block).map(({ fields }) => make(fields));
  return {
    trust_queries: each("trust_checks", ({ trust_bundle, issuer_id, kid, evidence_type, alg, checked_at }) => ({
      trust_bundle: cited(trust_bundle),
      ...{ issuer_id, kid, evidence_type, alg, checked_at },
    })),
    proofs: each("jose_checks", (check) => ({
      proof: cited(check.proof_package),
      payload: cited(check.detached_payload),
      trust_bundle: cited(check.trust_bundle),
      typ: check.expected_typ,
      checked_at: check.checked_at,
    })),
    attenuations: each("attenuation_checks", ({ artifact, source_path: path }) =>
      isText(path) ? (fieldAt(cited(artifact), path).value ?? null) : cited(artifact),
    ),
    contexts: each("al2_context_checks", ({ kind, artifact, max_age_seconds }) => {
      const fixture = cited(artifact);
      return {
        kind,
        ...Object.fromEntries(CONTEXT_FIELDS.map((field) => [field, dig(fixture, field)])),
        max_age_seconds: dig(fixture, "max_age_seconds") ?? max_age_seconds,
        required: dig(fixture, "expected"),
        presented: dig(fixture, "actual"),
      };
    }),
  };
}

function digestsOf(corpusCase: CorpusCase): Digests {
  const digests: Digests = [];
  const add = (of: string, artifact: unknown, cited: unknown): void => {
    const document = corpusCase.cited(artifact)?.value;
    if (!tellsAnswer(corpusCase, document)) digests.push({ of, document, cited: cited ?? null });
  };
  const at = (record: unknown, path: unknown): unknown => fieldAt(corpusCase.cited(record)?.value, path).value;
  const references = (list: unknown): JsonObject[] => (isArray(list) ? list.filter(isObject) : []);
  for (const { fields } of corpusCase.block("integrity_checks"))
    add("evidence", fields.artifact, fields.expected_digest);
  for (const { fields } of corpusCase.block("policy_snapshot_checks")) {
    const { artifact = "admission_receipt", path = "policy.policy_snapshot" } =
      references(fields.reference_paths)[0] ?? {};
    add("policy", fields.artifact, dig(at(artifact, path), "digest"));
  }
  for (const { fields } of corpusCase.block("artifact_reference_checks")) {
    for (const { artifact, path } of references(fields.reference_paths)) {
      if (isText(path)) add(path.startsWith("evidence") ? "evidence" : path, fields.artifact, at(artifact, path));
    }
  }
  return [...new Map(digests.map((one) => [canonicalJson(one), one])).values()];
}

function evidenceOf(corpusCase: CorpusCase, request: unknown): NonNullable<CaseInput["evidence"]> {
  const references = dig(request, "evidence_refs");
  return (isArray(references) ? references : []).flatMap((reference) => {
    const uri = dig(reference, "uri");
    if (!isText(uri) || !Object.values(corpusCase.artifacts).includes(uri)) return [];
    const document = corpusCase.tree.open(uri).value;
    return tellsAnswer(corpusCase, document) ? [] : [{ uri, document }];
  });
}

/** Some cases cite their own working papers, which discuss the answer. */
function tellsAnswer({ id, expected }: CorpusCase, document: unknown): boolean {
  if (document === undefined) return true;
  const text = canonicalJson(document);
  return [id, ...expected.reasonCodes].some((word) => text.includes(`"${word}"`));
}

function recordedIn(receipt: unknown): JsonObject {
  const [evidence, subject] = [dig(receipt, "evidence"), dig(receipt, "subject")];
  return {
    action: dig(receipt, "request", "action"),
    subject,
    evidence_types: isArray(evidence) ? evidence.map((item) => dig(item, "type") ?? null) : [],
    checked_at: dig(receipt, "issued_at"),
  };
}

/** Applies a case's one JSON Patch operation to a copy. */
function mutated(document: unknown, mutation: unknown): unknown {
  if (document === undefined || !isObject(mutation) || !isText(mutation.path)) return document;
  const copy = parseExactJson(canonicalJson(document));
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
