import { outcomeOf, reasonCodesOf } from "../../check/decision.js";
import { caseVerdict, corpusForm, incompleteArtifact } from "../../check/rules/conformance.js";
import { dig } from "../../check/values.js";
import { outcomeText } from "../as-text.js";
import { admissionWarnings } from "../blind-spots/admission.js";
import { recordWarnings } from "../blind-spots/records.js";
import { type CorpusCase, RECORD_NAMES, type Verdict } from "../corpus/case.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import type { JudgedCase } from "../reports/conformance-report.js";
import { expectedCodeFaults, unexpected, unexpectedCodes } from "../verdict.js";
import { corpusBinding } from "./binding-checks.js";
import { checkIntegrity, checkPolicySnapshots, checkReferences } from "./digest-checks.js";
import { judgeLinkage, type ReceiptPair } from "./linkage-checks.js";
import { namedCheckFaults } from "./named-checks.js";
import { checkProofs, checkTrust } from "./proof-checks.js";
import { checkAttenuations, recordFaults } from "./record-checks.js";

const BLOCKS = [checkIntegrity, checkTrust, checkPolicySnapshots, checkReferences, checkAttenuations];

/** Holds a case's finished receipts and fixtures against what it expects. No admission is decided here. */
export function auditCase(corpusCase: CorpusCase): JudgedCase {
  const pair = { admission: corpusCase.named("admission_receipt"), post: corpusCase.named("post_execution_receipt") };
  const linkage = judgeLinkage(corpusCase, pair);
  const isLinkage = corpusCase.category === "linkage";
  const ofPost = isLinkage || dig(corpusCase.fields.expected, "admission_decision") === undefined;
  const actual = {
    outcome: ofPost ? outcomeText(dig(pair.post?.object, "result", "outcome")) : outcomeOf(pair.admission?.object),
    shouldExecute: corpusCase.line.shouldExecute(pair.admission?.object),
    reasonCodes: isLinkage ? linkage.codes : reasonCodesOf(pair.admission?.object),
  };
  if (corpusCase.faults.length > 0) return { corpusCase, actual, faults: corpusCase.faults };

  // A failed linkage check is the cause of the codes that follow from it.
  const explained = isLinkage && linkage.faults.length > 0;
  const verdict = verdictFaults(
    corpusCase,
    explained ? { ...actual, reasonCodes: corpusCase.expected.reasonCodes } : actual,
    pair,
    ofPost,
  );
  const blocks: Fault[] = [...linkage.faults];
  const stages = checkProofs(corpusCase, blocks);
  for (const check of BLOCKS) check(corpusCase, blocks);
  const binding = corpusBinding(corpusCase);
  const judged = { corpusCase, actual, binding };
  const all = [
    ...verdict,
    ...expectedCodeFaults(corpusCase),
    ...blocks,
    ...corpusCase.line.contextFaults(corpusCase),
    ...corpusCase.line.receiptFaults(corpusCase),
    ...recordFaults(corpusCase),
    ...namedCheckFaults(corpusCase, stages),
  ];
  const errors = oncePerField(all.filter(({ rule }) => rule.severity === "error"));
  if (binding?.fault) errors.unshift(binding.fault);

  const unread = RECORD_NAMES.flatMap((name) => corpusCase.named(name) ?? []).filter((file) => !file.object);
  if (errors.length > 0)
    return { ...judged, faults: unread.length > 0 ? unread.map((file) => unreadable(file, corpusForm)) : errors };
  const unparsed = unread.filter((file) => file.rawDigest).map((file) => unreadable(file, incompleteArtifact));
  return {
    ...judged,
    faults: [...all, ...unparsed, ...recordWarnings(corpusCase, actual), ...admissionWarnings(corpusCase)],
  };
}

function verdictFaults(
  corpusCase: CorpusCase,
  actual: Verdict,
  { admission, post }: ReceiptPair,
  ofPost: boolean,
): Fault[] {
  const { expected, file, category } = corpusCase;
  const outcome = unexpected(
    ofPost ? "/result/outcome" : "/decision/outcome",
    "outcome",
    expected.outcome,
    actual.outcome,
  );
  const permit = outcomeOf(admission?.object) === "attenuate" ? "/attenuation/require_new_permit" : "/decision/outcome";
  const execute = unexpected(permit, "should_execute", expected.shouldExecute, actual.shouldExecute);
  const ofLinkage = category === "linkage";
  const codes = unexpectedCodes(
    ofLinkage ? "/expected/reason_codes" : "/decision/reason_codes",
    expected.reasonCodes,
    actual.reasonCodes,
  );
  return [
    ...faultsIn((ofPost ? post : admission) ?? file, caseVerdict, outcome),
    ...faultsIn(admission ?? file, caseVerdict, outcome && !ofPost ? undefined : execute),
    ...faultsIn(ofLinkage ? file : (admission ?? file), caseVerdict, codes),
  ];
}

/** Several checks often trip over one field; the first says enough. */
function oncePerField(faults: readonly Fault[]): Fault[] {
  const seen = new Set<string>();
  return faults.filter(
    ({ file, pointer, message }) => seen.size < seen.add(`${file?.path ?? ""} ${pointer || message}`).size,
  );
}
