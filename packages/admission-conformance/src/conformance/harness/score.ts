import { countOf, type Finding, findingOf, hasErrors, type Remark } from "@crossfoot/core";
import { noAnswer, skippedCases, wrongAnswer } from "../../check/rules/conformance.js";
import type { CorpusCase } from "../corpus/case.js";
import { unexpected, unexpectedCodes } from "../verdict.js";
import type { Attachment } from "./binding-case.js";
import type { Result } from "./exchange.js";
import type { HarnessRun } from "./harness.js";

const KIND = "vate-sut-results";

export interface Answered {
  corpusCase: CorpusCase;
  result: Result;
  /** How the reply's effective operation differs from the case's. */
  unbound?: string;
  attachments?: Attachment[];
}

export function score(answered: readonly Answered[]): Pick<HarnessRun, "verdict" | "tally" | "findings"> {
  const tally = { cases: answered.length, right: 0, wrong: 0, errored: 0, skipped: 0 };
  const findings: Finding[] = [];
  answered.forEach(({ corpusCase: { id, expected }, result, unbound }, index) => {
    const at = `/results/${index}`;
    if (result.status === "skipped") tally.skipped++;
    else if (result.status === "error") {
      tally.errored++;
      const message = `${id}: ${result.limitations?.join("; ") ?? "the implementation reported an error"}`;
      findings.push(findingOf(noAnswer, KIND, { pointer: at, message }));
    } else {
      const fault: Remark | undefined =
        unexpected(`${at}/outcome`, "outcome", expected.outcome, result.outcome) ??
        unexpected(`${at}/should_execute`, "should_execute", expected.shouldExecute, result.should_execute) ??
        unexpectedCodes(`${at}/reason_codes`, expected.reasonCodes, result.reason_codes) ??
        (unbound === undefined ? undefined : { pointer: at, message: unbound });
      tally[fault ? "wrong" : "right"]++;
      if (fault) findings.push(findingOf(wrongAnswer, KIND, { ...fault, message: `${id}: ${fault.message}` }));
    }
  });
  const message = `the implementation skipped ${tally.skipped} of ${countOf(tally.cases, "case")}`;
  const rule = tally.skipped === tally.cases ? noAnswer : skippedCases;
  if (tally.skipped > 0) findings.push(findingOf(rule, KIND, { pointer: "/results", message }));
  const verdict = hasErrors(findings) ? "fails" : tally.skipped > 0 ? "unproven" : "holds";
  return { verdict, tally, findings };
}
