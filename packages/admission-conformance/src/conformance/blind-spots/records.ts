import { listOf, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { linkageRefusals } from "../../wire/linkage.js";
import { dig, isGiven, isText } from "../../check/values.js";
import { incompleteArtifact, placeholderDigest, uncheckedLink } from "../../check/rules/conformance.js";
import { expects } from "../audit/expectation.js";
import { AUDIENCE_CHECKS } from "../audit/named-checks.js";
import type { CorpusCase, Verdict } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";

const OF_ANY_RECEIPT = ["version", "profile", "receipt_type", "receipt_id", "issued_at"];
const REQUIRED = Object.entries({
  admission_receipt: [
    ...OF_ANY_RECEIPT,
    "expires_at",
    "verifier",
    "request",
    "subject",
    "evidence",
    "policy",
    "decision",
  ],
  post_execution_receipt: [...OF_ANY_RECEIPT, "issuer", "admission", "execution", "result"],
});

/** What is amiss in the records of a case that passes. */
export function recordWarnings(corpusCase: CorpusCase, actual: Verdict): Fault[] {
  return [
    ...missingFields(corpusCase),
    ...absentAudiences(corpusCase),
    ...(actual.reasonCodes.includes("ADMISSION_RECEIPT_LINKED") ? unlistedRelations(corpusCase) : []),
    ...untiedRuntimes(corpusCase),
    ...metadataDigests(corpusCase),
    ...originalHash(corpusCase),
  ];
}

function missingFields(corpusCase: CorpusCase): Fault[] {
  return REQUIRED.flatMap(([name, fields]) => {
    const file = corpusCase.named(name);
    const missing = fields.filter((field) => file?.object && !isGiven(file.object[field]));
    if (missing.length === 0) return [];
    return faultsIn(file, incompleteArtifact, { pointer: "", message: `the receipt has no ${listOf(missing, "or")}` });
  });
}

function absentAudiences(corpusCase: CorpusCase): Fault[] {
  const file = corpusCase.named("admission_receipt");
  const compared = corpusCase.namedChecks.some(({ name }) => AUDIENCE_CHECKS.includes(name));
  if (
    !compared ||
    !file ||
    ["audience", "target_audience"].some((field) => isGiven(dig(file.object, "request", field)))
  )
    return [];
  const message = "the audience check holds only because audience and target_audience are both absent";
  return faultsIn(file, incompleteArtifact, { pointer: "/request", message });
}

function unlistedRelations(corpusCase: CorpusCase): Fault[] {
  const [admission, post] = [corpusCase.named("admission_receipt"), corpusCase.named("post_execution_receipt")];
  if (!admission?.object || !post?.object) return [];
  const broken = linkageRefusals(admission.object, post.object, corpusCase.dialect.readTime);
  return faultsIn(
    post,
    uncheckedLink,
    broken.map((fault) => ({ ...fault, message: `${fault.message}, yet the pair counts as linked` })),
  );
}

function untiedRuntimes(corpusCase: CorpusCase): Fault[] {
  const runtime = dig(corpusCase.named("admission_receipt")?.object, "subject", "runtime");
  return corpusCase.block("al2_context_checks").flatMap(({ fields }) => {
    const file = corpusCase.cited(fields.artifact);
    const { binding, expected, actual } = file?.object ?? {};
    if (binding !== "runtime" || !isText(runtime) || runtime === expected || runtime === actual) return [];
    const message = `this fixture is about the runtime ${show(actual)}, but the receipt's is ${show(runtime)}`;
    return faultsIn(file, uncheckedLink, { pointer: "/actual", message, expected: runtime, actual });
  });
}

function metadataDigests(corpusCase: CorpusCase): Fault[] {
  const metadata = corpusCase.named("a2a_metadata");
  const meantToDiffer = corpusCase
    .block("artifact_reference_checks")
    .filter((check) => !expects(check, "expect_match"));
  return REQUIRED.flatMap(([name]) => {
    const [file, actual] = [corpusCase.named(name), dig(metadata?.object, name, "digest")];
    if (!file?.object || actual === undefined || sameValue(actual, file.digest)) return [];
    if (meantToDiffer.some(({ fields }) => fields.artifact === name)) return [];
    const message = `this is not the digest of the case's ${name}, which is ${file.digest.value}`;
    return faultsIn(metadata, placeholderDigest, {
      pointer: `/${name}/digest`,
      message,
      expected: file.digest,
      actual,
    });
  });
}

function originalHash(corpusCase: CorpusCase): Fault[] {
  const [receipt, request] = [corpusCase.named("admission_receipt"), corpusCase.named("admission_request")];
  const actual = dig(receipt?.object, "attenuation", "original_request_hash");
  // Under request binding it is the hash of the operation, and has been checked.
  if (!request?.object || actual === undefined || corpusCase.requiresBinding) return [];
  const expected = `sha-256:${request.digest.value}`;
  const message = `original_request_hash is not the digest of the case's request, which is ${expected}`;
  const pointer = "/attenuation/original_request_hash";
  return actual === expected ? [] : faultsIn(receipt, placeholderDigest, { pointer, message, expected, actual });
}
