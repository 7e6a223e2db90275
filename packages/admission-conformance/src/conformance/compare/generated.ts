// The receipts that an implementation says it generated. They must say what the corpus's receipts say.
import { isObject, type JsonObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { describeDifferences, sameValue } from "../../check/canonical/equal.js";
import {
  readOutcome,
  readReasonCodes,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../../check/decision.js";
import { checkAttenuation } from "../../check/rules/attenuation.js";
import { copiedReceipt, generatedReceipt } from "../../check/rules/jobs.js";
import type { FileReference } from "../../check/schema/index.js";
import { A_TIMESTAMP, isInOrder } from "../../check/time.js";
import { isOneOf, mustBe, mustEqual, readShape } from "../../check/values.js";
import { fileReferenceShape, generatedAdmissionShape, generatedExecutionShape } from "../../generated/shapes.js";
import { type CorpusCase, RECEIPT_NAMES, type ReceiptName, spellOutcome } from "../corpus/case.js";
import { followPath } from "../corpus/field-path.js";
import { blame, blameUnreadable, type Fault, isError, type MaybeRemark } from "../faults.js";
import { checkViolationTokens, judgeLinkage } from "../run/linkage-checks.js";
import type { SourceFile } from "../source-file.js";
import type { Line } from "../versions/line.js";
import { checkFileDigest, RECEIPT_TYPES, warnOfUri } from "./artifacts.js";
import { GENERATED_MODE, readResultPart, type Result, type Submission } from "./submission.js";

const MOST_DIFFERENCES = 8;
const COMMON = ["version", "profile", "receipt_type", "issued_at"];
const CITATIONS = {
  admission_receipt_id: "receipt_id",
  admission_decision: "decision",
  admission_digest: "digest",
} as const;

/** The paths of the fields that must equal the corpus receipt's. */
const COMPARED = {
  admission_receipt: [
    ...[...COMMON, "expires_at", "request", "subject", "evidence", "policy", "attenuation"],
    ...["decision.outcome", "decision.reason_codes", "decision.reason_visibility", "decision.reason_withheld"],
  ],
  post_execution_receipt: [...COMMON, "execution", "result", "admission.decision"],
};

/** The faults of a result's generated receipts. They count only in their own mode. */
export function checkGenerated(submission: Submission, result: Result, corpusCase: CorpusCase | undefined): Fault[] {
  const [generated, at] = [result.fields.generated_artifacts, `${result.pointer}/generated_artifacts`];
  const fail = (remarks: MaybeRemark | MaybeRemark[]): Fault[] => blame(submission.file, generatedReceipt, remarks);
  if (result.modeFault) return fail(result.modeFault);
  if (result.mode !== GENERATED_MODE) {
    const message = `generated_artifacts needs the artifact_mode ${show(GENERATED_MODE)}`;
    return fail(generated !== undefined && { pointer: at, message, atKey: true });
  }
  const { pointer, fields } = result;
  if (!corpusCase)
    return fail({ pointer: `${pointer}/case_id`, message: `the corpus has no case ${show(fields.case_id)}` });
  if (!isObject(generated)) return fail(mustBe(at, generated, "an object in the mode generated-receipts"));
  const names = RECEIPT_NAMES.filter((name) => name in corpusCase.artifacts);
  const surplus = Object.keys(generated)
    .filter((key) => !isOneOf(key, names))
    .map((key): Remark => ({
      pointer: pointerTo(at, key),
      message: `the case has no receipt ${show(key)}`,
      atKey: true,
    }));
  const receipts = names.map((name) => openReceipt(submission, corpusCase, name, generated[name], `${at}/${name}`));
  const faults = [...fail(surplus), ...receipts.flatMap((receipt) => receipt.faults)];
  const [admission, post] = receipts;
  const isLinked = corpusCase.line.isStrict || corpusCase.isLinkage;
  if (!isLinked || !admission?.file || !post?.file || faults.some(isError)) return faults;
  return [...faults, ...checkPair(corpusCase, admission.file, post.file, admission.uri)];
}

/** The receipt that the reference `given` cites, and the faults of both. */
function openReceipt(
  { file: results, folder }: Submission,
  corpusCase: CorpusCase,
  name: ReceiptName,
  given: unknown,
  at: string,
): { faults: Fault[]; file?: SourceFile; uri?: string } {
  const { value: reference, faults: misshapen } = readResultPart(fileReferenceShape, given, at, corpusCase.line);
  if (!reference) return { faults: blame(results, generatedReceipt, misshapen) };
  const path = readLocalPath(reference, at);
  if (typeof path !== "string") return { faults: blame(results, generatedReceipt, path) };
  const file = folder.open(path);
  if (!file.object) return { faults: blameUnreadable(generatedReceipt, file) };
  const ofType = mustEqual(`${at}/media_type`, reference.media_type, "that of this receipt", RECEIPT_TYPES[name]);
  const faults = [
    ...blame(results, generatedReceipt, [ofType, checkFileDigest(reference, at, file)]),
    ...warnOfUri(results, reference, at, path),
    ...checkReceipt(corpusCase, name, file, file.object),
  ];
  return { faults, file, uri: reference.uri };
}

/** The path of the file that a reference cites, from the folder of the SUT results; or what is wrong with it. */
export function readLocalPath({ local_path: localPath, uri }: FileReference, at: string): string | Remark {
  const [path, wanted] = [localPath ?? uri, "a path within the folder of the SUT results, without .."];
  if (!path.includes("://") && !path.startsWith("/") && !path.split("/").includes("..")) return path;
  return mustBe(`${at}/local_path`, localPath, localPath ? wanted : `given, unless uri is ${wanted}`);
}

function checkReceipt(corpusCase: CorpusCase, name: ReceiptName, file: SourceFile, receipt: JsonObject): Fault[] {
  const [{ line }, model] = [corpusCase, corpusCase.named(name)];
  if (!model?.object)
    return blame(file, generatedReceipt, { pointer: "", message: `the corpus's own ${name} cannot be read` });
  const isAdmission = name === "admission_receipt";
  const misshapen = isAdmission
    ? checkAdmissionShape(receipt, line)
    : readShape(generatedExecutionShape, receipt).faults;
  // Each step says nothing new if the one before it failed.
  const failed = [
    [...(misshapen ?? []), line.findRoundedNumber(receipt)],
    compareContent(name, model.object, receipt).slice(0, MOST_DIFFERENCES),
    isAdmission ? checkDecision(corpusCase, receipt) : [],
  ].find((remarks) => remarks.some(Boolean));
  const isCopy = file.digest.value === model.digest.value;
  return [
    ...blame(file, generatedReceipt, failed),
    ...blame(file, copiedReceipt, isCopy && { pointer: "", message: `this receipt is a copy of ${model.path}` }),
  ];
}

function checkAdmissionShape(receipt: UncheckedAdmission, { readTime }: Line): MaybeRemark[] {
  const { issued_at: start, expires_at: end, attenuation } = receipt;
  const options = { pointer: "/attenuation", reasonCodes: readReasonCodes(receipt), readTime };
  return [
    ...(readShape(generatedAdmissionShape, receipt).faults ?? []),
    !isInOrder(start, end, readTime) &&
      mustBe("/expires_at", end, `${A_TIMESTAMP}, and not before issued_at, which must be one too`),
    ...(attenuation === undefined ? [] : checkAttenuation(attenuation, options)),
  ];
}

function compareContent(name: ReceiptName, model: JsonObject, receipt: JsonObject): Remark[] {
  return COMPARED[name].flatMap((path) => {
    const [expected, actual] = [followPath(model, path).value, followPath(receipt, path).value];
    const pointer = `/${path.replace(".", "/")}`;
    return sameValue(expected, actual) ? [] : describeDifferences(expected, actual, pointer, "the corpus's receipt");
  });
}

function checkDecision(corpusCase: CorpusCase, receipt: UncheckedAdmission): MaybeRemark[] {
  const execute = corpusCase.expect("shouldExecute", corpusCase.line.shouldExecute(receipt), "/decision");
  if (corpusCase.isLinkage) return [execute];
  const outcome = corpusCase.expect("outcome", readOutcome(receipt), "/decision/outcome");
  return [outcome ?? execute, corpusCase.expect("reasonCodes", readReasonCodes(receipt), "/decision/reason_codes")];
}

/** A generated pair must link where the corpus's pair links, and break where it breaks. */
function checkPair(corpusCase: CorpusCase, admissionFile: SourceFile, postFile: SourceFile, uri?: string): Fault[] {
  const { isLinkage, line } = corpusCase;
  const admission: UncheckedAdmission = admissionFile.object ?? {};
  const post: UncheckedExecution = postFile.object ?? {};
  const links = Object.entries(CITATIONS).map(([name, field]): MaybeRemark => {
    const relation = line.relations[name as keyof typeof CITATIONS];
    const broken = relation(admission, post, line.readTime);
    if (!relation(corpusCase.admission ?? {}, corpusCase.post ?? {}, line.readTime)) return broken;
    const message = `admission.${field} matches the admission receipt; in this case it must not`;
    return !broken && { pointer: `/admission/${field}`, message };
  });
  links.push(mustEqual("/admission/uri", post.admission?.uri, "the uri of the generated admission receipt", uri));
  if (links.some(Boolean)) return blame(postFile, generatedReceipt, links);

  const { codes, faults } = judgeLinkage(corpusCase, admissionFile, postFile);
  const answer = [
    corpusCase.expect("outcome", spellOutcome(post.result?.outcome), "/result/outcome"),
    faults.length === 0 && corpusCase.expect("reasonCodes", codes, ""),
  ];
  return [...faults, ...blame(postFile, generatedReceipt, isLinkage ? answer : []), ...checkViolationTokens(postFile)];
}
