import { isArray } from "@crossfoot/core";
import { readOutcome, readReasonCodes } from "../../check/decision.js";
import { caseCheck, caseVerdict, corpusForm, incompleteArtifact } from "../../check/rules/jobs.js";
import { addIfNew, mustBe, readShape } from "../../check/values.js";
import { findVocabularyFault } from "../../check/vocabulary.js";
import { caseReceiptShape } from "../../generated/shapes.js";
import { type Answer, checkExpectedCodes, type CorpusCase, RECEIPT_NAMES, spellOutcome } from "../corpus/case.js";
import { judgeBinding, type JudgedBinding } from "../corpus/request-binding.js";
import { blame, blameUnreadable, type Fault, isError } from "../faults.js";
import { runCheckBlocks } from "./check-blocks.js";
import { checkContexts } from "./context-checks.js";
import { checkViolationTokens, judgeLinkage } from "./linkage-checks.js";
import { runNamedChecks } from "./named-checks.js";
import { warnOfRecords } from "./warnings.js";

export interface JudgedCase {
  corpusCase: CorpusCase;
  actual: Answer;
  /** Warnings among them. */
  faults: readonly Fault[];
  /** Only if the case requires request binding. */
  binding?: JudgedBinding | undefined;
}

/** Holds a case's finished receipts and fixtures against what it expects. No admission is decided here. */
export function runCase(corpusCase: CorpusCase): JudgedCase {
  const { admission, post, line, isLinkage, definition, expected } = corpusCase;
  const [admissionFile, postFile] = RECEIPT_NAMES.map((name) => corpusCase.named(name));
  const linkage = judgeLinkage(corpusCase, admissionFile, postFile);
  const isOfPost = isLinkage || definition.expected?.admission_decision === undefined;
  const actual = {
    outcome: isOfPost ? spellOutcome(post?.result?.outcome) : readOutcome(admission),
    shouldExecute: line.shouldExecute(admission),
    reasonCodes: isLinkage ? linkage.codes : readReasonCodes(admission),
  };
  if (corpusCase.faults.length > 0) return { corpusCase, actual, faults: corpusCase.faults };

  // A failed linkage check is the cause of the codes that follow from it.
  const reasonCodes = isLinkage && linkage.faults.length > 0 ? expected.reasonCodes : actual.reasonCodes;
  const [blocks, binding] = [runCheckBlocks(corpusCase), judgeBinding(corpusCase)];
  const faults = [
    ...checkAnswer(corpusCase, { ...actual, reasonCodes }, isOfPost),
    ...checkExpectedCodes(corpusCase),
    ...linkage.faults,
    ...blocks.faults,
    ...checkContexts(corpusCase),
    ...(line.isStrict ? checkReceiptParts(corpusCase) : []),
    ...checkOwnAttenuation(corpusCase),
    ...checkEvidenceTypes(corpusCase, "admission_request", "evidence_refs"),
    ...checkEvidenceTypes(corpusCase, "admission_receipt", "evidence"),
    ...checkViolationTokens(postFile),
    ...runNamedChecks(corpusCase, blocks.stages),
  ];
  const errors = [...(binding?.fault ? [binding.fault] : []), ...keepFirstOfEachField(faults.filter(isError))];
  const records = ["admission_request", ...RECEIPT_NAMES, "a2a_metadata"].map((name) => corpusCase.named(name));
  if (errors.length > 0) {
    const unread = blameUnreadable(corpusForm, ...records);
    return { corpusCase, actual, binding, faults: unread.length > 0 ? unread : errors };
  }
  const unparsed = blameUnreadable(incompleteArtifact, ...records.filter((file) => file?.rawDigest));
  return { corpusCase, actual, binding, faults: [...faults, ...unparsed, ...warnOfRecords(corpusCase, actual)] };
}

function checkAnswer(corpusCase: CorpusCase, actual: Answer, isOfPost: boolean): Fault[] {
  const { file, isLinkage } = corpusCase;
  const [admission = file, post = file] = RECEIPT_NAMES.map((name) => corpusCase.named(name));
  const outcome = corpusCase.expect("outcome", actual.outcome, `/${isOfPost ? "result" : "decision"}/outcome`);
  const isAttenuated = readOutcome(corpusCase.admission) === "attenuate";
  const permit = isAttenuated ? "/attenuation/require_new_permit" : "/decision/outcome";
  const execute = corpusCase.expect("shouldExecute", actual.shouldExecute, permit);
  const codes = corpusCase.expect(
    "reasonCodes",
    actual.reasonCodes,
    `/${isLinkage ? "expected" : "decision"}/reason_codes`,
  );
  return [
    ...blame(isOfPost ? post : admission, caseVerdict, outcome),
    ...blame(admission, caseVerdict, (isOfPost || !outcome) && execute),
    ...blame(isLinkage ? file : admission, caseVerdict, codes),
  ];
}

/** The parts of an admission receipt that the runner reads must be there, and only an attenuate may attenuate. */
function checkReceiptParts(corpusCase: CorpusCase): Fault[] {
  if (!corpusCase.admission) return [];
  const { attenuation } = corpusCase.admission;
  const isStray = attenuation !== undefined && readOutcome(corpusCase.admission) !== "attenuate";
  return blame(corpusCase.named("admission_receipt"), caseCheck, [
    ...(readShape(caseReceiptShape, corpusCase.admission).faults ?? []),
    isStray && mustBe("/attenuation", attenuation, "absent unless the outcome is attenuate"),
  ]);
}

function checkOwnAttenuation(corpusCase: CorpusCase): Fault[] {
  const { admission, line } = corpusCase;
  if (readOutcome(admission) !== "attenuate") return [];
  const options = { pointer: "/attenuation", reasonCodes: readReasonCodes(admission), readTime: line.readTime };
  const remarks = line.checkAttenuation(admission?.attenuation, options);
  return blame(corpusCase.named("admission_receipt"), caseCheck, remarks);
}

function checkEvidenceTypes(corpusCase: CorpusCase, name: string, field: string): Fault[] {
  const file = corpusCase.named(name);
  const { [field]: items = [] } = file?.object ?? {};
  const remarks = isArray(items)
    ? items.map((item, index) => findVocabularyFault(item, `/${field}/${index}`, corpusCase.line.vocabulary))
    : mustBe(`/${field}`, items, "an array");
  return blame(file, caseCheck, remarks);
}

/** Several checks often trip over one field; the first says enough. */
function keepFirstOfEachField(faults: readonly Fault[]): Fault[] {
  const seen = new Set<string>();
  return faults.filter(({ file, pointer, message }) => addIfNew(seen, `${file?.path ?? ""} ${pointer || message}`));
}
