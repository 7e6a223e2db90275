import type { RuleInfo } from "@crossfoot/core";

const citation = "VATE SUT adapter contract";

export const wrongAnswer: RuleInfo = {
  id: "vate/test-answer",
  severity: "error",
  basis: "standard",
  citation,
  summary: "An implementation gives each case's expected outcome, should_execute and reason codes",
  explanation: "Run crossfoot vate test with --case ID --show-input to see what the implementation was sent.",
};

export const noAnswer: RuleInfo = {
  id: "vate/test-no-answer",
  severity: "error",
  basis: "standard",
  citation,
  summary: "An implementation answers each line with one line, in time",
  explanation:
    "It crashed, hung, reported an error or wrote something other than a reply. That costs one case, and it is started again for the next. Flush stdout after each reply, and log to stderr.",
};

export const skippedCases: RuleInfo = {
  id: "vate/test-skipped",
  severity: "warning",
  basis: "standard",
  citation,
  summary: "An implementation attempts every case",
  explanation: "A skipped case is not a pass: crossfoot vate compare counts it as failed.",
};

export const harnessRules: readonly RuleInfo[] = [wrongAnswer, noAnswer, skippedCases];
