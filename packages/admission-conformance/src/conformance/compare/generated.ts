// The receipts that an implementation says it generated. They must say what the corpus's receipts say.
import { isObject, type JsonObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { describeDifferences } from "../../check/canonical/equal.js";
import {
  readOutcome,
  readReasonCodes,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../../check/decision.js";
import { checkAttenuation } from "../../check/rules/attenuation.js";
import { copiedReceipt, generatedReceipt } from "../../check/rules/conformance.js";
import type { FileReference } from "../../check/schema/index.js";
import { A_TIMESTAMP, isInOrder } from "../../check/time.js";
import { dig, isOneOf, mustBe, mustEqual, readShape } from "../../check/values.js";
import { fileReferenceShape, generatedAdmissionShape, generatedExecutionShape } from "../../generated/shapes.js";
import {
  type CorpusCase,
  expectCodes,
  expectValue,
  RECEIPT_NAMES,
  type ReceiptName,
  spellOutcome,
} from "../corpus/case.js";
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

/** The fields that must equal the corpus receipt's, and the block of which only some must. */
const COMPARED = {
  admission_receipt: {
    fields: [...COMMON, "expires_at", "request", "subject", "evidence", "policy", "attenuation"],
    block: "decision",
    ofBlock: ["outcome", "reason_codes", "reason_visibility", "reason_withheld"],
  },
  post_execution_receipt: { fields: [...COMMON, "execution", "result"], block: "admission", ofBlock: ["decision"] },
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
  if (!corpusCase)
    return fail({
      pointer: `${result.pointer}/case_id`,
      message: `the corpus has no case ${show(result.fields.case_id)}`,
    });
  if (!isObject(generated)) return fail(mustBe(at, generated, "an object in the mode generated-receipts"));
  const names = RECEIPT_NAMES.filter((name) => name in corpusCase.artifacts);
  const surplus = Object.keys(generated).filter((key) => !isOneOf(key, names));
  const faults = fail(
    surplus.map((key) => ({
      pointer: pointerTo(at, key),
      message: `the case has no receipt ${show(key)}`,
      atKey: true,
    })),
  );
  const [admission, post] = names.map((name) => {
    const here = `${at}/${name}`;
    const { value: reference, faults: misshapen } = readResultPart(
      fileReferenceShape,
      generated[name],
      here,
      corpusCase.line,
    );
    const path = reference && readLocalPath(reference, here);
    if (!reference || typeof path !== "string") return void faults.push(...fail(misshapen ?? (path as Remark)));
    const file = submission.folder.open(path);
    if (!file.object) return void faults.push(...blameUnreadable(generatedReceipt, file));
    faults.push(
      ...fail([
        mustEqual(`${here}/media_type`, reference.media_type, "that of this receipt", RECEIPT_TYPES[name]),
        checkFileDigest(reference, here, file),
      ]),
      ...warnOfUri(submission.file, reference, here, path),
      ...checkReceipt(corpusCase, name, file, file.object),
    );
    return { file, uri: reference.uri };
  });
  const isLinked = corpusCase.line.isStrict || corpusCase.isLinkage;
  if (!isLinked || !admission || !post || faults.some(isError)) return faults;
  return [...faults, ...checkPair(corpusCase, admission.file, post.file, admission.uri)];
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
  // Each step says nothing new if the one before it failed.
  const steps = [
    [
      ...(isAdmission
        ? checkAdmissionShape(receipt, line)
        : (readShape(generatedExecutionShape, receipt).faults ?? [])),
      line.findRoundedNumber(receipt),
    ],
    compareContent(name, model.object, receipt, line),
    isAdmission ? checkDecision(corpusCase, receipt) : [],
  ];
  const isCopy = file.digest.value === model.digest.value;
  return [
    ...blame(
      file,
      generatedReceipt,
      steps.find((remarks) => remarks.some(Boolean)),
    ),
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

function compareContent(name: ReceiptName, model: JsonObject, receipt: JsonObject, { sameMember }: Line): Remark[] {
  const { fields, block, ofBlock } = COMPARED[name];
  const compare = (expected: unknown, actual: unknown, keys: readonly string[], at: string): Remark[] =>
    keys
      .filter((key) => !sameMember(Object(expected) as object, Object(actual) as object, key))
      .flatMap((key) =>
        describeDifferences(dig(expected, key), dig(actual, key), `${at}/${key}`, "the corpus's receipt", sameMember),
      );
  return [...compare(model, receipt, fields, ""), ...compare(model[block], receipt[block], ofBlock, `/${block}`)].slice(
    0,
    MOST_DIFFERENCES,
  );
}

function checkDecision({ expected, isLinkage, line }: CorpusCase, receipt: UncheckedAdmission): MaybeRemark[] {
  const execute = expectValue("/decision", "should_execute", expected.shouldExecute, line.shouldExecute(receipt));
  if (isLinkage) return [execute];
  const outcome = expectValue("/decision/outcome", "outcome", expected.outcome, readOutcome(receipt));
  return [outcome ?? execute, expectCodes("/decision/reason_codes", expected.reasonCodes, readReasonCodes(receipt))];
}

/** A generated pair must link where the corpus's pair links, and break where it breaks. */
function checkPair(corpusCase: CorpusCase, admissionFile: SourceFile, postFile: SourceFile, uri: string): Fault[] {
  const { expected, isLinkage, line } = corpusCase;
  const [admission, post]: [UncheckedAdmission, UncheckedExecution] = [
    admissionFile.object ?? {},
    postFile.object ?? {},
  ];
  const links = Object.entries(CITATIONS).map(([name, field]): MaybeRemark => {
    const relation = line.relations[name as keyof typeof CITATIONS];
    const broken = relation(admission, post, line.readTime);
    if (!relation(corpusCase.admission ?? {}, corpusCase.post ?? {}, line.readTime)) return broken;
    return (
      !broken && {
        pointer: `/admission/${field}`,
        message: `admission.${field} matches the admission receipt; in this case it must not`,
      }
    );
  });
  links.push(mustEqual("/admission/uri", post.admission?.uri, "the uri of the generated admission receipt", uri));
  if (links.some(Boolean)) return blame(postFile, generatedReceipt, links);

  const { codes, faults } = judgeLinkage(corpusCase, admissionFile, postFile);
  const answer = [
    expectValue("/result/outcome", "outcome", expected.outcome, spellOutcome(post.result?.outcome)),
    faults.length === 0 && expectCodes("", expected.reasonCodes, codes),
  ];
  return [...faults, ...blame(postFile, generatedReceipt, isLinkage ? answer : []), ...checkViolationTokens(postFile)];
}
