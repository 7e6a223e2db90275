import { isArray, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import type { UncheckedAdmission, UncheckedExecution } from "../../check/decision.js";
import { caseCheck } from "../../check/rules/jobs.js";
import { describePointer, readShape } from "../../check/values.js";
import { violationsShape } from "../../generated/shapes.js";
import { describeMismatch, type LinkageFault, listLinkedCodes } from "../../wire/link.js";
import type { Check, CorpusCase } from "../corpus/case.js";
import { followPath } from "../corpus/field-path.js";
import { blame, type Fault } from "../faults.js";
import type { SourceFile } from "../source-file.js";

const UNLINKED = ["POST_EXEC_LINKAGE_MISMATCH"];

/**
 * Runs a case's linkage checks on the corpus's two receipts, or on generated ones in their place. Gives the reason codes
 * that the pair earns, and each check that is not as expected.
 */
export function judgeLinkage(
  corpusCase: CorpusCase,
  admission: SourceFile | undefined,
  post: SourceFile | undefined,
): { codes: string[]; faults: Fault[] } {
  const { line, definition } = corpusCase;
  const hasChecks = (definition.linkage_checks ?? []).length > 0;
  if (!admission?.object || !post?.object) {
    const remark = hasChecks && { pointer: "/artifacts", message: "linkage checks need both receipts" };
    return { codes: UNLINKED, faults: corpusCase.blame(remark) };
  }
  const pair: [UncheckedAdmission, UncheckedExecution] = [admission.object, post.object];
  const codes = new Set<string>();
  const faults = corpusCase.mapChecks("linkage_checks", (check, at) => {
    const violation = findViolation(corpusCase, check, admission, ...pair);
    // The first expectation that is present counts, whichever the kind asks for.
    const isExpected = !(check.expect_match ?? check.expect_valid ?? !check.expect_present);
    if (!violation) {
      const message = `the receipts meet this ${check.kind} check, which expects ${show(check.reason_code)}`;
      return blame(corpusCase.file, caseCheck, isExpected && { pointer: at, message });
    }
    codes.add(check.reason_code);
    if (isExpected && !violation.unjudged) return [];
    const message = `${violation.message}, which fails ${describePointer(at)}`;
    return blame(post, caseCheck, { ...violation, message });
  });
  if (codes.size > 0) return { codes: [...codes], faults };
  const isBroken = !hasChecks && Object.values(line.relations).some((relation) => relation(...pair, line.readTime));
  return { codes: isBroken ? UNLINKED : listLinkedCodes(pair[1]), faults };
}

function findViolation(
  corpusCase: CorpusCase,
  check: Check<"linkage_checks">,
  admissionFile: SourceFile,
  admission: UncheckedAdmission,
  post: UncheckedExecution,
): LinkageFault | undefined {
  const { line } = corpusCase;
  const { kind, admission_path: ownPath = "", post_execution_path: path = "", artifact = "admission_receipt" } = check;
  const compare = (expected: unknown, isSame: typeof sameValue): LinkageFault | undefined => {
    const { value, pointer } = followPath(post, path);
    if (value === undefined) return { pointer, message: `there is no ${show(path)}`, unjudged: true };
    return isSame(expected, value) ? undefined : describeMismatch(pointer, expected, value);
  };
  switch (kind) {
    case "transaction_id":
    case "runtime":
    case "effective_request_hash":
    case "path_match": {
      const { value: own } = followPath(admission, ownPath);
      if (own === undefined)
        return { pointer: "", message: `the admission receipt has no ${show(ownPath)}`, unjudged: true };
      return compare(own, sameValue);
    }
    case "admission_digest": {
      const file = artifact === "admission_receipt" ? admissionFile : corpusCase.cited(artifact);
      if (!file.object) return { pointer: "", message: `${show(artifact)} cannot be read`, unjudged: true };
      return compare(file.digest, line.sameDigest);
    }
    case "admission_receipt_id":
    case "admission_decision": {
      const field = kind === "admission_decision" ? "decision" : "receipt_id";
      if (post.admission?.[field] !== undefined) break;
      return { pointer: "/admission", message: `there is no admission.${field}`, unjudged: true };
    }
    case "policy_violation": {
      // A list that is malformed fails the case elsewhere.
      const tokens = post.result?.policy_violations;
      const index = isArray(tokens) ? tokens.indexOf(check.value) : -1;
      const message = `the receipt declares ${show(check.value)}`;
      return index < 0 ? undefined : { pointer: `/result/policy_violations/${index}`, message };
    }
  }
  return line.relations[kind](admission, post, line.readTime);
}

/** A post-execution receipt's `policy_violations` must be a list of known tokens, whether or not a check reads it. */
export function checkViolationTokens(post: SourceFile | undefined): Fault[] {
  return blame(post, caseCheck, post?.object && readShape(violationsShape, post.object).faults);
}
