import { isObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { outcomeOf, reasonCodesOf } from "../../check/decision.js";
import { copiedReceipt, generatedReceipt } from "../../check/rules/conformance.js";
import { dig, mustBe } from "../../check/values.js";
import { outcomeText } from "../as-text.js";
import { judgeLinkage } from "../audit/linkage-checks.js";
import { violationTokenFaults } from "../audit/record-checks.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import type { SourceFile } from "../source-file.js";
import { unexpected, unexpectedCodes } from "../verdict.js";
import { contentFaults } from "./generated-content.js";
import { openGenerated } from "./generated-file.js";
import { admissionShapeFaults, postShapeFaults } from "./generated-shape.js";
import { RECEIPT_NAMES, type ReceiptName } from "./requirements.js";
import type { Result, Submission } from "./submission.js";

const CITATIONS = ["admission_receipt_id", "admission_decision", "admission_digest"] as const;

/** Faults of the receipts that a result says its implementation generated. */
export function generatedFaults(submission: Submission, result: Result, corpusCase: CorpusCase): Fault[] {
  const [generated, at] = [result.fields.generated_artifacts, `${result.pointer}/generated_artifacts`];
  const ofResults = (remarks: Remark[]): Fault[] => faultsIn(submission.file, generatedReceipt, remarks);
  if (!isObject(generated)) return ofResults([mustBe(at, generated, "an object in the mode generated-receipts")]);
  const names = RECEIPT_NAMES.filter((name) => name in corpusCase.artifacts);
  const surplus = Object.keys(generated).filter((key) => !names.some((name) => name === key));
  let faults = ofResults(
    surplus.map((key) => ({
      pointer: pointerTo(at, key),
      message: `the case has no receipt ${show(key)}`,
      atKey: true,
    })),
  );

  const files: Partial<Record<ReceiptName, SourceFile>> = {};
  for (const name of names) {
    const opened = openGenerated(submission, name, generated[name], `${at}/${name}`);
    files[name] = opened.file;
    faults = [...faults, ...opened.faults, ...(opened.file ? receiptFaults(name, opened.file, corpusCase) : [])];
  }
  const { admission_receipt: admission, post_execution_receipt: post } = files;
  if (
    !corpusCase.line.linksGeneratedPair(corpusCase) ||
    !admission ||
    !post ||
    faults.some(({ rule }) => rule.severity === "error")
  )
    return faults;
  return [...faults, ...pairFaults(corpusCase, admission, post, dig(generated, "admission_receipt", "uri"))];
}

function receiptFaults(name: ReceiptName, file: SourceFile, corpusCase: CorpusCase): Fault[] {
  const [receipt = {}, model] = [file.object, corpusCase.named(name)];
  if (!model?.object)
    return faultsIn(file, generatedReceipt, { pointer: "", message: `the corpus's own ${name} cannot be read` });
  const isAdmission = name === "admission_receipt";
  const shape = (isAdmission ? admissionShapeFaults : postShapeFaults)(receipt, corpusCase.dialect.readTime);
  const unusable = corpusCase.line.fileFault(file);
  if (unusable) shape.push(unusable);
  const remarks = shape.length > 0 ? shape : contentFaults(name, model.object, receipt, corpusCase.line);
  const faults = faultsIn(
    file,
    generatedReceipt,
    remarks.length === 0 && isAdmission ? decisionFaults(corpusCase, receipt) : remarks,
  );
  if (file.digest.value !== model.digest.value) return faults;
  return [
    ...faults,
    ...faultsIn(file, copiedReceipt, { pointer: "", message: `this receipt is a copy of ${model.path}` }),
  ];
}

function decisionFaults({ expected, category, line }: CorpusCase, receipt: unknown): (Remark | undefined)[] {
  const execute = unexpected("/decision", "should_execute", expected.shouldExecute, line.shouldExecute(receipt));
  if (category === "linkage") return [execute];
  const outcome = unexpected("/decision/outcome", "outcome", expected.outcome, outcomeOf(receipt));
  return [outcome ?? execute, unexpectedCodes("/decision/reason_codes", expected.reasonCodes, reasonCodesOf(receipt))];
}

/** A generated pair must link where the corpus's pair links, and break where it breaks. */
function pairFaults(corpusCase: CorpusCase, admission: SourceFile, post: SourceFile, uri: unknown): Fault[] {
  const { expected, category, line } = corpusCase;
  const [modelAdmission, modelPost] = RECEIPT_NAMES.map((name) => corpusCase.named(name)?.object);
  const links: (Remark | undefined)[] = CITATIONS.map((relation) => {
    const broken = line.relations[relation](admission.object, post.object, line.readTime);
    if (!line.relations[relation](modelAdmission, modelPost, line.readTime)) return broken;
    const field = relation.slice("admission_".length);
    return broken
      ? undefined
      : {
          pointer: `/admission/${field}`,
          message: `admission.${field} matches the admission receipt; in this case it must not`,
        };
  });
  const cited = dig(post.object, "admission", "uri");
  if (cited !== uri)
    links.push(mustBe("/admission/uri", cited, `the uri of the generated admission receipt, ${show(uri)}`));
  if (links.some(Boolean)) return faultsIn(post, generatedReceipt, links);

  const { codes, faults } = judgeLinkage(corpusCase, { admission, post });
  const outcome = unexpected(
    "/result/outcome",
    "outcome",
    expected.outcome,
    outcomeText(dig(post.object, "result", "outcome")),
  );
  const verdict = [outcome, faults.length > 0 ? undefined : unexpectedCodes("", expected.reasonCodes, codes)];
  return [
    ...faults,
    ...faultsIn(post, generatedReceipt, category === "linkage" ? verdict : []),
    ...violationTokenFaults(post),
  ];
}
