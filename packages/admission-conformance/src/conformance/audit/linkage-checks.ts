import { isArray, isObject, show } from "@crossfoot/core";
import { type LinkageFault, linkedReasonCodes, mismatch } from "../../wire/linkage.js";
import { dig, isBlank, isOneOf, isText, mustBe } from "../../check/values.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import { fieldAt } from "../field-path.js";
import { type Line, same } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";
import { nameOf } from "./expectation.js";
import { contractFault, expectsViolation, LINKAGE_KINDS } from "./linkage-contract.js";

/** The corpus's two receipts, or generated ones in their place. */
export interface ReceiptPair {
  admission: SourceFile | undefined;
  post: SourceFile | undefined;
}

const UNLINKED = ["POST_EXEC_LINKAGE_MISMATCH"];

/** Runs a case's linkage checks: the reason codes that the pair earns, and each check that is not as expected. */
export function judgeLinkage(corpusCase: CorpusCase, pair: ReceiptPair): { codes: string[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const codes = new Set<string>();
  const [admission, post] = [pair.admission?.object, pair.post?.object];
  for (const check of corpusCase.block("linkage_checks", faults)) {
    const violation = violationOf(corpusCase, check, pair);
    if (violation && isText(check.fields.reason_code)) codes.add(check.fields.reason_code);
    const miswritten = contractFault(check);
    if (miswritten) faults.push(...corpusCase.malformed(miswritten));
    else if (!admission || !post)
      faults.push(...corpusCase.malformed({ pointer: "/artifacts", message: "linkage checks need both receipts" }));
    else if (violation && (violation.unjudged || !expectsViolation(check))) {
      faults.push(
        ...faultsIn(pair.post, caseCheck, {
          ...violation,
          message: `${violation.message}, which fails ${nameOf(check)}`,
        }),
      );
    } else if (!violation && expectsViolation(check)) {
      const message = `the receipts meet this ${String(check.fields.kind)} check, which expects ${show(check.fields.reason_code)}`;
      faults.push(...faultsIn(corpusCase.file, caseCheck, { pointer: check.pointer, message }));
    }
  }
  if (!admission || !post) return { codes: UNLINKED, faults };
  if (codes.size > 0) return { codes: [...codes], faults };
  const broken =
    isBlank(corpusCase.fields.linkage_checks) &&
    Object.values(corpusCase.line.relations).some((relation) => relation(admission, post, corpusCase.line.readTime));
  return { codes: broken ? UNLINKED : linkedReasonCodes(post), faults };
}

function violationOf(corpusCase: CorpusCase, { fields }: Entry, pair: ReceiptPair): LinkageFault | undefined {
  const [admission, post] = [pair.admission?.object, pair.post?.object];
  const { kind, admission_path: ownPath, artifact = "admission_receipt" } = fields;
  if (!isOneOf(kind, LINKAGE_KINDS)) return unjudged("", "the kind of check is unknown");
  switch (kind) {
    case "transaction_id":
    case "runtime":
    case "effective_request_hash":
    case "path_match": {
      const { value } = fieldAt(admission, ownPath);
      if (value === undefined) return unjudged("", `the admission receipt has no ${show(ownPath)}`);
      return citation(post, fields.post_execution_path, value, (a, b) => same(corpusCase.line, a, b));
    }
    case "admission_digest": {
      const { post_execution_path: path = "admission.digest" } = fields;
      const file = artifact === "admission_receipt" ? pair.admission : corpusCase.cited(artifact);
      return file?.object
        ? citation(post, path, file.digest, corpusCase.line.sameDigest)
        : unjudged("", `${show(artifact)} cannot be read`);
    }
    case "admission_receipt_id":
    case "admission_decision": {
      const field = kind.slice("admission_".length);
      if (dig(post, "admission", field) === undefined) return unjudged("/admission", `there is no admission.${field}`);
      break;
    }
    case "policy_violation":
      return declaredViolation(post, fields.value);
  }
  return corpusCase.line.relations[kind](admission, post, corpusCase.dialect.readTime);
}

function citation(
  post: unknown,
  path: unknown,
  expected: unknown,
  areSame: Line["sameDigest"],
): LinkageFault | undefined {
  const { value, pointer } = fieldAt(post, path);
  if (value === undefined) return unjudged(pointer, `there is no ${show(path)}`);
  if (areSame(expected, value)) return undefined;
  return mismatch(pointer, expected, value) ?? mustBe(pointer, value, `the admission receipt's, ${show(expected)}`);
}

function declaredViolation(post: Record<string, unknown> = {}, token: unknown): LinkageFault | undefined {
  const { result = {} } = post;
  if (!isObject(result)) return { ...mustBe("/result", result, "an object"), unjudged: true };
  const { policy_violations: tokens = [] } = result;
  const at = "/result/policy_violations";
  if (!isArray(tokens)) return { ...mustBe(at, tokens, "an array"), unjudged: true };
  if (!isText(token)) return unjudged("", "the check names no token");
  const index = tokens.indexOf(token);
  return index < 0 ? undefined : { pointer: `${at}/${index}`, message: `the receipt declares ${show(token)}` };
}

function unjudged(pointer: string, message: string): LinkageFault {
  return { pointer, message, unjudged: true };
}
